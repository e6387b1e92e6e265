#include "renderer_process/layout/intrinsic_sizes.h"

#include <algorithm>
#include <memory>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/box_sizer.h"
#include "renderer_process/layout/columns/column_layout.h"
#include "renderer_process/layout/control_sizes.h"
#include "renderer_process/layout/flex/flex_container.h"
#include "renderer_process/layout/flex/flex_layout.h"
#include "renderer_process/layout/grid/grid_layout.h"
#include "renderer_process/layout/inline/inline_sizes.h"
#include "renderer_process/layout/layout_box.h"
#include "renderer_process/layout/replaced_layout.h"
#include "renderer_process/layout/table/table_layout.h"

namespace bulkhead::layout {
namespace {

// Each box that passes a height on may be measured twice, and that multiplies. So a height reaches only this deep.
constexpr uint8_t kMaxHeightDependence = 6;
constexpr uint8_t kIndependent = kMaxHeightDependence + 1;

uint8_t HeightDependenceOf(Box& box);

// Through how many levels the height of an item's room reaches something that turns it into a width.
uint8_t DependenceOfItem(Box& item, css::WritingMode mode, bool is_stretched) {
  if (item.IsOrthogonalTo(mode)) return 1;
  if (item.IsOutOfFlow() || !(is_stretched || item.UsesContainerHeight(mode))) return kIndependent;
  if (AxisStyle(item.Style(), mode, kInlineAxis).Size().IsFixed()) return kIndependent;
  const bool has_ratio =
      item.Style().aspect_ratio.width > 0 || (item.Kind() == BoxKind::kReplaced && item.Replaced().ratio > 0);
  if (has_ratio) return 1;
  return std::min<uint8_t>(HeightDependenceOf(item) + 1, kIndependent);
}

uint8_t HeightDependenceOf(Box& box) {
  if (box.Kind() > BoxKind::kGrid) return kIndependent;
  if (box.cache.height_dependence) return *box.cache.height_dependence;
  const css::ComputedStyle& style = box.Style();
  const bool is_row = box.Kind() == BoxKind::kFlex && FlexAxes(box).main == kInlineAxis;
  const bool breaks_by_height = box.Kind() == BoxKind::kGrid ? style.grid_template_rows.repeat_length > 0
                                                             : box.Kind() == BoxKind::kFlex && !is_row &&
                                                                   style.flex_wrap != css::FlexWrap::kNowrap;
  uint8_t least = breaks_by_height ? 0 : kIndependent;
  for (Box* child = box.FirstChild(); child && least > 1;) {
    if (child->LivesOnLines()) {
      child = child->Next(&box);
      continue;
    }
    const bool may_stretch =
        is_row ||
        (box.Kind() == BoxKind::kGrid &&
         (child->Kind() != BoxKind::kReplaced || SelfAlignmentOf(*child, box, kBlockAxis) == css::Alignment::kStretch));
    const bool is_stretched = may_stretch && !IsPositional(SelfAlignmentOf(*child, box, kBlockAxis));
    least = std::min(least, DependenceOfItem(*child, box.GetWritingMode(), is_stretched));
    child = child->NextSkippingChildren(&box);
  }
  return *(box.cache.height_dependence = least);
}

MinMax MeasureContent(Box& box, std::optional<LayoutUnit> height) {
  if (box.Kind() == BoxKind::kTable) return TableContentSizes(box, TableMeasure::kForAncestor);
  const Edges edges = ResolveEdges(box, 0).Insets();
  const LayoutUnit insets = edges.Horizontal();
  if (const std::optional<LayoutUnit> width = ControlContentWidth(box)) return MinMax{*width, *width} + insets;
  if (box.HasContainment() && box.Style().UsedContainment().inline_size)
    return MinMax() + (box.StyleAlong(kInlineAxis).ContainedSize() + insets);

  const ConstraintSpace space =
      MeasuringSpace(box, height.transform([&](LayoutUnit outer) { return (outer - edges.Vertical()).NonNegative(); }));
  if (box.IsFlexOrGrid()) {
    MinMax sizes =
        box.Kind() == BoxKind::kFlex ? FlexContentSizes(box, space) : GridContentSizes(box, space.percent_block_size);
    if (box.Role() != BoxRole::kFieldset) return sizes + insets;
    for (Box& child : ChildrenOf(box)) {
      if (child.Role() == BoxRole::kLegend) sizes.Encompass(Contribution(child, space));
    }
    return sizes + insets;
  }
  const MinMax sizes = FlowContentSizes(box, space);
  return (box.HasColumns() ? ColumnContentSizes(box.Style(), sizes) : sizes) +
         (insets + DropDownInsets(box).Horizontal());
}

}  // namespace

bool ItemFollowsHeight(Box& item, css::WritingMode container_mode, bool is_stretched) {
  return DependenceOfItem(item, container_mode, is_stretched) < kIndependent;
}

MinMax ContentSizes(Box& box, std::optional<LayoutUnit> height) {
  LayoutCache& cache = box.cache;
  if (height && HeightDependenceOf(box) < kIndependent) {
    if (!cache.sizes_at_height || cache.sizes_at_height->height != *height)
      cache.sizes_at_height = std::make_unique<SizesAtHeight>(*height, MeasureContent(box, height));
    return cache.sizes_at_height->sizes;
  }
  if (!cache.content_sizes) cache.content_sizes = MeasureContent(box, std::nullopt);
  return *cache.content_sizes;
}

MinMax Contribution(Box& box, const ConstraintSpace& measuring) {
  BoxSizer sizer(box, measuring);
  const LayoutUnit margins = sizer.Margins(kInlineAxis);
  if (sizer.LineAxis() != kInlineAxis) return MinMax() + (LayoutBox(box, measuring)->width + margins);
  const bool is_replaced = box.Kind() == BoxKind::kReplaced;
  MinMax sizes = is_replaced ? MinMax() + UsedReplacedSize(sizer).x : sizer.LineSizes();
  // https://drafts.csswg.org/css-sizing-3/#min-content-zero
  const AxisStyle style = sizer.Style(kInlineAxis);
  if ((is_replaced || box.IsField()) && (style.Size().HasPercent() || style.Max().HasPercent()))
    sizes.min = std::min(sizes.min, sizer.Limits(kInlineAxis).min);
  return sizes + margins;
}

}  // namespace bulkhead::layout
