#pragma once

#include <optional>

#include "renderer_process/layout/float_context.h"
#include "renderer_process/layout/fragment_builder.h"

namespace bulkhead::layout {

// Whether a box would be inline-level if it were not positioned.
bool WasInlineLevel(const Box& out_of_flow);

// Stacks the blocks, lines and floats of one block container from top to bottom, collapsing margins on the way.
// https://drafts.csswg.org/css2/#block-formatting
class BlockFlow {
 public:
  // The content starts at `top`, and keeps `insets` clear at its sides.
  BlockFlow(FragmentBuilder& builder, const Edges& insets, LayoutUnit top);

  FragmentBuilder& Builder() const { return builder_; }
  const ConstraintSpace& ChildSpace() const { return child_space_; }
  const FloatContext& Floats() const { return floats_; }
  LayoutUnit Left() const { return left_; }
  LayoutUnit Right() const { return right_; }
  Band BandAt(LayoutUnit top, LayoutUnit height) const { return floats_.BandAt(top, height, left_, right_); }
  // Whether any line or block with a height has been placed.
  bool HasContent() const { return has_content_; }
  // Where a line would start now.
  LayoutUnit NextTop() const { return TopAfter(pending_); }

  // Places a child that is not inline-level. `shift` is how far the inline boxes around it have been moved.
  // Returns its border box if it is in the flow.
  std::optional<LayoutRect> Place(Box& child, Offset shift = {});
  FragmentPtr LayoutShrunk(Box& child) const;
  void PlaceFloat(FragmentPtr fragment, LayoutUnit top, Offset shift);
  // The first line moves down if the list marker on its baseline would reach above it. RoomForMarker() says how far.
  void ExpectMarker(LayoutUnit ascent) { marker_ascent_ = ascent; }
  LayoutUnit RoomForMarker(LayoutUnit baseline) const {
    return marker_ascent_ && !builder_->first_baseline ? (*marker_ascent_ - baseline).NonNegative() : 0;
  }
  // Takes note of a line box, which ends all collapsing above it.
  void AddLine(LayoutUnit top, LayoutUnit bottom, LayoutUnit baseline);
  // Whether a line clamp shows nothing after the next line.
  bool IsLastLineShown() const { return child_space_.lines_until_clamp == 1; }

  // Settles the margins at both ends, and returns the bottom of the content.
  LayoutUnit Finish();
  // Once the box's height is known.
  void ExportFloatsAndMargins();

 private:
  struct Placed {
    FragmentPtr fragment;
    Offset offset;
    bool has_clearance = false;
  };

  LayoutUnit TopAfter(const MarginStrut& margins) const {
    return start_is_settled_ ? cursor_ + margins.Sum() : cursor_;
  }
  MarginStrut Joined(const MarginStrut& margin) const;
  void SettleStart(const MarginStrut& margins);
  void CountLines(uint16_t count, LayoutUnit bottom);
  void TakeBaselines(const Fragment& child, LayoutUnit top);
  LayoutRect PlaceBlock(Box& child, Offset shift);
  Placed FlowAroundFloats(Box& child);
  Placed FitBetweenFloats(Box& child);
  LayoutUnit AlignedLeft(const Box& child, LayoutUnit width, const Edges& margin, const Band& band) const;

  FragmentBuilder& builder_;
  const Box& box_;
  const bool is_root_;  // Of a formatting context.
  const bool drops_quirky_margins_;
  const LayoutUnit left_;
  const LayoutUnit right_;
  ConstraintSpace child_space_;
  FloatContext floats_;
  LayoutUnit cursor_;    // The bottom of the last thing that has a height.
  MarginStrut pending_;  // The margins since then.
  // Until this is set, the pending margins adjoin the box's own top margin and take no room inside it.
  bool start_is_settled_;
  std::optional<LayoutUnit> marker_ascent_;
  bool has_content_ = false;
  bool follows_clearance_ = false;
  bool end_collapses_ = false;
};

}  // namespace bulkhead::layout
