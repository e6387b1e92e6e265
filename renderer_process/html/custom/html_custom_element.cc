#include "renderer_process/html/custom/html_custom_element.h"

#include <utility>

#include "renderer_process/dom/custom_elements/reactions.h"
#include "renderer_process/dom/custom_elements/registry.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/custom/element_internals.h"
#include "renderer_process/html/forms/html_form_element.h"

namespace bulkhead::html {

bool HtmlCustomElement::IsInstance(const dom::Node& node) {
  const auto* element = dom::As<dom::Element>(&node);
  const dom::CustomElementDefinition* definition = element ? dom::DefinitionOf(*element) : nullptr;
  return definition && definition->IsAutonomous();
}

bool HtmlCustomElement::IsFormAssociated(const dom::Element& element) {
  return IsInstance(element) && dom::DefinitionOf(element)->is_form_associated;
}

// One that has failed with no upgrade is the stand-in for what a constructor should have made.
std::string_view HtmlCustomElement::InterfaceName() const {
  const bool stands_in = CustomState() == dom::CustomElementState::kFailed && !(RareData() && RareData()->custom);
  return stands_in ? "HTMLUnknownElement" : "HTMLElement";
}

void HtmlCustomElement::Trace(Visitor* visitor) const {
  FormControl::Trace(visitor);
  visitor->Trace(internals_);
  visitor->Trace(known_form_);
}

// NOLINTBEGIN(bugprone-parent-virtual-call): one that is not form-associated must pass FormControl by.
bool HtmlCustomElement::HasState(dom::ElementState state) const {
  return IsFormAssociated(*this) ? FormControl::HasState(state) : HtmlElement::HasState(state);
}

void HtmlCustomElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  if (!IsFormAssociated(*this)) return HtmlElement::AttributeChanged(name, old_value, value);
  FormControl::AttributeChanged(name, old_value, value);
  if (name == "form"_name || name == "disabled"_name) CustomContextChanged();
}

bool HtmlCustomElement::IsFocusableByDefault() const { return HtmlElement::IsFocusableByDefault(); }
// NOLINTEND(bugprone-parent-virtual-call)

DomResult<ElementInternals*> HtmlCustomElement::AttachInternals(HtmlElement& element) {
  auto* custom = dom::As<HtmlCustomElement>(&element);
  if (!custom) return Fail(DomError::kNotSupported, "Only an autonomous custom element has internals.");
  if (dom::DefinitionOf(element)->disables_internals)
    return Fail(DomError::kNotSupported, "The element's class disables internals.");
  if (custom->internals_) return Fail(DomError::kNotSupported, "The internals have been attached already.");
  custom->internals_ = Make<ElementInternals>(*custom);
  return custom->Internals();
}

void HtmlCustomElement::AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const {
  if (internals_) internals_->AppendEntries(name, entries);
}

void HtmlCustomElement::Reset() { dom::EnqueueCallback(*this, {dom::CustomElementReaction::kFormReset}); }

void HtmlCustomElement::CustomContextChanged() {
  if (!IsCustom() || !IsFormAssociated(*this)) return;
  NodeDocument().DidGainCustomControl();
  NoteListedElement(*this);
  if (dom::Element* form = Form(); form != known_form_) {
    known_form_ = form;
    dom::EnqueueCallback(*this, {.kind = dom::CustomElementReaction::kFormAssociated, .form = form});
  }
  if (std::exchange(known_disabled_, IsDisabled()) != IsDisabled())
    dom::EnqueueCallback(*this, {.kind = dom::CustomElementReaction::kFormDisabled, .is_disabled = known_disabled_});
  NodeDocument().InvalidateCollections(IsConnected());
}

void UpdateCustomControlsIn(dom::Node& root) {
  if (!root.NodeDocument().MayHaveCustomControls()) return;
  for (dom::Element& element : dom::DescendantElementsOf(root)) element.CustomContextChanged();
}

DomString AriaValue(const dom::Element& element, const Atom& name) {
  const auto* custom = element.Has(name) ? nullptr : dom::As<HtmlCustomElement>(&element);
  return (custom && custom->Internals() ? custom->Internals()->AriaDefaults() : element).AttributeValue(name);
}

}  // namespace bulkhead::html
