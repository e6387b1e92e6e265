#pragma once

#include "renderer_process/layout/inline/inline_content.h"

namespace bulkhead::layout {

// The margin, border and padding that a kOpen or kClose item puts on the line.
LayoutUnit EdgeWidth(const InlineItem& item, LayoutUnit percent_inline_size);

// Whether such an item gives its line a height. In quirks mode a margin alone does not.
bool IsVisibleEdge(const Box& box, LayoutUnit edge_width);

// The distance from `position` to the next tab stop. https://drafts.csswg.org/css-text-3/#tab-size-property
LayoutUnit TabWidth(const InlineItem& tab, const Box& container, LayoutUnit position);

// Adds up a line. The text of one box is summed exactly and rounded up once, and both line breaking and intrinsic
// sizing count this way, so text always fits in a box that was sized for it.
class LineWidth {
 public:
  explicit LineWidth(LayoutUnit indent = 0) : settled_(indent), trimmed_(indent) {}

  LayoutUnit Full() const { return settled_ + LayoutUnit::Ceil(run_); }
  // Without the spaces at its end.
  LayoutUnit Trimmed() const { return trimmed_; }

  void AddText(const InlineItem& item, float word_width) {
    if (item.box != run_box_) Settle();
    run_box_ = item.box;
    run_ += word_width;
    if (item.HasWord()) trimmed_ = Full();
    run_ += item.space_width;
  }
  void AddBox(LayoutUnit width) {
    Settle();
    trimmed_ = settled_ += width;
  }
  // Spaces before the edge of an inline box still count as being at the end.
  void AddEdge(LayoutUnit width) {
    Settle();
    settled_ += width;
    trimmed_ += width;
  }

 private:
  void Settle() {
    settled_ = Full();
    run_ = 0;
  }

  LayoutUnit settled_;
  LayoutUnit trimmed_;
  double run_ = 0;
  const Box* run_box_ = nullptr;
};

}  // namespace bulkhead::layout
