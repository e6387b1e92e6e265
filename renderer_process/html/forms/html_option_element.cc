#include "renderer_process/html/forms/html_option_element.h"

#include <utility>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

// https://html.spec.whatwg.org/#option-element-nearest-ancestor-select
HtmlSelectElement* NearestSelect(const dom::Element& element) {
  for (dom::Element& ancestor : dom::AncestorElementsOf(element)) {
    if (auto* select = dom::As<HtmlSelectElement>(&ancestor)) return select;
    if (ancestor.IsHtml("datalist"_name) || ancestor.IsHtml("option"_name) || ancestor.IsHtml("hr"_name)) break;
  }
  return nullptr;
}

bool IsEnabledState(dom::ElementState state) {
  return state == dom::ElementState::kDisabled || state == dom::ElementState::kEnabled;
}

}  // namespace

HtmlOptionElement::HtmlOptionElement(dom::Document& document) : HtmlElement(document, "option"_name) {
  WantTreeSteps();
}

bool HtmlOptionElement::HasState(dom::ElementState state) const {
  if (IsEnabledState(state)) return IsDisabled() == (state == dom::ElementState::kDisabled);
  if (state == dom::ElementState::kChecked) return Selected();
  return state == dom::ElementState::kDefault ? Has("selected"_name) : HtmlElement::HasState(state);
}

DomString HtmlOptionElement::Label() const {
  const DomString label = AttributeValue("label"_name);
  return label.empty() ? Text() : label;
}

DomString HtmlOptionElement::Text() const {
  if (!FirstElementChild()) return StripAndCollapseWhitespace(ChildText());
  DomStringBuilder text;
  for (const dom::Node* node = FirstChild(); node;) {
    if (const auto* piece = dom::As<dom::Text>(node)) text.Append(piece->Data());
    const auto* element = dom::As<MarkupElement>(node);
    const bool is_script =
        element && element->LocalName() == "script"_name && element->GetNamespace() != dom::Namespace::kMathMl;
    node = is_script ? dom::NextSkippingChildren(*node, this) : dom::NextInTree(*node, this);
  }
  return StripAndCollapseWhitespace(text.View());
}

DomString HtmlOptionElement::Value() const { return Has("value"_name) ? AttributeValue("value"_name) : Text(); }

bool HtmlOptionElement::Selected() const {
  if (const HtmlSelectElement* select = OwnerSelect()) select->ResetIfAsked();
  return selected_;
}

void HtmlOptionElement::SetSelected(bool selected) {
  SetSelectedness(selected);
  dirty_ = true;
}

bool HtmlOptionElement::IsDisabled() const {
  return Has("disabled"_name) || (dom::IsHtml(Parent(), "optgroup"_name) && ParentElement()->Has("disabled"_name));
}

int32_t HtmlOptionElement::Index() const {
  HtmlSelectElement* select = OwnerSelect();
  return select ? select->Options().IndexOf(*this) : 0;
}

HtmlSelectElement* HtmlOptionElement::OwnerSelect() const { return NearestSelect(*this); }

HtmlFormElement* HtmlOptionElement::Form() const { return OwnerSelect() ? OwnerSelect()->Form() : nullptr; }

void HtmlOptionElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "selected"_name && !dirty_) {
    SetSelectedness(value != nullptr);
    dirty_ = false;
  }
  if (name == "disabled"_name) NodeDocument().NotifyStateChanged(*this);
  if (name == "label"_name) ChildrenChanged(dom::ChildChange::kText);
}

// It may have come in below an element that does not tell the select.
void HtmlOptionElement::InsertedIntoDocument() {
  HtmlSelectElement* select = OwnerSelect();
  if (select && Parent() != select && !dom::IsHtml(Parent(), "optgroup"_name)) select->AskForReset();
}

void HtmlOptionElement::ChildrenChanged(dom::ChildChange) {
  if (HtmlSelectElement* select = OwnerSelect()) NodeDocument().NotifyContentChanged(*select);
}

void HtmlOptionElement::SetSelectedness(bool selected) {
  HtmlSelectElement* select = OwnerSelect();
  if (select && selected && !select->IsMultiple()) return select->SelectOnly(this);
  selected_ = selected;
  select ? select->AskForReset() : NodeDocument().NotifyStateChanged(*this);
}

bool HtmlOptGroupElement::HasState(dom::ElementState state) const {
  return IsEnabledState(state) ? Has("disabled"_name) == (state == dom::ElementState::kDisabled)
                               : HtmlElement::HasState(state);
}

void HtmlOptGroupElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "disabled"_name) NodeDocument().NotifyStateChanged(*this);
}

void HtmlOptGroupElement::ChildrenChanged(dom::ChildChange) {
  if (HtmlSelectElement* select = NearestSelect(*this)) select->AskForReset();
}

}  // namespace bulkhead::html
