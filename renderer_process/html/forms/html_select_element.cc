#include "renderer_process/html/forms/html_select_element.h"

#include <algorithm>
#include <utility>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

dom::Element* NextSelectedOption(const dom::CollectionQuery&, const dom::Node& root, const dom::Element* previous) {
  const auto& select = static_cast<const HtmlSelectElement&>(root);
  HtmlOptionElement* option = select.NextOption(previous);
  while (option && !option->Selected()) option = select.NextOption(option);
  return option;
}

}  // namespace

HtmlSelectElement::HtmlSelectElement(dom::Document& document) : FormControl(document, "select"_name) {
  WantTreeSteps();
}

void HtmlSelectElement::Trace(Visitor* visitor) const {
  FormControl::Trace(visitor);
  visitor->Trace(options_);
  visitor->Trace(selected_options_);
}

HtmlOptionElement* HtmlSelectElement::NextOption(const dom::Element* previous) const {
  for (const dom::Node* node = previous ? previous : this; (node = dom::NextElementInTree(*node, this));) {
    const auto* option = dom::As<HtmlOptionElement>(node);
    if (option && option->OwnerSelect() == this) return const_cast<HtmlOptionElement*>(option);
  }
  return nullptr;
}

std::vector<HtmlOptionElement*> HtmlSelectElement::OptionList() const {
  std::vector<HtmlOptionElement*> options;
  for (HtmlOptionElement* option = NextOption(nullptr); option; option = NextOption(option)) options.push_back(option);
  return options;
}

HtmlOptionElement* HtmlSelectElement::SelectedOption() const {
  return static_cast<HtmlOptionElement*>(NextSelectedOption({}, *this, nullptr));
}

uint32_t HtmlSelectElement::DisplaySize() const {
  return ParsePositiveInteger(AttributeValue("size"_name)).value_or(IsMultiple() ? 4 : 1);
}

void HtmlSelectElement::SetMenu(std::optional<Menu> menu) {
  if (!menu && !menu_) return;
  menu_ = menu;
  NodeDocument().NotifyStateChanged(*this);
}

OptionsCollection& HtmlSelectElement::Options() {
  if (!options_) options_ = Make<OptionsCollection>(*this);
  return *options_;
}

dom::HtmlCollection& HtmlSelectElement::SelectedOptions() {
  if (!selected_options_)
    selected_options_ = &dom::LiveCollection::For(*this, {.next = NextSelectedOption, .reads_attributes = true});
  return *selected_options_;
}

int32_t HtmlSelectElement::SelectedIndex() const {
  const HtmlOptionElement* option = SelectedOption();
  return option ? option->Index() : -1;
}

void HtmlSelectElement::SetSelectedIndex(int32_t index) { SelectOnly(dom::As<HtmlOptionElement>(Item(index))); }

DomString HtmlSelectElement::Value() const {
  const HtmlOptionElement* option = SelectedOption();
  return option ? option->Value() : DomString();
}

void HtmlSelectElement::SetValue(DomString value) {
  HtmlOptionElement* option = NextOption(nullptr);
  while (option && option->Value() != value) option = NextOption(option);
  SelectOnly(option);
}

void HtmlSelectElement::AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const {
  for (const HtmlOptionElement* option : OptionList()) {
    if (option->Selected() && !option->IsDisabled()) entries.push_back({name, option->Value()});
  }
}

void HtmlSelectElement::Reset() {
  for (HtmlOptionElement* option : OptionList()) {
    option->selected_ = option->Has("selected"_name);
    option->dirty_ = false;
  }
  AskForReset();
}

void HtmlSelectElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  FormControl::AttributeChanged(name, old_value, value);
  if (name == "multiple"_name || name == "size"_name) AskForReset();
}

void HtmlSelectElement::AskForReset() {
  reset_asked_ = true;
  DidChangeSelection();
}

// https://html.spec.whatwg.org/#selectedness-setting-algorithm
void HtmlSelectElement::ResetIfAsked() const {
  if (!std::exchange(reset_asked_, false) || IsMultiple()) return;
  const std::vector<HtmlOptionElement*> options = OptionList();
  HtmlOptionElement* chosen = nullptr;
  for (HtmlOptionElement* option : options) {
    if (std::exchange(option->selected_, false)) chosen = option;
  }
  if (!chosen && IsDropDown()) {
    const auto enabled = std::ranges::find(options, false, &HtmlOptionElement::IsDisabled);
    if (enabled != options.end()) chosen = *enabled;
  }
  if (chosen) chosen->selected_ = true;
}

void HtmlSelectElement::SelectOnly(HtmlOptionElement* chosen) {
  reset_asked_ = false;
  SetMenu(std::nullopt);
  for (HtmlOptionElement* option = NextOption(nullptr); option; option = NextOption(option))
    option->selected_ = option == chosen;
  if (chosen) chosen->dirty_ = true;
  DidChangeSelection();
}

void HtmlSelectElement::DidChangeSelection() {
  if (selected_options_) selected_options_->Forget();
  DidChangeValue();
}

}  // namespace bulkhead::html
