#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/encoding.h"
#include "renderer_process/html/elements/named_element.h"
#include "renderer_process/html/forms/form_collections.h"
#include "renderer_process/html/forms/form_control.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::html {

struct EntryList {
  std::vector<FormEntry> entries;
  Persistent<ScriptObject> files_owner = {};
};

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
  // The same, with the <object> elements, which are listed but take no part.
  dom::Element* NextListed(const dom::Element* previous) const;
  // Some of its controls may not be its descendants.
  void NoteOutsideControl() { has_outside_controls_ = true; }

  // https://html.spec.whatwg.org/#constructing-the-form-data-set
  DomResult<EntryList> ConstructEntryList(const FormControl* submitter, const Encoding& encoding, FormDataHook hook);
  // `element`, if it is one of this form's submit buttons, or null.
  DomResult<FormControl*> CheckSubmitter(HtmlElement* element) const;
  void Submit() { Navigate(nullptr); }
  DomResult<void> RequestSubmit(std::optional<HtmlElement*> submitter);
  void SubmitWithEvent(FormControl* submitter);
  void Reset();

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void InsertedIntoDocument() override;
  void RemovedFromDocument() override;
  void UpdateOutsideCustomControls();
  void Navigate(const FormControl* submitter);

  bool has_outside_controls_ = false;
  bool firing_submit_ = false;
  bool constructing_entries_ = false;
  bool resetting_ = false;
  Member<FormControlsCollection> elements_;
};

}  // namespace bulkhead::html
