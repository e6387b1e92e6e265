#pragma once

#include <vector>

#include "renderer_process/layout/inline/inline_content.h"

namespace bulkhead::layout {

// An item on a line, or as many of a box's words as follow each other there.
struct LinePiece {
  InlineItem::Type type = InlineItem::Type::kText;
  uint8_t bidi_level = 0;
  text::LineExtent extent = {};
  Box* box = nullptr;
  uint32_t start = 0;
  uint32_t end = 0;
  double exact_width = 0;  // Of text.
  LayoutUnit width = 0;
  FragmentPtr atomic = {};
};

// What the line breaker has put on one line, in reading order.
struct Line {
  std::vector<LinePiece> pieces;
  LayoutUnit indent;
  LayoutUnit width;          // With the indent, and without what hangs.
  LayoutUnit hanging_width;  // Of the preserved spaces at its end.
  // Without content a line has no height, and margins collapse through it.
  // https://drafts.csswg.org/css-inline-3/#invisible-line-boxes
  bool has_content = false;
  bool ends_paragraph = false;
  Box* hyphenated = nullptr;  // The text that the line ends in, if that is at a soft hyphen.
};

}  // namespace bulkhead::layout
