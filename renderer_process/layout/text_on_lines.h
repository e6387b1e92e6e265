#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// The box whose lines `box` is on, or `box` itself.
const Box& LineContainerOf(const Box& box);
// Whose text a text box shows: a text node, or a text control. Null for generated content.
dom::Node* SourceOfText(const Box& box);
// The box that shows the text of such a node, if any does.
const Box* TextBoxOf(const dom::Node& source);
// Takes a rectangle among the items of `container` to the document's coordinates.
LayoutRect ContentToDocument(const Box& container, const LayoutRect& rect);

// Lines hold a text with its white space collapsed. This relates them to the offsets that the DOM has for it.
class TextOnLines {
 public:
  explicit TextOnLines(const dom::Node& source);

  const dom::Node& Source() const { return *source_; }
  // Its runs, tabs and line feeds, in the order of the text.
  const std::vector<const LineItem*>& Items() const { return items_; }
  // The offsets that one of those shows.
  std::pair<uint32_t, uint32_t> OffsetsOf(const LineItem& item) const;
  // The part of the item that shows these offsets. It has no width if that is nothing.
  LayoutRect RectOf(const LineItem& item, uint32_t from, uint32_t to) const;
  // The edge of a character that is nearest to `point`, and on the item's line.
  uint32_t OffsetAt(const LineItem& item, Offset point) const;

 private:
  uint32_t OffsetOfIndex(const LineItem& item, uint32_t index) const;
  LayoutUnit DistanceTo(const LineItem& item, uint32_t index) const;

  const dom::Node* source_;
  const std::u16string* shown_ = nullptr;
  std::vector<const LineItem*> items_;
  css::WritingMode mode_ = kScreenAxes;
  uint32_t length_ = 0;
  uint32_t first_index_ = 0;
  std::vector<uint32_t> offsets_;  // Of each character that is shown, from `first_index_`.
};

}  // namespace bulkhead::layout
