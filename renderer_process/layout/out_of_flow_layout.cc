#include "renderer_process/layout/out_of_flow_layout.h"

#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/content_distribution.h"
#include "renderer_process/layout/layout_box.h"

namespace bulkhead::layout {
namespace {

// One axis of the problem, measured from the start of the containing block.
struct PositionAxis {
  bool IsStretched() const { return start && end && !IsPositional(alignment); }

  // https://drafts.csswg.org/css-position-3/#resolving-insets
  LayoutUnit Available() const {
    if (start || end) return size - start.value_or(0) - end.value_or(0);
    if (anchor == 1) return std::min(static_position, size - static_position) * 2;
    return anchor == 0 ? size - static_position : static_position;
  }

  // Where the margin box starts. https://drafts.csswg.org/css-position-3/#abspos-margins
  LayoutUnit Place(LayoutUnit outer_size, bool auto_start, bool auto_end, bool end_wins, bool may_overflow) const {
    if (!start && !end) return static_position - outer_size * anchor / 2;
    if (!end) return *start;
    if (!start) return size - *end - outer_size;
    const LayoutUnit free = Available() - outer_size;
    if (auto_start && auto_end && (free >= 0 || may_overflow)) return *start + free / 2;
    if (!auto_start && !auto_end && IsPositional(alignment)) return *start + OffsetFromLeft(alignment, free, end_wins);
    const bool at_end = auto_start == auto_end ? end_wins : auto_start;
    return *start + (at_end ? free : 0);
  }

  LayoutUnit size;
  std::optional<LayoutUnit> start;
  std::optional<LayoutUnit> end;
  LayoutUnit static_position;
  uint8_t anchor;
  css::Alignment alignment;
};

}  // namespace

ChildFragment LayoutOutOfFlow(const PendingOutOfFlow& pending, const LayoutRect& containing_block, bool rtl) {
  Box& box = *pending.box;
  const css::ComputedStyle& style = box.Style();
  const Offset static_position = pending.static_position - containing_block.Origin();
  const auto axis = [](LayoutUnit size, const css::Length& start, const css::Length& end, LayoutUnit at, uint8_t anchor,
                       css::Alignment alignment) {
    return PositionAxis{size, ResolveIfDefinite(start, size), ResolveIfDefinite(end, size), at, anchor, alignment};
  };
  const PositionAxis x = axis(containing_block.width, style.inset.left, style.inset.right, static_position.x,
                              pending.anchor_x, style.justify_self);
  const PositionAxis y = axis(containing_block.height, style.inset.top, style.inset.bottom, static_position.y,
                              pending.anchor_y, style.align_self);

  ConstraintSpace space{.available_inline_size = x.Available().NonNegative(),
                        .percent_inline_size = x.size,
                        .percent_block_size = y.size,
                        .shrink_to_fit = !x.IsStretched()};
  const BoxEdges edges = ResolveEdges(box, x.size);
  const bool can_stretch = box.Kind() != BoxKind::kReplaced && box.Kind() != BoxKind::kTable;
  if (can_stretch && x.IsStretched() && style.width.IsAuto()) {
    space.fixed_inline_size = WidthLimits(box, space, edges).Clamp(x.Available() - edges.margin.Horizontal());
  }
  if (can_stretch && y.IsStretched() && style.height.IsAuto()) {
    space.fixed_block_size = HeightLimits(box, space, edges).Clamp(y.Available() - edges.margin.Vertical());
  }

  FragmentPtr fragment = LayoutBox(box, space);
  const css::Sides<css::Length>& margin = style.margin;
  const Offset corner{x.Place(fragment->MarginBoxWidth(), margin.left.IsAuto(), margin.right.IsAuto(), rtl, false),
                      y.Place(fragment->MarginBoxHeight(), margin.top.IsAuto(), margin.bottom.IsAuto(), false, true)};
  const Offset offset = containing_block.Origin() + corner + Offset{fragment->margin.left, fragment->margin.top};
  return {std::move(fragment), offset};
}

}  // namespace bulkhead::layout
