#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "renderer_process/html/forms/text_control.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-textarea-element
class HtmlTextAreaElement final : public TextControl {
 public:
  explicit HtmlTextAreaElement(dom::Document& document);

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "textarea"_name); }
  bool HasState(dom::ElementState state) const override;

  std::string_view TypeName() const { return "textarea"; }
  // Lines end in a line feed alone.
  DomString Value() const;
  void SetValue(Nullable<DomString> value);
  uint32_t TextLength() const;

  DomString Text() const override { return Value(); }
  // 2 and 20 by default.
  uint32_t Rows() const;
  uint32_t Cols() const;

  void AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const override;
  void Reset() override;

 private:
  void ChildrenChanged(dom::ChildChange change) override;
  void CopyStateTo(dom::Element& copy) const override;

  void SetText(DomString text) override;

  std::optional<DomString> dirty_value_;  // Until it is set, the value follows the children.
};

}  // namespace bulkhead::html
