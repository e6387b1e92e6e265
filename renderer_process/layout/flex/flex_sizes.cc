// https://drafts.csswg.org/css-flexbox-1/#intrinsic-sizes
#include <algorithm>

#include "renderer_process/layout/box_sizer.h"
#include "renderer_process/layout/flex/flex_container.h"
#include "renderer_process/layout/flex/flex_layout.h"
#include "renderer_process/layout/intrinsic_sizes.h"

namespace bulkhead::layout {
namespace {

// As in Chromium, an item that cannot flex from a definite basis to the size of its content stays at that basis.
MinMax RowContribution(const FlexContainer& flex, Box& child, MinMax sizes) {
  const css::ComputedStyle& style = child.Style();
  if (!style.flex_basis.IsFixed() || (style.flex_grow > 0 && style.flex_shrink > 0)) return sizes;
  const FlexItem item = flex.MakeItem(child);
  const auto reached = [&](LayoutUnit outer) {
    const LayoutUnit change = outer - item.margins - item.base_size;
    const bool is_stuck = (change > 0 && style.flex_grow == 0) || (change < 0 && style.flex_shrink == 0);
    return is_stuck ? item.HypotheticalSize() + item.margins : outer;
  };
  return {reached(sizes.min), reached(sizes.max)};
}

// The columns stand side by side, each as wide as its widest item.
LayoutUnit WidthOfWrappedColumns(Box& container, const FlexContainer& flex, const ConstraintSpace& measuring) {
  const ConstraintSpace own = MeasuringSpace(container);
  BoxSizer sizer(container, own, ResolveEdges(container, own));
  std::vector<FlexItem> items = flex.CollectItems();
  const LayoutUnit room =
      measuring.percent_block_size.value_or(sizer.Limits(kBlockAxis).max - sizer.Insets(kBlockAxis));
  LayoutUnit width = -flex.Gap(kInlineAxis);
  for (const std::span<FlexItem> line : flex.BreakIntoLines(items, room)) {
    LayoutUnit widest = 0;
    for (const FlexItem& item : line) widest = std::max(widest, Contribution(*item.box, measuring).max);
    width += widest + flex.Gap(kInlineAxis);
  }
  return width;
}

}  // namespace

MinMax FlexContentSizes(Box& container, const ConstraintSpace& measuring) {
  const FlexContainer flex(container, measuring);
  MinMax sum;
  MinMax largest;
  LayoutUnit gap = 0;
  for (Box& child : ChildrenOf(container)) {
    if (!FlexContainer::IsItem(child)) continue;
    const MinMax sizes = Contribution(child, flex.IsRow() ? flex.SpaceFor(child) : measuring);
    largest.Encompass(sizes);
    if (!flex.IsRow()) continue;
    const MinMax flexed = RowContribution(flex, child, sizes);
    sum = {sum.min + gap + flexed.min, sum.max + gap + flexed.max};
    gap = flex.Gap(kInlineAxis);
  }
  if (!flex.IsRow()) {
    if (!flex.IsSingleLine()) largest.max = std::max(largest.max, WidthOfWrappedColumns(container, flex, measuring));
    return largest;
  }
  const LayoutUnit min = flex.IsSingleLine() ? sum.min.NonNegative() : largest.min;
  return {min, std::max(min, sum.max)};
}

}  // namespace bulkhead::layout
