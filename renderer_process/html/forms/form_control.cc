#include "renderer_process/html/forms/form_control.h"

#include <utility>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/custom/html_custom_element.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/validity.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {

bool FormControl::IsInstance(const dom::Node& node) {
  if (!HtmlElement::IsInstance(node)) return false;
  switch (static_cast<const dom::Element&>(node).LocalName().Known()) {
    case "button"_name:
    case "fieldset"_name:
    case "input"_name:
    case "output"_name:
    case "select"_name:
    case "textarea"_name: return true;
    default: return HtmlCustomElement::IsFormAssociated(static_cast<const dom::Element&>(node));
  }
}

void FormControl::Trace(Visitor* visitor) const {
  HtmlElement::Trace(visitor);
  visitor->Trace(parser_form_);
  visitor->Trace(validity_);
}

bool FormControl::HasState(dom::ElementState state) const {
  const auto can_be_required = [this] {
    return IsHtml("input"_name) || IsHtml("select"_name) || IsHtml("textarea"_name);
  };
  switch (state) {
    case dom::ElementState::kDisabled: return IsDisabled();
    case dom::ElementState::kEnabled: return !IsDisabled() && !IsHtml("output"_name);
    case dom::ElementState::kRequired: return can_be_required() && Has("required"_name);
    case dom::ElementState::kOptional: return can_be_required() && !Has("required"_name);
    case dom::ElementState::kUserValid:
      return user_validity_ && can_be_required() && HasState(dom::ElementState::kValid);
    case dom::ElementState::kUserInvalid:
      return user_validity_ && can_be_required() && HasState(dom::ElementState::kInvalid);
    case dom::ElementState::kDefault: return IsSubmitButton() && Form() && Form()->DefaultButton() == this;
    default: return HtmlElement::HasState(state);
  }
}

HtmlFormElement* FormOwnerOf(const dom::Element& element) {
  if (const DomString* id = element.FindAttribute("form"_name); id && element.IsConnected()) {
    return dom::As<HtmlFormElement>(dom::ElementByIdInTreeOf(element, Atom(*id)));
  }
  HtmlFormElement* given =
      element.IsHtml("object"_name) ? nullptr : static_cast<const FormControl&>(element).ParserForm();
  if (given && &given->Root() == &const_cast<dom::Element&>(element).Root()) return given;
  for (dom::Element& ancestor : dom::AncestorElementsOf(element)) {
    if (auto* form = dom::As<HtmlFormElement>(&ancestor)) return form;
  }
  return nullptr;
}

HtmlFormElement* FormControl::Form() const { return FormOwnerOf(*this); }

// It keeps the parser's form only if the two have left together.
void FormControl::RemovedFromDocument() {
  if (!parser_form_) return;
  const dom::Node* root = this;
  const dom::Node* form_root = parser_form_.Get();
  while (root->Parent()) root = root->Parent();
  while (form_root->Parent()) form_root = form_root->Parent();
  if (root != form_root) parser_form_ = nullptr;
}

void FormControl::SetParserForm(HtmlFormElement& form) {
  if (Has("form"_name) || HtmlCustomElement::IsInstance(*this)) return;
  parser_form_ = &form;
  form.NoteOutsideControl();
  WantTreeSteps();
}

bool FormControl::IsDisabled() const {
  if (IsHtml("output"_name)) return false;
  if (Has("disabled"_name)) return true;
  // A fieldset spares what is in its first legend.
  const dom::Element* child = this;
  for (const dom::Element& ancestor : dom::AncestorElementsOf(*this)) {
    const bool disables = ancestor.IsHtml("fieldset"_name) && ancestor.Has("disabled"_name);
    if (disables && child != dom::FirstHtmlChild(ancestor, "legend"_name)) return true;
    child = &ancestor;
  }
  return false;
}

bool FormControl::IsInDataList() const {
  const dom::Element* above = ParentElement();
  while (above && !above->IsHtml("datalist"_name)) above = above->ParentElement();
  return above != nullptr;
}

void FormControl::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "disabled"_name && IsHtml("fieldset"_name)) UpdateCustomControlsIn(*this);
  switch (name.Known()) {
    case "form"_name: parser_form_ = nullptr; return NoteListedElement(*this);
    case "id"_name:
    case "name"_name: return NoteListedElement(*this);
    case "checked"_name:
    case "cols"_name:
    case "disabled"_name:
    case "max"_name:
    case "min"_name:
    case "multiple"_name:
    case "pattern"_name:
    case "placeholder"_name:
    case "readonly"_name:
    case "required"_name:
    case "rows"_name:
    case "size"_name:
    case "step"_name:
    case "type"_name:
    case "value"_name: return DidChangeValue();
    default: return;
  }
}

void FormControl::Adopted() { NoteListedElement(*this); }

void NoteListedElement(const dom::Element& element) {
  HtmlDocument& document = HtmlDocument::Of(element);
  if (element.Has("form"_name)) document.NoteFormAttribute();
  document.control_names.Note(element);
}

bool FormControl::IsFocusableByDefault() const { return !IsHtml("fieldset"_name) && !IsHtml("output"_name); }

void FormControl::DidChangeValue() {
  NodeDocument().NotifyStateChanged(*this);
  NodeDocument().NotifyContentChanged(*this);
}

void FormControl::SetUserValidity(bool has_interacted) {
  if (std::exchange(user_validity_, has_interacted) != has_interacted) NodeDocument().NotifyStateChanged(*this);
}

ValidityState& FormControl::Validity() {
  if (!validity_) validity_ = Make<ValidityState>(*this);
  return *validity_;
}

void FormControl::SetCustomValidity(DomString message) {
  custom_validity_ = NormalizeNewlines(message, "\n");
  NodeDocument().NotifyStateChanged(*this);
}

}  // namespace bulkhead::html
