#include "renderer_process/layout/out_of_flow_layout.h"

#include <algorithm>
#include <array>
#include <utility>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/box_sizer.h"
#include "renderer_process/layout/layout_box.h"

namespace bulkhead::layout {
namespace {

// One axis of the problem, measured from the low edge of the containing block.
class PositionAxis {
 public:
  // https://drafts.csswg.org/css-position-3/#resolving-insets
  PositionAxis(const PendingOutOfFlow& pending, const LayoutRect& block, const Box& container, css::WritingMode mode,
               Axis axis)
      : style_(pending.box->Style(), mode, axis),
        size_(axis == kInlineAxis ? block.width : block.height),
        runs_backwards_(RunsBackwards(container, axis)) {
    const css::ComputedStyle& own = pending.box->Style();
    alignment_ =
        InWritingDirection(axis == kInlineAxis ? own.justify_self : own.align_self, *pending.box, container, axis);
    const std::optional<LayoutUnit> low = ResolveIfDefinite(style_.Inset(false), size_);
    const std::optional<LayoutUnit> high = ResolveIfDefinite(style_.Inset(true), size_);
    has_both_insets_ = low && high;
    room_ = {low.value_or(0), size_ - high.value_or(0)};
    if (low || high) {
      anchor_ = has_both_insets_ ? AnchorOf(alignment_, runs_backwards_) : StaticAnchor{low ? uint8_t{0} : uint8_t{2}};
    } else {
      const Offset position = pending.static_position - block.Origin();
      const LayoutUnit at = axis == kInlineAxis ? position.x : position.y;
      const LayoutUnit half = std::min(at, size_ - at);
      anchor_ = pending.anchors[axis];
      room_ = std::array<MinMax, 3>{{{at, size_}, {at - half, at + half}, {0, at}}}[anchor_.halves];
    }
    // Where the insets leave less than nothing, the weaker one gives way.
    if (Available() < 0) room_.min = room_.max = room_.min + Available() * anchor_.halves / 2;
  }

  LayoutUnit Available() const { return room_.max - room_.min; }
  bool MayStretch() const { return has_both_insets_ && style_.Size().IsAuto() && !IsPositional(alignment_); }
  bool MustStretch() const { return MayStretch() && alignment_ == css::Alignment::kStretch; }

  // Where the margin box starts. https://drafts.csswg.org/css-position-3/#abspos-margins
  LayoutUnit Place(LayoutUnit outer_size, bool is_across_lines) const {
    const LayoutUnit free = Available() - outer_size;
    const LayoutUnit at_start = room_.min + (runs_backwards_ ? free : 0);
    if (const int margins = has_both_insets_ ? style_.AutoMargins() : 0) {
      if (margins == 2 && free < 0 && !is_across_lines) return at_start;
      return room_.min + (style_.Margin(false).IsAuto() ? free / margins : 0);
    }
    if (anchor_.is_safe && free < 0) return at_start;
    const LayoutUnit aligned = room_.min + free * anchor_.halves / 2;
    const bool keeps_inside = has_both_insets_ && alignment_.keyword > css::Alignment::kNormal &&
                              alignment_.overflow == css::OverflowAlignment::kDefault;
    if (!keeps_inside || free >= 0) return aligned;
    // https://drafts.csswg.org/css-align-3/#auto-safety-position
    const LayoutUnit least = std::min<LayoutUnit>(room_.min, 0);
    const LayoutUnit most = std::max(room_.max, size_) - outer_size;
    return runs_backwards_ ? std::min(std::max(aligned, least), most) : MinMax{least, most}.Clamp(aligned);
  }

 private:
  AxisStyle style_;
  LayoutUnit size_;
  bool runs_backwards_;
  bool has_both_insets_ = false;
  css::BoxAlignment alignment_;
  MinMax room_;
  StaticAnchor anchor_;
};

// https://drafts.csswg.org/css-position-3/#abspos-auto-size
void StretchBetweenInsets(Box& box, const std::array<PositionAxis, 2>& axes, ConstraintSpace& space) {
  if (!axes[kInlineAxis].MayStretch() && !axes[kBlockAxis].MayStretch()) return;
  BoxSizer sizer(box, space);
  const bool keeps_size = box.KeepsNaturalSize() || box.Kind() == BoxKind::kTable;
  for (const Axis axis : {sizer.LineAxis(), OtherAxis(sizer.LineAxis())}) {
    const bool has_ratio = sizer.HasRatio();
    const bool follows_other = has_ratio && (sizer.Definite(OtherAxis(axis)) || axes[OtherAxis(axis)].MustStretch());
    if (!axes[axis].MustStretch() && (!axes[axis].MayStretch() || keeps_size || follows_other)) continue;
    LayoutUnit room = axes[axis].Available();
    if (has_ratio && !axes[axis].MustStretch())
      room = (sizer.TransferredLimits(axis) + sizer.Margins(axis)).Clamp(room);
    (axis == kInlineAxis ? space.fixed_inline_size : space.fixed_block_size) = sizer.Stretched(axis, room);
  }
}

}  // namespace

ChildFragment LayoutOutOfFlow(const PendingOutOfFlow& pending, const LayoutRect& containing_block, const Box& container,
                              css::WritingMode mode) {
  Box& box = *pending.box;
  const std::array<PositionAxis, 2> axes = {PositionAxis(pending, containing_block, container, mode, kInlineAxis),
                                            PositionAxis(pending, containing_block, container, mode, kBlockAxis)};
  ConstraintSpace space{.available_inline_size = axes[kInlineAxis].Available(),
                        .percent_inline_size = containing_block.width,
                        .percent_block_size = containing_block.height,
                        .available_block_size = axes[kBlockAxis].Available(),
                        .writing_mode = mode,
                        .shrink_to_fit = true};
  StretchBetweenInsets(box, axes, space);

  FragmentPtr fragment = LayoutBox(box, space);
  const bool is_orthogonal = css::AreOrthogonal(box.GetWritingMode(), mode);
  const Offset corner{axes[kInlineAxis].Place(fragment->MarginBoxWidth(), is_orthogonal),
                      axes[kBlockAxis].Place(fragment->MarginBoxHeight(), !is_orthogonal)};
  const Offset offset = containing_block.Origin() + corner + Offset{fragment->margin.left, fragment->margin.top};
  return {std::move(fragment), offset};
}

}  // namespace bulkhead::layout
