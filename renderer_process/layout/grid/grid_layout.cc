#include "renderer_process/layout/grid/grid_layout.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>
#include <vector>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/fragment_builder.h"
#include "renderer_process/layout/grid/grid.h"
#include "renderer_process/layout/grid/grid_baselines.h"
#include "renderer_process/layout/intrinsic_sizes.h"
#include "renderer_process/layout/layout_box.h"
#include "renderer_process/layout/legend_layout.h"

namespace bulkhead::layout {
namespace {

// Most items are as tall as they were when they were measured, or are only made taller.
FragmentPtr LayoutInArea(const Grid& grid, const GridItem& item) {
  const ConstraintSpace space = grid.SpaceFor(item);
  ConstraintSpace measuring = space;
  measuring.fixed_block_size.reset();
  for (const FragmentPtr& cached : item.box->cache.fragments) {
    if (cached && cached->space == measuring && cached->height == space.fixed_block_size && !cached->depends_on_height)
      return cached;
  }
  return LayoutBox(*item.box, space);
}

// Puts the items of a grid whose tracks are sized into its fragment.
class GridPlacer {
 public:
  GridPlacer(FragmentBuilder& builder, const Grid& grid)
      : builder_(builder),
        container_(builder.GetBox()),
        grid_(grid),
        content_(builder->ContentBox()),
        baselines_{GridBaselines(grid, kColumnAxis), GridBaselines(grid, kRowAxis)} {}

  void PlaceItems() {
    std::vector<FragmentPtr> fragments;
    fragments.reserve(grid_.Items().size());
    for (const GridItem& item : grid_.Items()) {
      const Fragment& fragment = *fragments.emplace_back(LayoutInArea(grid_, item));
      for (GridBaselines& shared : baselines_) {
        if (shared.TakesPart(item)) shared.Add(item, fragment);
      }
    }
    builder_->children.reserve(fragments.size());
    for (size_t index = 0; index < fragments.size(); ++index)
      PlaceItem(grid_.Items()[index], std::move(fragments[index]));
    builder_->line_baseline = builder_->first_baseline;
  }

  // An absolute child's static position is where it would be as the only item of its area.
  // https://drafts.csswg.org/css-grid-2/#abspos
  void PlacePositionedBoxes() {
    for (Box& child : ChildrenOf(container_)) {
      if (!child.IsOutOfFlow()) continue;
      builder_.AddOutOfFlow(child, container_.CanContain(child) ? AreaOfPositioned(child) : content_,
                            {AnchorOf(SelfAlignmentOf(child, container_, kColumnAxis), container_.IsRtl()),
                             AnchorOf(SelfAlignmentOf(child, container_, kRowAxis), /*is_flipped=*/false)});
    }
    for (PendingOutOfFlow& pending : builder_->out_of_flow) {
      if (container_.CanContain(*pending.box)) pending.grid_area = AreaOfPositioned(*pending.box);
    }
  }

  LayoutRect BoundsOfTracks() const {
    const auto extent = [&](Axis axis) {
      const std::span<const GridTrack> tracks = grid_.Tracks(axis);
      return tracks.empty() ? MinMax() : MinMax{tracks.front().start, tracks.back().end};
    };
    return RectOf(extent(kColumnAxis), extent(kRowAxis));
  }

 private:
  LayoutRect RectOf(MinMax columns, MinMax rows) const {
    return {container_.IsRtl() ? content_.Right() - columns.max : content_.x + columns.min, content_.y + rows.min,
            columns.max - columns.min, rows.max - rows.min};
  }

  LayoutRect AreaOfPositioned(const Box& box) const {
    const auto along = [&](Axis axis, LayoutUnit size) {
      const bool runs_backwards = RunsBackwards(container_, axis);
      return grid_.AreaOfPositioned(box, axis,
                                    {-css::OnSide(builder_->padding, SideOf(axis, runs_backwards)),
                                     size + css::OnSide(builder_->padding, SideOf(axis, !runs_backwards))});
    };
    return RectOf(along(kColumnAxis, content_.width), along(kRowAxis, content_.height));
  }

