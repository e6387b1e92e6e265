#include "renderer_process/html/forms/form_collections.h"

#include <utility>

#include "renderer_process/dom/collections/element_queries.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::html {
namespace {

bool AnswersToName(const dom::Element& control, const Atom& name) {
  const DomString* own_name = control.FindAttribute("name"_name);
  return control.Id() == name || (own_name && *own_name == name.View());
}

// With a name in the query, only those controls. Image buttons are never listed.
dom::Element* NextListedControl(const dom::CollectionQuery& query, const dom::Node& form,
                                const dom::Element* previous) {
  while (dom::Element* control = static_cast<const HtmlFormElement&>(form).NextListed(previous)) {
    const auto* input = dom::As<HtmlInputElement>(control);
    const bool is_image = input && input->GetType() == InputType::kImage;
    if (!is_image && (query.name.empty() || AnswersToName(*control, query.name))) return control;
    previous = control;
  }
  return nullptr;
}

dom::LiveCollection& ListedControls(dom::Node& form, const Atom& name) {
  return dom::LiveCollection::For(form, {.next = NextListedControl, .name = name, .reads_attributes = true});
}

bool IsListedElement(const dom::CollectionQuery&, const dom::Element& element) {
  return FormControl::IsInstance(element) || element.IsHtml("object"_name);
}

HtmlInputElement* AsRadio(dom::Element* element) {
  auto* input = dom::As<HtmlInputElement>(element);
  return input && input->GetType() == InputType::kRadio ? input : nullptr;
}

bool IsListedOption(const dom::CollectionQuery&, const dom::Node& select, const dom::Element& element) {
  const auto* option = dom::As<HtmlOptionElement>(&element);
  return option && option->OwnerSelect() == &select;
}

dom::Element* NextListedOption(const dom::CollectionQuery&, const dom::Node& select, const dom::Element* previous) {
  return static_cast<const HtmlSelectElement&>(select).NextOption(previous);
}

}  // namespace

DomString RadioNodeList::Value() const {
  for (uint32_t index = 0; index < Length(); ++index) {
    if (const HtmlInputElement* radio = AsRadio(Item(index)); radio && radio->Checked()) return radio->Value();
  }
  return {};
}

void RadioNodeList::SetValue(DomString value) {
  for (uint32_t index = 0; index < Length(); ++index) {
    if (HtmlInputElement* radio = AsRadio(Item(index)); radio && radio->Value() == value)
      return radio->SetChecked(true);
  }
}

FormControlsCollection::FormControlsCollection(HtmlFormElement& form) : CollectionView(ListedControls(form, {})) {}

void FormControlsCollection::Trace(Visitor* visitor) const {
  CollectionView::Trace(visitor);
  for (const auto& [name, control] : by_name_) visitor->Trace(control);
  for (const auto& [name, list] : lists_) visitor->Trace(list);
}

ScriptObject* FormControlsCollection::NamedControls(Atom name) const {
  if (!HtmlDocument::Of(Root()).control_names.MayHave(name)) return nullptr;
  const uint64_t version = Root().NodeDocument().CollectionVersion(Root().IsConnected(), /*reads_attributes=*/true);
  if (std::exchange(version_, version) != version) {
    by_name_.clear();
    for (uint32_t index = 0; dom::Element* control = Item(index); ++index) {
      for (const Atom& key : {control->Id(), Atom(control->AttributeValue("name"_name))}) {
        if (key.empty()) continue;
        if (Member<dom::Element>& known = by_name_.try_emplace(key, control).first->second; known != control)
          known = nullptr;
      }
    }
  }
  const auto found = by_name_.find(name);
  if (found == by_name_.end() || found->second) return found == by_name_.end() ? nullptr : found->second.Get();
  if (!lists_.contains(name)) lists_.emplace(name, Make<RadioNodeList>(ListedControls(Root(), name)));
  return lists_.at(name).Get();
}

OptionsCollection::OptionsCollection(HtmlSelectElement& select)
    : CollectionView(dom::LiveCollection::For(select, {.next = NextListedOption, .holds = IsListedOption})) {}

void OptionsCollection::SetLength(uint32_t length) {
  constexpr uint32_t kMostAdded = 100'000;
  const std::vector<HtmlOptionElement*> options = static_cast<HtmlSelectElement&>(Root()).OptionList();
  for (size_t count = options.size(); count > length; --count) options[count - 1]->Remove();
  for (size_t count = options.size(); count < length && length <= kMostAdded; ++count) {
    dom::TreeMutation::Insert(Root().NodeDocument().NewElement("option"_name), Root(), nullptr);
  }
}

DomResult<void> OptionsCollection::SetItem(uint32_t index, HtmlElement* option) {
  if (!option) {
    Remove(static_cast<int32_t>(index));
    return {};
  }
  if (!HtmlOptionElement::IsInstance(*option)) return Fail(DomError::kTypeError, "The element is not an option.");
  if (index > Length()) SetLength(index);
  dom::Element* old = Item(index);
  return (old ? old->Parent()->ReplaceChild(*option, *old) : Root().AppendChild(*option)).transform([](dom::Node*) {});
}

DomResult<void> OptionsCollection::Add(HtmlElement& element, Position before) {
  if (!element.IsHtml("option"_name) && !element.IsHtml("optgroup"_name)) {
    return Fail(DomError::kTypeError, "The element is neither an option nor an optgroup.");
  }
  dom::Element* reference = nullptr;
  if (before && *before) reference = (*before)->index() == 0 ? std::get<0>(**before) : Item(std::get<1>(**before));
  if (reference && !Root().Contains(reference->Parent())) {
    return Fail(DomError::kNotFound, "The reference element is not in this select.");
  }
  return (reference ? *reference->Parent() : Root()).InsertBefore(element, reference).transform([](dom::Node*) {});
}

void OptionsCollection::Remove(int32_t index) {
  if (dom::Element* option = Item(index)) option->Remove();
}

int32_t OptionsCollection::SelectedIndex() const { return static_cast<HtmlSelectElement&>(Root()).SelectedIndex(); }

void OptionsCollection::SetSelectedIndex(int32_t index) {
  static_cast<HtmlSelectElement&>(Root()).SetSelectedIndex(index);
}

dom::HtmlCollection& ElementsOfFieldSet(dom::Element& fieldset) {
  // Which elements are listed changes too when a custom one is upgraded, which no follower would hear of.
  return dom::LiveCollection::For(fieldset, {.next = dom::NextDescendant<IsListedElement>, .reads_attributes = true});
}

dom::HtmlCollection& OptionsOfDataList(dom::Element& list) {
  return dom::DescendantsMatching<dom::IsHtmlNamed>(list, {.name = "option"_name});
}

}  // namespace bulkhead::html
