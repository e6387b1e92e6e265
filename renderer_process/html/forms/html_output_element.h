#pragma once

#include <optional>
#include <utility>

#include "renderer_process/html/forms/form_control.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-output-element
class HtmlOutputElement final : public FormControl {
 public:
  explicit HtmlOutputElement(dom::Document& document) : FormControl(document, "output"_name) {}

  void SetValue(DomString value) {
    default_value_ = DefaultValue();
    SetTextContent(std::move(value));
  }
  DomString DefaultValue() const { return default_value_ ? *default_value_ : DescendantText(); }
  void SetDefaultValue(DomString value) {
    if (!default_value_) return SetTextContent(std::move(value));
    default_value_ = std::move(value);
  }
  void Reset() override {
    if (default_value_) SetTextContent(*std::exchange(default_value_, std::nullopt));
  }

 private:
  std::optional<DomString> default_value_;  // Until the value is set, the text is the default too.
};

}  // namespace bulkhead::html