  // How far its margin box is from the low side of its area. https://drafts.csswg.org/css-grid-2/#alignment
  LayoutUnit OffsetInArea(const GridItem& item, const Fragment& fragment, Axis axis, LayoutUnit room) const {
    const LayoutUnit free = room - fragment.OuterSizeAlong(axis);
    const css::BoxAlignment alignment = SelfAlignmentOf(*item.box, container_, axis);
    const AxisStyle style(item.box->Style(), container_.GetWritingMode(), axis);
    if (alignment.IsBaseline() && style.AutoMargins() == 0) {
      const ItemBaseline baseline = baselines_[axis].BaselineOf(item, fragment);
      const LayoutUnit shift = baselines_[axis].TakesPart(item) ? baselines_[axis].ShiftOf(item, baseline) : 0;
      return baseline.is_high ? free - shift : shift;
    }
    const bool runs_backwards = RunsBackwards(container_, axis);
    const LayoutUnit offset = OffsetFromStart(alignment, free, style, runs_backwards);
    return runs_backwards ? free - offset : offset;
  }

  void PlaceItem(const GridItem& item, FragmentPtr fragment) {
    const LayoutRect area = RectOf(grid_.AreaOf(item, kColumnAxis), grid_.AreaOf(item, kRowAxis));
    const Offset corner = area.Origin() + Offset{OffsetInArea(item, *fragment, kColumnAxis, area.width),
                                                 OffsetInArea(item, *fragment, kRowAxis, area.height)};
    for (const bool is_last : {false, true}) OfferBaseline(item, *fragment, corner.y, is_last);
    builder_->depends_on_height |= fragment->depends_on_height;
    const Offset offset = corner + Offset{fragment->margin.left, fragment->margin.top};
    builder_.AddChild(std::move(fragment), offset);
  }

  // The container's first baseline is one that is shared in its first row, or else that of the first item there.
  // https://drafts.csswg.org/css-grid-2/#grid-baselines
  void OfferBaseline(const GridItem& item, const Fragment& fragment, LayoutUnit top, bool is_last) {
    const auto [columns, rows] = item.area;
    const GridBaselines& shared = baselines_[kRowAxis];
    std::optional<ItemBaseline> baseline;
    if (shared.TakesPart(item)) baseline = shared.BaselineOf(item, fragment);
    if (baseline && baseline->is_high != is_last && rows.Size() > 1) baseline.reset();
    const int kind = baseline ? baseline->is_high != is_last : 2;
    const Rank rank = is_last ? Rank(-rows.end, kind, -columns.end) : Rank(rows.start, kind, columns.start);
    std::optional<Rank>& best = ranks_[is_last];
    if (best && (is_last ? rank > *best : rank >= *best)) return;
    best = rank;
    (is_last ? builder_->last_baseline : builder_->first_baseline) =
        top + baseline.value_or(ItemBaseline::Of(fragment, container_, kRowAxis, is_last)).position;
  }

  using Rank = std::tuple<int, int, int>;

  FragmentBuilder& builder_;
  Box& container_;
  const Grid& grid_;
  const LayoutRect content_;
  std::array<GridBaselines, 2> baselines_;
  std::array<std::optional<Rank>, 2> ranks_;  // Of the items that have given the first baseline, and the last.
};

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
  if (height != rows || known_height || grid.RowsDependOnHeight()) grid.Size(kRowAxis, height);
  if (grid.ColumnsDependOnRows()) {
    grid.Size(kColumnAxis, width);
    grid.Size(kRowAxis, height);
  }

  GridPlacer placer(builder, grid);
  placer.PlaceItems();
  placer.PlacePositionedBoxes();
  builder->tracks = css::SharedList<css::UsedTracks>({grid.UsedTracks(kColumnAxis), grid.UsedTracks(kRowAxis)});
  return builder.Finish(placer.BoundsOfTracks());
}

MinMax GridContentSizes(Box& container, std::optional<LayoutUnit> height) {
  Grid grid(container, MeasuringSpace(container), ResolveEdges(container, 0), std::nullopt, height);
  const auto measure = [&] {
    return MinMax{grid.Size(kColumnAxis, std::nullopt, /*wants_min_content=*/true),
                  grid.Size(kColumnAxis, std::nullopt)};
  };
  const MinMax sizes = measure();
  if (!grid.ColumnsDependOnRows()) return sizes;
  grid.Size(kRowAxis, height);
  return measure();
}

}  // namespace bulkhead::layout
