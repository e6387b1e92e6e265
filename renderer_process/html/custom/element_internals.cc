#include "renderer_process/html/custom/element_internals.h"

#include <algorithm>

#include "renderer_process/dom/custom_elements/definition.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {

void CustomStateSet::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(element_);
}

std::vector<Atom>& CustomStateSet::States() const { return dom::EnsureCustomData(*element_).states; }

std::vector<std::pair<Atom, Atom>> CustomStateSet::Entries() const {
  std::vector<std::pair<Atom, Atom>> entries;
  for (const Atom& state : States()) entries.emplace_back(state, state);
  return entries;
}

bool CustomStateSet::Has(Atom state) const { return std::ranges::contains(States(), state); }

CustomStateSet& CustomStateSet::Add(Atom state) {
  if (Has(state)) return *this;
  States().push_back(std::move(state));
  element_->NodeDocument().NotifyStateChanged(*element_);
  return *this;
}

bool CustomStateSet::Delete(Atom state) {
  if (std::erase(States(), state) == 0) return false;
  element_->NodeDocument().NotifyStateChanged(*element_);
  return true;
}

void CustomStateSet::Clear() {
  States().clear();
  element_->NodeDocument().NotifyStateChanged(*element_);
}

void ElementInternals::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(element_);
  visitor->Trace(states_);
  visitor->Trace(aria_defaults_);
  visitor->Trace(anchor_);
  for (const FormEntry& entry : entries_) {
    if (entry.file) visitor->Trace(entry.file->object);
  }
}

DomResult<FormControl*> ElementInternals::Control() const {
  if (HtmlCustomElement::IsFormAssociated(*element_)) return element_.Get();
  return Fail(DomError::kNotSupported, "The element is not form-associated.");
}

dom::ShadowRoot* ElementInternals::GetShadowRoot() const {
  dom::ShadowRoot* root = element_->GetShadowRoot();
  return root && root->is_available_to_internals ? root : nullptr;
}

CustomStateSet& ElementInternals::States() {
  if (!states_) states_ = Make<CustomStateSet>(*element_);
  return *states_;
}

dom::Element& ElementInternals::AriaDefaults() {
  if (!aria_defaults_) aria_defaults_ = &element_->NodeDocument().NewElement("defaults"_name, dom::Namespace::kNone);
  return *aria_defaults_;
}

void ElementInternals::SetFormValue(std::vector<FormEntry> entries, bool have_names) {
  entries_ = std::move(entries);
  entries_have_names_ = have_names;
}

void ElementInternals::AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const {
  if (name.empty() && !entries_have_names_) return;
  for (const FormEntry& entry : entries_)
    entries.push_back({entries_have_names_ ? entry.name : name, entry.value, entry.file});
}

// https://html.spec.whatwg.org/#dom-elementinternals-setvalidity
DomResult<void> ElementInternals::SetValidity(Violations violations, const DomString& message, HtmlElement* anchor) {
  if (violations.any() && message.empty()) return Fail(DomError::kTypeError, "An invalid element needs a message.");
  if (anchor && !dom::IsShadowIncludingInclusiveAncestor(*element_, anchor))
    return Fail(DomError::kNotFound, "The anchor is not inside the element.");
  violations_ = violations;
  message_ = violations.any() ? NormalizeNewlines(message, "\n") : DomString();
  anchor_ = anchor;
  element_->NodeDocument().NotifyStateChanged(*element_);
  return {};
}

}  // namespace bulkhead::html
