#pragma once

#include "renderer_process/html/forms/form_control.h"

namespace bulkhead::html {

class ElementInternals;

// An element whose name a class can claim. It counts as a FormControl only once that class has said `formAssociated`.
// https://html.spec.whatwg.org/#autonomous-custom-element
class HtmlCustomElement final : public FormControl {
 public:
  using FormControl::FormControl;
  // Only those that have their class.
  static bool IsInstance(const dom::Node& node);
  static bool IsFormAssociated(const dom::Element& element);

  std::string_view InterfaceName() const override;
  void Trace(Visitor* visitor) const override;
  bool HasState(dom::ElementState state) const override;

  // https://html.spec.whatwg.org/#dom-attachinternals
  static DomResult<ElementInternals*> AttachInternals(HtmlElement& element);
  // Null until they are attached.
  ElementInternals* Internals() const { return internals_.Get(); }

  void AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const override;
  void Reset() override;
  // Tells the class if its form, or whether it is disabled, has changed.
  void CustomContextChanged() override;

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  bool IsFocusableByDefault() const override;

  Member<ElementInternals> internals_;
  // As the class has last heard.
  Member<dom::Element> known_form_;
  bool known_disabled_ = false;
};

// A fieldset or a form has changed in a way that may matter to the custom controls in `root`.
void UpdateCustomControlsIn(dom::Node& root);

// An ARIA attribute, or else the default that the element's class has given it.
DomString AriaValue(const dom::Element& element, const Atom& name);

}  // namespace bulkhead::html
