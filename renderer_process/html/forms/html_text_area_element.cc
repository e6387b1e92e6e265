#include "renderer_process/html/forms/html_text_area_element.h"

#include <utility>

#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {

HtmlTextAreaElement::HtmlTextAreaElement(dom::Document& document) : TextControl(document, "textarea"_name) {
  WantTreeSteps();
}

bool HtmlTextAreaElement::HasState(dom::ElementState state) const {
  switch (state) {
    case dom::ElementState::kReadWrite: return !Has("readonly"_name) && !IsDisabled();
    case dom::ElementState::kPlaceholderShown: return Has("placeholder"_name) && Value().empty();
    default: return FormControl::HasState(state);
  }
}

DomString HtmlTextAreaElement::Value() const {
  const DomString text = dirty_value_ ? *dirty_value_ : ChildText();
  return text.View().Contains('\r') ? NormalizeNewlines(text, "\n") : text;
}

void HtmlTextAreaElement::SetValue(Nullable<DomString> value) {
  const DomString old_text = Text();
  SetText(std::move(value).value_or(DomString()));
  DidSetValue(old_text);
}

void HtmlTextAreaElement::SetText(DomString text) {
  dirty_value_ = std::move(text);
  DidChangeValue();
}

uint32_t HtmlTextAreaElement::TextLength() const { return static_cast<uint32_t>(Value().size()); }

uint32_t HtmlTextAreaElement::Rows() const { return ParsePositiveInteger(AttributeValue("rows"_name)).value_or(2); }

uint32_t HtmlTextAreaElement::Cols() const { return ParsePositiveInteger(AttributeValue("cols"_name)).value_or(20); }

void HtmlTextAreaElement::AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const {
  entries.push_back({name, Value()});
}

void HtmlTextAreaElement::Reset() {
  dirty_value_.reset();
  DidChangeValue();
}

void HtmlTextAreaElement::ChildrenChanged(dom::ChildChange) {
  if (!dirty_value_) DidChangeValue();
}

void HtmlTextAreaElement::CopyStateTo(dom::Element& copy) const {
  HtmlElement::CopyStateTo(copy);
  static_cast<HtmlTextAreaElement&>(copy).dirty_value_ = dirty_value_;
}

}  // namespace bulkhead::html
