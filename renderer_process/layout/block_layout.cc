#include "renderer_process/layout/block_layout.h"

#include <utility>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/block_flow.h"
#include "renderer_process/layout/columns/column_layout.h"
#include "renderer_process/layout/control_sizes.h"
#include "renderer_process/layout/inline/inline_layout.h"
#include "renderer_process/layout/layout_box.h"
#include "renderer_process/layout/legend_layout.h"

namespace bulkhead::layout {
namespace {

// An outside marker hangs before the item's first line, on its baseline. Returns the marker's bottom if there is no
// such line, as the item must then make room for it. https://drafts.csswg.org/css-lists-3/#list-style-position-outside
LayoutUnit PlaceMarker(BlockFlow& flow, FragmentPtr fragment, LayoutUnit content_top) {
  FragmentBuilder& builder = flow.Builder();

  const LayoutUnit ascent = fragment->first_baseline.value_or(fragment->height);
  const bool has_line = builder->first_baseline.has_value();
  const LayoutUnit top = has_line ? *builder->first_baseline - ascent : content_top;
  const LayoutUnit bottom = top + fragment->height;
  if (!flow.HasContent()) flow.AddLine(top, bottom, top + ascent);

  // Only floats from outside push it along with the line.
  const Band band =
      FloatContext(builder->space.floats.Items()).BandAt(top, fragment->height, flow.Left(), flow.Right());
  const Edges insets = builder->border + builder->padding;
  const LayoutUnit x = builder.GetBox().IsRtl() ? band.right + insets.right : band.left - insets.left - fragment->width;
  builder.AddChild(std::move(fragment), {x, top});
  return has_line ? 0 : bottom;
}

// Cells, some controls and `align-content` place content that is shorter than they are.
void AlignContent(FragmentBuilder& builder) {
  const Box& box = builder.GetBox();
  const LayoutUnit free = builder->height - builder->content_height;
  if (const css::BoxAlignment alignment = box.Style().align_content; alignment != css::Alignment::kNormal) {
    return builder.ShiftContent(
        Spacing::Of(alignment, alignment.overflow == css::OverflowAlignment::kUnsafe ? free : free.NonNegative(), 1)
            .before);
  }
  if (box.IsTableCell()) {
    switch (box.Style().vertical_align.keyword) {
      case css::VerticalAlignKeyword::kMiddle: return builder.ShiftContent(free.NonNegative() / 2);
      case css::VerticalAlignKeyword::kBottom: return builder.ShiftContent(free.NonNegative());
      default: return builder.ShiftContent(builder->space.baseline_shift);
    }
  }
  if (box.Role() == BoxRole::kTextField) builder.ShiftContent(free / 2);
  if (box.Role() == BoxRole::kButton || box.Role() == BoxRole::kDropDown) builder.ShiftContent(free.NonNegative() / 2);
}

// The baseline that an inline block has on its line. https://drafts.csswg.org/css2/#propdef-vertical-align
void SettleLineBaseline(FragmentBuilder& builder) {
  const Box& box = builder.GetBox();
  switch (box.Role()) {
    case BoxRole::kTextField:
    case BoxRole::kDropDown: return;
    case BoxRole::kButton:
      if (!builder->line_baseline) builder->line_baseline = builder->ContentBox().Bottom();
      return;
    default:
      if (box.IsScrollContainer()) builder->line_baseline.reset();
  }
}

// A cell or flex item that was measured is often only made taller afterwards, which moves no line break.
const Fragment* MeasuredFragment(const Box& box, const ConstraintSpace& space) {
  if (!space.fixed_block_size || box.IsControl() || box.IsScrollContainer() ||
      box.Style().align_content != css::Alignment::kNormal)
    return nullptr;
  for (const FragmentPtr& cached : box.cache.fragments) {
    if (cached && !cached->depends_on_height && !cached->space.fixed_block_size &&
        space.fixed_inline_size == cached->width && cached->space.percent_inline_size == space.percent_inline_size &&
        cached->space.edge_basis == space.edge_basis) {
      return &*cached;
    }
  }
  return nullptr;
}

}  // namespace

FragmentPtr LayoutBlock(Box& box, const ConstraintSpace& space) {
  if (const Fragment* measured = MeasuredFragment(box, space)) {
    const bool is_unchanged = space.fixed_block_size == measured->height && !box.IsTableCell() &&
                              space.percent_block_size == measured->space.percent_block_size;
    if (is_unchanged) return measured;
    FragmentBuilder builder(*measured, space);
    builder.ResolveHeight(measured->content_height);
    AlignContent(builder);
    return builder.Finish();
  }

  FragmentBuilder builder(box, space);
  builder.ResolveSize();
  Edges insets = builder->border + builder->padding + DropDownInsets(box);
  std::optional<ColumnSizes> columns;
  if (box.HasColumns()) {
    columns = ColumnSizes::Of(box.Style(), (builder->width - insets.Horizontal()).NonNegative());
    insets.right = builder->width - insets.left - columns->width;
  }
  const LayoutUnit top = insets.top + PlaceLegend(builder);

  BlockFlow flow(builder, insets, top);
  FragmentPtr marker;
  if (Box* first = box.FirstChild(); first && first->IsOutsideMarker()) {
    marker = flow.LayoutShrunk(*first);
    flow.ExpectMarker(marker->first_baseline.value_or(0));
  }
  if (box.HasInlineChildren()) {
    LayoutLines(flow);
  } else {
    if (box.placement.fragment) builder->children.reserve(box.placement.fragment->children.size());
    for (Box& child : ChildrenOf(box)) flow.Place(child);
  }
  LayoutUnit bottom = marker ? PlaceMarker(flow, std::move(marker), top) : top;
  bottom = std::max(bottom, flow.Finish());
  if (box.Style().ClampsLines()) bottom = builder->clamp_bottom.value_or(bottom);
  if (columns) bottom = CutIntoColumns(builder, *columns, top, bottom);
  if (const std::optional<LayoutUnit> height = ControlContentHeight(box)) bottom = top + *height;

  builder.ResolveHeight(bottom + insets.bottom);
  flow.ExportFloatsAndMargins();
  AlignContent(builder);
  SettleLineBaseline(builder);
  return builder.Finish();
}

}  // namespace bulkhead::layout
