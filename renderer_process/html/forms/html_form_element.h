#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "renderer_process/html/elements/named_element.h"
#include "renderer_process/html/forms/form_collections.h"
#include "renderer_process/html/forms/form_control.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-form-element
class HtmlFormElement final : public NamedElement {
 public:
  explicit HtmlFormElement(dom::Document& document) : NamedElement(document, "form"_name) {}

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "form"_name); }
  void Trace(Visitor* visitor) const override;

  FormControlsCollection& Elements();
  uint32_t Length() { return Elements().Length(); }
  dom::Element* Item(uint32_t index) { return Elements().Item(index); }
  ScriptObject* NamedItem(Atom name) { return Elements().NamedControls(std::move(name)); }
  // The first submit button.
  FormControl* DefaultButton() const;
  // The control after `previous` in tree order, or the first if that is null.
  FormControl* NextControl(const dom::Element* previous) const;
  // Some of its controls may not be its descendants.
  void NoteOutsideControl() { has_outside_controls_ = true; }

  // https://html.spec.whatwg.org/#constructing-the-form-data-set
  std::vector<FormEntry> ConstructEntryList(const FormControl* submitter) const;
  void Submit() { Navigate(nullptr); }
  DomResult<void> RequestSubmit(std::optional<HtmlElement*> submitter);
  void SubmitWithEvent(FormControl* submitter);
  void Reset();

 private:
  void Navigate(const FormControl* submitter);

  bool has_outside_controls_ = false;
  bool firing_submit_ = false;
  bool resetting_ = false;
  Member<FormControlsCollection> elements_;
};

}  // namespace bulkhead::html
