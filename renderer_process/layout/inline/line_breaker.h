#pragma once

#include <cstdint>
#include <vector>

#include "renderer_process/layout/block_flow.h"
#include "renderer_process/layout/inline/line.h"
#include "renderer_process/layout/inline/line_width.h"

namespace bulkhead::layout {

// How far the inline boxes around `box` are moved by relative positioning.
Offset InlineShift(const Box& box, const ConstraintSpace& space);

// Fills one line after another with as much as fits, placing the floats that it meets on the way.
class LineBreaker {
 public:
  LineBreaker(BlockFlow& flow, const InlineContent& content);

  bool IsDone() const { return at_.item == items_.size(); }
  // If the next thing is a block, steps over it and returns it.
  Box* TakeBlock();

  // Fills `line`, which would start at `top` and be about `height` tall, and returns the room that it has. If not even
  // its first word fits beside the floats, it moves `top` down. It may be called again with a better height.
  Band FillLine(LayoutUnit& top, LayoutUnit height, LayoutUnit indent, Line& line);
  // Moves on past that line, and places the floats that came up in it but did not fit beside it.
  void EndLine(LayoutUnit bottom);

 private:
  struct Position {
    bool operator==(const Position&) const = default;

    uint32_t item = 0;
    // Only inside a word that `overflow-wrap` has broken: the text and the width that earlier lines took from it.
    uint32_t taken = 0;
    double taken_width = 0;
  };
  struct Fit {
    Position end;
    LayoutUnit lacking = 0;  // How much more room its first word needs.
  };

  Fit FindEnd(LayoutUnit top, LayoutUnit indent, Band& band);
  Position AfterForcedBreak(uint32_t index) const;
  Position BreakInsideWord(uint32_t index, LayoutUnit room, bool must_take_one) const;
  void MeetFloat(uint32_t index, LayoutUnit top, LayoutUnit used, Band& band);
  float RemainingWordWidth(uint32_t index) const;
  bool FitsOnceTrimmed(const InlineItem& item, LayoutUnit excess) const;
  void Fill(Position end, Line& line) const;
  void AppendText(uint32_t index, Position end, bool keep_spaces, Line& line) const;

  BlockFlow& flow_;
  const Box& container_;
  const std::u16string& text_;
  const std::vector<InlineItem>& items_;
  LayoutUnit height_;
  Position at_;
  Position end_;
  uint32_t floats_met_ = 0;  // The floats before this item have been placed or deferred.
  std::vector<uint32_t> deferred_floats_;
};

}  // namespace bulkhead::layout
