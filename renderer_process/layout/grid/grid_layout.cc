#include "renderer_process/layout/grid/grid_layout.h"

#include "renderer_process/layout/content_distribution.h"
#include "renderer_process/layout/fragment_builder.h"
#include "renderer_process/layout/grid/grid.h"
#include "renderer_process/layout/layout_box.h"
#include "renderer_process/layout/legend_layout.h"

namespace bulkhead::layout {
namespace {

// How far an item's margin box is from the start of its area. https://drafts.csswg.org/css-grid-2/#alignment
LayoutUnit OffsetInArea(css::Alignment alignment, LayoutUnit free, const css::Length& start_margin,
                        const css::Length& end_margin) {
  if (start_margin.IsAuto()) return end_margin.IsAuto() ? free.NonNegative() / 2 : free.NonNegative();
  return end_margin.IsAuto() ? 0 : Spacing::Of(alignment, free, 1, /*is_reversed=*/false).before;
}

// Most items are as tall as they were when they were measured, or are only made taller.
FragmentPtr LayoutInArea(const Grid& grid, const GridItem& item) {
  const ConstraintSpace space = grid.SpaceFor(item, /*has_rows=*/true);
  ConstraintSpace measuring = space;
  measuring.fixed_block_size.reset();
  for (const FragmentPtr& cached : item.box->cache.fragments) {
    if (cached && cached->space == measuring && cached->height == space.fixed_block_size && !cached->depends_on_height)
      return cached;
  }
  return LayoutBox(*item.box, space);
}

void PlaceInGrid(FragmentBuilder& builder, const Grid& grid) {
  const LayoutRect content = builder->ContentBox();
  const bool is_rtl = builder.GetBox().IsRtl();
  // The baseline is that of the first item in the first row, and one that is aligned by its baseline comes first.
  std::optional<std::tuple<int, bool, int>> baseline_rank;
  builder->children.reserve(grid.Items().size());
  for (const GridItem& item : grid.Items()) {
    FragmentPtr fragment = LayoutInArea(grid, item);
    const MinMax columns = grid.AreaOf(item, kColumnAxis);
    const MinMax rows = grid.AreaOf(item, kRowAxis);
    const css::Sides<css::Length>& margin = item.box->Style().margin;
    const css::Alignment down = grid.AlignmentOf(*item.box, kRowAxis);
    const LayoutUnit along =
        columns.min + OffsetInArea(grid.AlignmentOf(*item.box, kColumnAxis),
                                   columns.max - columns.min - fragment->MarginBoxWidth(),
                                   is_rtl ? margin.right : margin.left, is_rtl ? margin.left : margin.right);
    const Offset offset = {
        (is_rtl ? content.Right() - along - fragment->MarginBoxWidth() : content.x + along) + fragment->margin.left,
        content.y + rows.min + item.baseline_shift + fragment->margin.top +
            OffsetInArea(down, rows.max - rows.min - fragment->MarginBoxHeight(), margin.top, margin.bottom)};

    const std::tuple rank(item.area[kRowAxis].start, down != css::Alignment::kBaseline, item.area[kColumnAxis].start);
    if (!baseline_rank || rank < *baseline_rank) {
      baseline_rank = rank;
      builder->first_baseline = builder->last_baseline = offset.y + fragment->first_baseline.value_or(fragment->height);
    }
    builder.AddChild(std::move(fragment), offset);
  }
}

// Its static position is where it would be as the only item. https://drafts.csswg.org/css-grid-2/#static-position
void AddPositionedChild(FragmentBuilder& builder, const Grid& grid, Box& child) {
  const auto halves = [&](GridAxis axis) {
    return Spacing::Of(grid.AlignmentOf(child, axis), 2, 1, false).before.Round();
  };
  const int x = builder.GetBox().IsRtl() ? 2 - halves(kColumnAxis) : halves(kColumnAxis);
  const int y = halves(kRowAxis);
  const LayoutRect content = builder->ContentBox();
  LayoutRect area = content;
  const bool has_area = builder.GetBox().CanContain(child) && child.Style().grid_area != css::Sides<css::GridLine>();
  if (has_area) {
    const Edges& padding = builder->padding;
    const bool is_rtl = builder.GetBox().IsRtl();
    const MinMax columns = grid.AreaOfPositioned(
        child, kColumnAxis,
        {-(is_rtl ? padding.right : padding.left), content.width + (is_rtl ? padding.left : padding.right)});
    const MinMax rows = grid.AreaOfPositioned(child, kRowAxis, {-padding.top, content.height + padding.bottom});
    area = {is_rtl ? content.Right() - columns.max : content.x + columns.min, content.y + rows.min,
            columns.max - columns.min, rows.max - rows.min};
  }
  builder.AddOutOfFlow(child, {area.x + area.width * x / 2, area.y + area.height * y / 2}, x, y);
  if (has_area) builder->out_of_flow.back().grid_area = area;
}

css::SharedList<LayoutUnit> SizesOfTracks(std::span<const GridTrack> tracks) {
  std::vector<LayoutUnit> sizes;
  sizes.reserve(tracks.size());
  for (const GridTrack& track : tracks) sizes.push_back(track.end - track.start);
  return css::SharedList<LayoutUnit>(std::move(sizes));
}

}  // namespace

FragmentPtr LayoutGrid(Box& container, const ConstraintSpace& space) {
  FragmentBuilder builder(container, space);
  builder.ResolveSize();
  builder->padding.top += PlaceLegend(builder);
  const Edges insets = builder.GetEdges().Insets();
  const LayoutUnit width = (builder->width - insets.Horizontal()).NonNegative();
  const std::optional<LayoutUnit> known_height =
      builder.KnownHeight().transform([&](LayoutUnit height) { return (height - insets.Vertical()).NonNegative(); });

  Grid grid(container, space, builder.GetEdges(), width, known_height);
  grid.Size(kColumnAxis, width);
  const LayoutUnit rows = grid.Size(kRowAxis, std::nullopt);
  builder.ResolveHeight(rows + insets.Vertical());
  // The rows are sized again if the height is not the one that they asked for.
  const LayoutUnit height = builder->ContentBox().height;
  if (height != rows || known_height || grid.HasPercentRows()) grid.Size(kRowAxis, height);

  PlaceInGrid(builder, grid);
  for (Box& child : ChildrenOf(container)) {
    if (child.IsOutOfFlow()) AddPositionedChild(builder, grid, child);
  }
  builder->track_sizes = {SizesOfTracks(grid.Tracks(kColumnAxis)), SizesOfTracks(grid.Tracks(kRowAxis))};
  return builder.Finish();
}

MinMax GridContentSizes(Box& container) {
  Grid grid(container, {}, ResolveEdges(container, 0), std::nullopt, std::nullopt);
  return {grid.Size(kColumnAxis, std::nullopt, /*wants_min_content=*/true), grid.Size(kColumnAxis, std::nullopt)};
}

}  // namespace bulkhead::layout
