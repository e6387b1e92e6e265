#include "renderer_process/layout/intrinsic_sizes.h"

#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/columns/column_layout.h"
#include "renderer_process/layout/control_sizes.h"
#include "renderer_process/layout/flex/flex_layout.h"
#include "renderer_process/layout/grid/grid_layout.h"
#include "renderer_process/layout/inline/inline_sizes.h"
#include "renderer_process/layout/replaced_layout.h"
#include "renderer_process/layout/table/table_layout.h"

namespace bulkhead::layout {
namespace {

MinMax MeasureContent(Box& box) {
  if (box.Kind() == BoxKind::kTable) return TableContentSizes(box, TableMeasure::kForAncestor);
  const BoxEdges edges = ResolveEdges(box, 0);
  if (box.Kind() == BoxKind::kReplaced) {
    const LayoutUnit width = NaturalWidth(box, edges);
    return {width, width};
  }
  const LayoutUnit insets = edges.Insets().Horizontal();
  if (const std::optional<LayoutUnit> width = ControlContentWidth(box)) return MinMax{*width, *width} + insets;
  if (box.HasContainment() && box.Style().UsedContainment().inline_size) {
    return MinMax() + (LayoutUnit::From(box.Style().contain_intrinsic_width.value_or(0)) + insets);
  }
  if (box.IsFlexOrGrid()) {
    MinMax sizes = box.Kind() == BoxKind::kFlex ? FlexContentSizes(box) : GridContentSizes(box);
    if (box.Role() != BoxRole::kFieldset) return sizes + insets;
    for (Box& child : ChildrenOf(box)) {
      if (child.Role() == BoxRole::kLegend) sizes.Encompass(Contribution(child));
    }
    return sizes + insets;
  }
  return (box.HasColumns() ? ColumnContentSizes(box.Style(), FlowContentSizes(box)) : FlowContentSizes(box)) +
         (insets + DropDownInsets(box).Horizontal());
}

}  // namespace

MinMax ContentSizes(Box& box) {
  // That of a replaced box is quick to find, and may depend on its parent.
  if (box.Kind() == BoxKind::kReplaced) return MeasureContent(box);
  if (!box.cache.content_sizes) box.cache.content_sizes = MeasureContent(box);
  return *box.cache.content_sizes;
}

MinMax Contribution(Box& box) {
  const css::ComputedStyle& style = box.Style();
  const BoxEdges edges = ResolveEdges(box, 0);

  // A percentage refers to the very size that is being worked out, so it counts as the initial value.
  // https://drafts.csswg.org/css-sizing-3/#cyclic-percentage-contribution
  const auto resolve = [&](const css::Length& length) -> std::optional<LayoutUnit> {
    using Type = css::Length::Type;
    if (length.type != Type::kFixed && length.type != Type::kMinContent && length.type != Type::kMaxContent) return {};
    return ResolveWidth(box, length, {}, edges);
  };
  std::optional<LayoutUnit> width = resolve(style.width);
  const bool follows_height = style.aspect_ratio.width > 0 && style.aspect_ratio.height > 0 && style.height.IsFixed();
  if (follows_height && style.width.IsAuto() && box.Kind() != BoxKind::kReplaced) width = UsedWidth(box, {}, edges);
  MinMax sizes = width ? MinMax{*width, *width} : ContentSizes(box);
  const bool compressible = box.Kind() == BoxKind::kReplaced || (box.IsControl() && box.Role() != BoxRole::kButton);
  if (compressible && (style.width.HasPercent() || style.max_width.HasPercent())) {
    sizes.min = edges.Insets().Horizontal();
  }

  MinMax limits{resolve(style.min_width).value_or(0), resolve(style.max_width).value_or(LayoutUnit::Max())};
  if (box.Kind() == BoxKind::kTable) limits.min = std::max(limits.min, ContentSizes(box).min);
  return MinMax{limits.Clamp(sizes.min), limits.Clamp(sizes.max)} + edges.margin.Horizontal();
}

}  // namespace bulkhead::layout
