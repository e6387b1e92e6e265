#pragma once

#include <bitset>
#include <optional>
#include <utility>
#include <vector>

#include "renderer_process/html/custom/html_custom_element.h"
#include "renderer_process/html/forms/validity.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#customstateset
class CustomStateSet final : public ScriptObject {
 public:
  explicit CustomStateSet(dom::Element& element) : element_(&element) {}
  std::string_view InterfaceName() const override { return "CustomStateSet"; }
  void Trace(Visitor* visitor) const override;

  std::vector<std::pair<Atom, Atom>> Entries() const;
  uint32_t Size() const { return static_cast<uint32_t>(States().size()); }
  bool Has(Atom state) const;
  CustomStateSet& Add(Atom state);
  bool Delete(Atom state);
  void Clear();

 private:
  std::vector<Atom>& States() const;

  Member<dom::Element> element_;
};

// What only a custom element's own class may say about it. https://html.spec.whatwg.org/#elementinternals
class ElementInternals final : public ScriptObject {
 public:
  using Violations = std::bitset<std::to_underlying(Violation::kBadInput) + 1>;

  explicit ElementInternals(HtmlCustomElement& element) : element_(&element) {}
  std::string_view InterfaceName() const override { return "ElementInternals"; }
  void Trace(Visitor* visitor) const override;

  HtmlCustomElement& Target() const { return *element_; }
  // The same, for the members that only a form-associated element has.
  DomResult<FormControl*> Control() const;
  dom::ShadowRoot* GetShadowRoot() const;
  CustomStateSet& States();
  // An element in no tree, whose attributes are the target's default ARIA semantics.
  dom::Element& AriaDefaults();

  // Unless they `have_names` of their own, the entries take the element's.
  void SetFormValue(std::vector<FormEntry> entries, bool have_names);
  void AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const;

  DomResult<void> SetValidity(Violations violations, const DomString& message, HtmlElement* anchor);
  bool Suffers(Violation violation) const { return violations_[std::to_underlying(violation)]; }
  const DomString& ValidationMessage() const { return message_; }
  // What takes the focus when the element is reported as invalid.
  HtmlElement& ValidationAnchor() const { return anchor_ ? *anchor_ : *element_; }

 private:
  Member<HtmlCustomElement> element_;
  Member<CustomStateSet> states_;
  Member<dom::Element> aria_defaults_;
  Member<HtmlElement> anchor_;
  std::vector<FormEntry> entries_;
  bool entries_have_names_ = false;
  Violations violations_;
  DomString message_;
};

}  // namespace bulkhead::html
