#pragma once

#include <optional>

#include "renderer_process/layout/box_model.h"

namespace bulkhead::layout {

// Works out the sizes of one box in one space. Every size is that of the border box, and every axis is the space's.
// https://drafts.csswg.org/css-sizing-3/
class BoxSizer {
 public:
  // For the parent's algorithm. The box is laid out if a size depends on how tall its content is.
  BoxSizer(Box& box, const ConstraintSpace& space);
  // For the box's own algorithm, which tells that height to UsedHeight() once it is known.
  BoxSizer(Box& box, const ConstraintSpace& space, const BoxEdges& edges);
  BoxSizer(const BoxSizer&) = delete;
  BoxSizer& operator=(const BoxSizer&) = delete;

  Box& GetBox() const { return box_; }
  const ConstraintSpace& Space() const { return space_; }
  AxisStyle Style(Axis axis) const { return {box_.Style(), space_.writing_mode, axis}; }
  // The axis along which the box's own lines run.
  Axis LineAxis() const { return turned_space_ ? kBlockAxis : kInlineAxis; }
  LayoutUnit Insets(Axis axis) const { return SumAlong(edges_.Insets(), axis); }
  LayoutUnit Margins(Axis axis) const { return SumAlong(edges_.margin, axis); }
  const std::optional<LayoutUnit>& Fixed(Axis axis) const {
    return axis == kInlineAxis ? space_.fixed_inline_size : space_.fixed_block_size;
  }
  // What fills the available space, if that is known.
  std::optional<LayoutUnit> Filling(Axis axis) const;

  // One of the size properties. Absent for `auto` and `none`, and where what it refers to is not known.
  std::optional<LayoutUnit> Resolve(Axis axis, const css::Length& length);
  // Also absent for keywords that refer to the content, which keeps the two axes from asking each other for ever.
  std::optional<LayoutUnit> ResolveExtrinsic(Axis axis, const css::Length& length) {
    return length.IsIntrinsic() ? std::nullopt : Resolve(axis, length);
  }
  MinMax Limits(Axis axis);
  // The size that the space or the box's own property gives it, within its limits.
  std::optional<LayoutUnit> Definite(Axis axis);
  // What `stretch` alignment makes of it in so much room.
  LayoutUnit Stretched(Axis axis, LayoutUnit room);

  // The min-content and max-content sizes of what it holds.
  MinMax Intrinsic(Axis axis);
  // The same, unless its aspect ratio decides them.
  MinMax Content(Axis axis);

  // https://drafts.csswg.org/css-sizing-4/#aspect-ratio
  bool HasRatio() const { return ratio_ > 0; }
  // The size along `axis` that goes with this one along the other.
  LayoutUnit Transfer(Axis axis, LayoutUnit other_size) const;
  // https://drafts.csswg.org/css-sizing-4/#aspect-ratio-size-transfers
  MinMax TransferredLimits(Axis axis);

  // For a box that is not replaced: the size along its lines, or the range of those if the space is being measured.
  MinMax LineSizes();
  LayoutUnit UsedWidth() { return LineSizes().max; }
  // For its own algorithm: its height if that is known before its content is laid out, and its height in the end.
  std::optional<LayoutUnit> KnownHeight(LayoutUnit width);
  LayoutUnit UsedHeight(LayoutUnit width, LayoutUnit content_height);

 private:
  const ConstraintSpace& OwnSpace() const { return turned_space_ ? *turned_space_ : space_; }
  std::optional<LayoutUnit> PercentBasis(Axis axis) const;
  std::optional<LayoutUnit> ResolveKeyword(Axis axis, css::Length::Type keyword);
  MinMax WithPercentPadding(MinMax sizes) const;
  MinMax AutomaticLineSizes();
  bool ContentBeatsRatio(Axis axis) const;

  Box& box_;
  const ConstraintSpace& space_;
  const BoxEdges edges_;
  std::optional<ConstraintSpace> turned_space_;  // For an orthogonal flow.
  double ratio_ = 0;                             // Inline over block.
  bool ratio_includes_insets_ = false;
  bool may_lay_out_ = false;
  std::optional<LayoutUnit> content_height_;  // Across its lines.
};

}  // namespace bulkhead::layout
