#include "renderer_process/html/forms/html_text_area_element.h"

#include <utility>

#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {

namespace {

// After a space, where a line has one. https://html.spec.whatwg.org/#textarea-wrapping-transformation
DomString WrapLines(DomStringView text, size_t width) {
  DomStringBuilder wrapped;
  while (text.size() > width) {
    const size_t line_feed = text.Substring(0, width + 1).Find('\n');
    size_t end = line_feed == DomStringView::npos ? width : line_feed + 1;
    if (line_feed == DomStringView::npos) {
      while (end > 0 && text[end - 1] != ' ') --end;
      if (end == 0) end = width + ((text[width] & 0xFC00) == 0xDC00);
    }
    wrapped.Append(text.Substring(0, end));
    text = text.Substring(end);
    if (line_feed == DomStringView::npos && !text.empty()) wrapped.Append(u'\n');
  }
  wrapped.Append(text);
  return wrapped.Take();
}

}  // namespace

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
  const bool wraps = EqualsIgnoringAsciiCase(AttributeValue("wrap"_name), "hard");
  entries.push_back({name, wraps ? WrapLines(Value(), Cols()) : Value()});
}

void HtmlTextAreaElement::Reset() {
  dirty_value_.reset();
  DidChangeValue();
}

void HtmlTextAreaElement::ChildrenChanged(dom::ChildChange) {
  if (dirty_value_) return;
  ClampSelection();
  DidChangeValue();
}

void HtmlTextAreaElement::CopyStateTo(dom::Element& copy) const {
  HtmlElement::CopyStateTo(copy);
  static_cast<HtmlTextAreaElement&>(copy).dirty_value_ = dirty_value_;
}

}  // namespace bulkhead::html
