// What an <input> does as one of a group. https://html.spec.whatwg.org/#radio-button-group
#include <utility>

#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::html {
namespace {

bool IsCheckedInput(const HtmlInputElement& input) { return input.Checked(); }
bool IsRequiredInput(const HtmlInputElement& input) { return input.Has("required"_name); }

}  // namespace

HtmlInputElement* HtmlInputElement::OtherCheckedRadio() const {
  return FindInRadioGroup(HtmlDocument::Of(*this).CheckedRadios(), IsCheckedInput);
}

bool HtmlInputElement::IsRadioGroupUnanswered() const {
  if (checked_ || AttributeValue("name"_name).empty()) return false;
  return (IsRequiredInput(*this) || FindInRadioGroup(HtmlDocument::Of(*this).RequiredRadios(), IsRequiredInput)) &&
         !OtherCheckedRadio();
}

// Another radio button of the kind that `index` lists. A page may have one long form, or many forms that all use one
// name, so this goes through the index and the form in step, until either ends.
HtmlInputElement* HtmlInputElement::FindInRadioGroup(const RadioIndex& index,
                                                     bool (*is_listed)(const HtmlInputElement&)) const {
  const DomString name = AttributeValue("name"_name);
  if (type_ != InputType::kRadio || name.empty()) return nullptr;
  const HtmlFormElement* form = Form();
  dom::Node& root = const_cast<HtmlInputElement*>(this)->Root();
  const auto as_wanted = [&](dom::Element* element) -> HtmlInputElement* {
    auto* other = dom::As<HtmlInputElement>(element);
    const bool is_wanted = other && other != this && other->type_ == InputType::kRadio && is_listed(*other) &&
                           other->AttributeValue("name"_name) == name && other->Form() == form &&
                           &other->Root() == &root;
    return is_wanted ? other : nullptr;
  };
  if (!IsConnected()) {
    for (dom::Element& element : dom::DescendantElementsOf(root)) {
      if (HtmlInputElement* other = as_wanted(&element)) return other;
    }
    return nullptr;
  }
  const RadioIndex::Radios* radios = index.Named(Atom(name));
  if (!radios) return nullptr;
  constexpr size_t kFewRadios = 8;
  FormControl* control = nullptr;
  for (HtmlInputElement* radio : *radios) {
    if (as_wanted(radio)) return radio;
    if (!form || radios->size() <= kFewRadios) continue;
    control = form->NextControl(control);
    if (!control || as_wanted(control)) return static_cast<HtmlInputElement*>(control);
  }
  return nullptr;
}

void HtmlInputElement::UpdateRadioIndices() {
  const Atom name = type_ == InputType::kRadio && IsConnected() ? Atom(AttributeValue("name"_name)) : Atom();
  const auto update = [&](RadioIndex& index, Atom& key, bool is_listed) {
    const Atom old_key = std::exchange(key, is_listed ? name : Atom());
    index.Update(*this, old_key, key);
  };
  update(HtmlDocument::Of(*this).CheckedRadios(), checked_name_, checked_);
  update(HtmlDocument::Of(*this).RequiredRadios(), required_name_, !name.empty() && IsRequiredInput(*this));
}

void HtmlInputElement::UncheckRestOfGroup() {
  UpdateRadioIndices();
  while (HtmlInputElement* other = checked_ ? OtherCheckedRadio() : nullptr) other->SetCheckedness(false);
}

}  // namespace bulkhead::html
