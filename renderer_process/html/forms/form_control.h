#pragma once

#include <optional>
#include <vector>

#include "renderer_process/html/elements/html_element.h"
#include "renderer_process/html/forms/file_list.h"

namespace bulkhead::html {

class HtmlFormElement;
class ValidityState;

// One name and value that a form submits.
struct FormEntry {
  DomString name;
  DomString value;                      // For a file, its name.
  std::optional<ChosenFile> file = {};  // It has no object where none was chosen. The control keeps it alive.
};

// A listed element: <button>, <fieldset>, <input>, <output>, <select> or <textarea>.
// https://html.spec.whatwg.org/#category-listed
// The document's observers get ElementContentChanged() when the value that a control shows changes.
class FormControl : public HtmlElement {
 public:
  using HtmlElement::HtmlElement;

  static bool IsInstance(const dom::Node& node);
  void Trace(Visitor* visitor) const override;
  bool HasState(dom::ElementState state) const override;

  // https://html.spec.whatwg.org/#form-owner
  HtmlFormElement* Form() const;
  HtmlFormElement* ParserForm() const { return parser_form_.Get(); }
  // Markup such as <table><form><tr> leaves a form's controls outside it, and only the parser knows whose they are.
  void SetParserForm(HtmlFormElement& form);
  // By its own attribute or a fieldset's. https://html.spec.whatwg.org/#concept-fe-disabled
  bool IsDisabled() const;
  // What is in a <datalist> is only for browsers that have none.
  bool IsInDataList() const;

  virtual bool IsSubmitButton() const { return false; }
  virtual void AppendEntries(const DomString& /*name*/, std::vector<FormEntry>&) const {}
  virtual void Reset() {}

  // Whether the user has changed it, or tried to submit it. https://html.spec.whatwg.org/#user-validity
  void SetUserValidity(bool has_interacted);
  ValidityState& Validity();
  const DomString& CustomValidity() const { return custom_validity_; }
  void SetCustomValidity(DomString message);

 protected:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  bool IsFocusableByDefault() const override;
  void RemovedFromDocument() override;
  void Adopted() override;
  // Tells style and layout.
  void DidChangeValue();

 private:
  Member<HtmlFormElement> parser_form_;
  Member<ValidityState> validity_;
  DomString custom_validity_;
  bool user_validity_ = false;
};

// For a FormControl or an <object>.
HtmlFormElement* FormOwnerOf(const dom::Element& element);

// Tells its document of its form, id and name attributes.
void NoteListedElement(const dom::Element& element);

}  // namespace bulkhead::html
