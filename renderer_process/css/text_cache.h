#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "renderer_process/css/properties/declaration.h"
#include "renderer_process/css/selectors/selector.h"
#include "renderer_process/css/sheets/style_sheet.h"

namespace bulkhead::css {

// The parsed forms of the short texts that a document repeats. Besides saving the parse, it gives elements with the
// same style attribute the same block, so that they can share a computed style.
class TextCache {
 public:
  explicit TextCache(const dom::Document& document) : document_(document) {}

  // Null if the text is no selector list.
  SelectorListPtr Selectors(DomStringView text);
  // `parsed` spares the parse, for a caller that made the text from a block.
  BlockPtr StyleAttribute(const DomString& text, BlockPtr parsed = nullptr);
  BlockPtr Hints(std::span<const dom::PresentationalHint> hints);
  // The sheet of a <style>. Each instance of a component has the same text, and so they can share their rules.
  std::shared_ptr<StyleSheet> InlineSheet(const DomString& text);

  // For CSS that is written in the document itself.
  const ParserContext& DocumentContext();

 private:
  struct TextHash {
    using is_transparent = void;
    size_t operator()(DomStringView text) const { return HashOf(text); }
  };

  const dom::Document& document_;
  ParserContext context_;
  std::unordered_map<DomString, SelectorListPtr, TextHash, std::equal_to<>> selectors_;
  std::unordered_map<DomString, BlockPtr> style_attributes_;
  std::unordered_map<std::string, BlockPtr> hints_;
  std::unordered_map<DomString, std::weak_ptr<StyleSheet>> sheets_;
  size_t sweep_sheets_at_ = 0;
};

}  // namespace bulkhead::css
