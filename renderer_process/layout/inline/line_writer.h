#pragma once

#include <cstdint>
#include <vector>

#include "renderer_process/layout/block_flow.h"
#include "renderer_process/layout/inline/line_box.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::layout {

// Sets a line's pieces from left to right, and adds them to the fragment as line items.
class LineWriter {
 public:
  LineWriter(BlockFlow& flow, const InlineContent& content, const LineBox& line_box)
      : flow_(flow), builder_(flow.Builder()), content_(content), line_box_(line_box) {}

  void Write(const Line& line, const Band& band, LayoutUnit top);

 private:
  // What is known of one of the line box's nodes so far.
  struct NodeState {
    uint32_t pieces_left = 0;
    bool is_open = false;
    bool was_opened = false;
    uint32_t item = 0;  // Its current part.
    Offset shift = {};  // From relative positioning.
  };

  LayoutUnit AlignmentOffset(const Line& line, LayoutUnit free) const;
  float Expansion(const Line& line, LayoutUnit free) const;
  text::TextRun RunOf(const LinePiece& piece) const;
  void MoveInto(uint32_t node);
  void OpenPart(uint32_t node);
  void ClosePart();
  void WritePiece(const LinePiece& piece, uint32_t node);
  LineItem& WriteText(LineItem::Type type, Box& box, uint32_t node, LayoutUnit width);
  void WriteOutOfFlow(const LinePiece& piece, uint32_t node);

  BlockFlow& flow_;
  FragmentBuilder& builder_;
  const InlineContent& content_;
  const LineBox& line_box_;

  std::vector<NodeState> states_;
  uint32_t current_ = 0;
  LayoutUnit x_;
  LayoutUnit top_;
  float expansion_ = 0;
  bool has_content_ = false;
  const LinePiece* first_content_ = nullptr;  // In reading order, or else the end of the pieces.
};

}  // namespace bulkhead::layout
