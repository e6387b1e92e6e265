#pragma once

#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/grid/grid_placement.h"
#include "renderer_process/layout/grid/track_sizing.h"

namespace bulkhead::layout {

// A container's items and tracks, on their way to sizes. Columns are sized first, since heights depend on widths.
// https://drafts.csswg.org/css-grid-2/#layout-algorithm
class Grid {
 public:
  // `space` and `edges` are the container's own. `width` and `height` are those of its content box, where known.
  Grid(Box& container, const ConstraintSpace& space, const BoxEdges& edges, std::optional<LayoutUnit> width,
       std::optional<LayoutUnit> height);

  // Sizes and places one axis's tracks in a content box of that size, and returns the room that they take.
  LayoutUnit Size(GridAxis axis, std::optional<LayoutUnit> size, bool wants_min_content = false);
  bool HasPercentRows() const;

  std::span<const GridItem> Items() const { return placement_.items; }
  std::span<const GridTrack> Tracks(GridAxis axis) const { return tracks_[axis]; }
  // From the start of the content box.
  MinMax AreaOf(const GridItem& item, GridAxis axis) const;
  // The same for an absolute child. A side without a line in the grid is that of `padding_box`.
  MinMax AreaOfPositioned(const Box& child, GridAxis axis, MinMax padding_box) const;
  css::Alignment AlignmentOf(const Box& item, GridAxis axis) const;
  // For an item whose columns are sized, and with `has_rows` its rows too.
  ConstraintSpace SpaceFor(const GridItem& item, bool has_rows) const;

 private:
  // Where a subgrid's items fall among the tracks that are being sized, and what its edges add to the outer ones.
  struct Nesting {
    std::span<const GridTrack> tracks;
    LayoutUnit gap;
    int first_track = 0;
    LayoutUnit before = 0;
    LayoutUnit after = 0;
  };

  bool IsSubgrid(GridAxis axis) const { return !inherited_[axis].empty(); }
  bool Stretches(const Box& item, GridAxis axis) const;
  void InheritTracks(GridAxis axis);
  void PlaceTracks(GridAxis axis, const TrackSpace& space);
  void AlignBaselines();
  void CollectContributions(GridAxis axis, const Nesting& nesting, std::vector<TrackContribution>& out);
  void CollectFromSubgrid(const GridItem& item, GridAxis axis, Nesting nesting, std::vector<TrackContribution>& out);
  TrackContribution ContributionOf(const GridItem& item, GridAxis axis, std::span<const GridTrack> spanned,
                                   LayoutUnit gap) const;
  css::SharedList<LayoutUnit> TrackEdgesFor(const GridItem& item, GridAxis axis, bool is_sized) const;

  const css::ComputedStyle& style_;
  const bool is_rtl_;
  const Edges outer_edges_;  // Margin, border and padding.
  const std::array<css::SharedList<LayoutUnit>, 2> inherited_;
  const std::array<ExplicitTracks, 2> explicit_;
  GridPlacement placement_;
  std::array<std::vector<GridTrack>, 2> tracks_;
};

}  // namespace bulkhead::layout
