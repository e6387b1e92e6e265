#include "renderer_process/layout/flex/flex_container.h"

#include <algorithm>
#include <utility>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/box_sizer.h"
#include "renderer_process/layout/intrinsic_sizes.h"
#include "renderer_process/layout/table/table_layout.h"

namespace bulkhead::layout {
namespace {

std::optional<LayoutUnit>& FixedSizeOf(ConstraintSpace& space, Axis axis) {
  return axis == kInlineAxis ? space.fixed_inline_size : space.fixed_block_size;
}

// https://drafts.csswg.org/css-flexbox-1/#min-size-auto
LayoutUnit AutomaticMinimum(BoxSizer& sizer, Axis main) {
  const Box& box = sizer.GetBox();
  const css::Length& size = sizer.Style(main).Size();
  const bool is_widget = box.IsField() || box.IsDrawnWidget();
  // https://drafts.csswg.org/css-sizing-3/#min-content-zero
  const bool compresses = is_widget && size.HasPercent() && main == sizer.LineAxis();
  const std::optional<LayoutUnit> specified = sizer.Resolve(main, compresses ? css::Length::Px(size.Resolve(0)) : size);
  LayoutUnit content = sizer.Content(main).min;
  if (sizer.HasRatio()) content = std::max(content, sizer.Intrinsic(main).min);
  return std::min(content, specified.value_or(content));
}

}  // namespace

FlexAxes::FlexAxes(const Box& container)
    : main(container.Style().flex_direction <= css::FlexDirection::kRowReverse ? kInlineAxis : kBlockAxis),
      cross(OtherAxis(main)),
      main_is_reversed(container.Style().flex_direction == css::FlexDirection::kRowReverse ||
                       container.Style().flex_direction == css::FlexDirection::kColumnReverse),
      cross_is_reversed(container.Style().flex_wrap == css::FlexWrap::kWrapReverse),
      main_is_flipped(main_is_reversed != RunsBackwards(container, main)),
      cross_is_flipped(cross_is_reversed != RunsBackwards(container, cross)) {}

FlexContainer::FlexContainer(Box& box, ConstraintSpace child_space)
    : FlexAxes(box), box_(box), child_space_(std::move(child_space)) {
  child_space_.shrink_to_fit = true;
}

std::optional<LayoutUnit> FlexContainer::DefiniteSize(Axis axis) const {
  if (axis == kBlockAxis) return child_space_.percent_block_size;
  return child_space_.is_measuring ? std::nullopt : std::optional(child_space_.percent_inline_size);
}

LayoutUnit FlexContainer::Gap(Axis axis) const {
  return Resolve(axis == kInlineAxis ? box_.Style().column_gap : box_.Style().row_gap, DefiniteSize(axis).value_or(0));
}

bool FlexContainer::Stretches(const Box& child) const {
  const AxisStyle style = StyleOf(child, cross);
  return style.Size().IsAuto() && style.AutoMargins() == 0 && !IsPositional(SelfAlignmentOf(child, box_, cross));
}

ConstraintSpace FlexContainer::SpaceFor(Box& child) const {
  ConstraintSpace space = child_space_;
  // Left out where it is not needed, so that nested containers find their items' layouts cached.
  if (!child.UsesContainerHeight(space.writing_mode) && !child.InQuirksMode()) space.percent_block_size.reset();
  if (const std::optional<LayoutUnit> room = DefiniteSize(cross); room && IsSingleLine() && Stretches(child)) {
    FixedSizeOf(space, cross) = BoxSizer(child, space).Stretched(cross, *room);
  } else if (space.is_measuring && !IsRow() && !IsSingleLine() && !child.IsOrthogonalTo(space.writing_mode)) {
    // https://drafts.csswg.org/css-flexbox-1/#intrinsic-cross-sizes
    space.fixed_inline_size = Contribution(child, space).max - ResolveEdges(child, space).margin.Horizontal();
  }
  return space;
}

// https://drafts.csswg.org/css-flexbox-1/#definite-sizes
ConstraintSpace FlexContainer::FlexedSpace(const FlexItem& item, std::optional<LayoutUnit> line_size) const {
  ConstraintSpace space = SpaceFor(*item.box);
  FixedSizeOf(space, main) = item.size;
  space.block_size_is_indefinite =
      !IsRow() && !DefiniteSize(main) && !item.has_definite_basis && !item.box->IsOrthogonalTo(space.writing_mode);
  if (line_size && !FixedSizeOf(space, cross))
    FixedSizeOf(space, cross) = BoxSizer(*item.box, space).Stretched(cross, *line_size);
  return space;
}

// https://drafts.csswg.org/css-flexbox-1/#algo-main-item
FlexItem FlexContainer::MakeItem(Box& child) const {
  ConstraintSpace space = SpaceFor(child);
  // Content that is measured across its lines must not depend on the size that it is about to decide.
  const bool is_across_lines = IsRow() == child.IsOrthogonalTo(space.writing_mode);
  space.block_size_is_indefinite = is_across_lines;
  BoxSizer sizer(child, space);
  const AxisStyle style = sizer.Style(main);
  FlexItem item{.box = &child,
                .alignment = SelfAlignmentOf(child, box_, cross),
                .stretches = Stretches(child),
                .margins = sizer.Margins(main),
                .insets = sizer.Insets(main),
                .limits = sizer.Limits(main)};

  const css::Length& basis = child.Style().flex_basis.IsAuto() ? style.Size() : child.Style().flex_basis;
  std::optional<LayoutUnit> base;
  if (!basis.HasPercent()) {
    base = sizer.Resolve(main, basis);
  } else if (const std::optional<LayoutUnit> room = DefiniteSize(main)) {
    base = sizer.Resolve(main, css::Length::Px(basis.Resolve(room->ToFloat())));
  }
  const bool is_table = child.Kind() == BoxKind::kTable;
  if (base && is_table && is_across_lines && !basis.IsIntrinsic()) *base += CaptionsHeight(child, sizer.UsedWidth());
  item.has_definite_basis = (base && !basis.IsIntrinsic()) || (is_across_lines && sizer.HasRatio());
  item.base_size = base ? *base : sizer.Content(main).max;

  if (style.Min().IsAuto() && !child.Style().IsScrollContainer())
    item.limits.min = std::max(item.insets, std::min(AutomaticMinimum(sizer, main), item.limits.max));
  if (is_table) item.limits.min = std::max(item.limits.min, sizer.Intrinsic(main).min);
  return item;
}

std::vector<FlexItem> FlexContainer::CollectItems() const {
  std::vector<FlexItem> items;
  for (Box& child : ChildrenOf(box_)) {
    if (IsItem(child)) items.push_back(MakeItem(child));
  }
  const auto order = [](const FlexItem& item) { return item.box->Style().order; };
  if (!std::ranges::is_sorted(items, {}, order)) std::ranges::stable_sort(items, {}, order);
  return items;
}

std::vector<std::span<FlexItem>> FlexContainer::BreakIntoLines(std::span<FlexItem> items, LayoutUnit room) const {
  std::vector<std::span<FlexItem>> lines;
  const LayoutUnit gap = Gap(main);
  LayoutUnit used = 0;
  for (FlexItem& item : items) {
    const LayoutUnit outer = item.HypotheticalSize() + item.margins;
    used += gap + outer;
    if (lines.empty() || (used > room && !IsSingleLine())) {
      lines.emplace_back(&item, 1);
      used = outer;
    } else {
      lines.back() = {lines.back().data(), &item + 1};
    }
  }
  return lines;
}

}  // namespace bulkhead::layout
