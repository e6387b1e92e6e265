#pragma once

#include <optional>

#include "renderer_process/html/elements/html_element.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-dialog-element
class HtmlDialogElement final : public HtmlElement {
 public:
  explicit HtmlDialogElement(dom::Document& document) : HtmlElement(document, "dialog"_name) {}

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "dialog"_name); }

  const DomString& ReturnValue() const { return return_value_; }
  void SetReturnValue(DomString value) { return_value_ = std::move(value); }

  DomResult<void> Show() { return Open(/*as_modal=*/false); }
  DomResult<void> ShowModal() { return Open(/*as_modal=*/true); }
  void Close(std::optional<DomString> result);
  void RequestClose(std::optional<DomString> result);

 private:
  bool IsFocusableByDefault() const override { return true; }
  DomResult<void> Open(bool as_modal);

  DomString return_value_;
};

// By an `inert` attribute, or because a modal dialog is elsewhere. https://html.spec.whatwg.org/#inert
bool IsInert(const dom::Element& element);

}  // namespace bulkhead::html
