#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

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
  LayoutUnit Size(Axis axis, std::optional<LayoutUnit> size, bool wants_min_content = false);
  // Whether the rows come out differently once the container's height is known, even if they have decided it.
  bool RowsDependOnHeight() const;
  // Whether the columns come out differently once the rows are sized.
  bool ColumnsDependOnRows() const;

  const Box& Container() const { return container_; }
  std::span<const GridItem> Items() const { return placement_.items; }
  std::span<const GridTrack> Tracks(Axis axis) const { return tracks_[axis]; }
  css::UsedTracks UsedTracks(Axis axis) const;
  // From the start of the content box.
  MinMax AreaOf(const GridItem& item, Axis axis) const;
  // The same for an absolute box. A side without a line in the grid is that of `padding_box`.
  MinMax AreaOfPositioned(const Box& box, Axis axis, MinMax padding_box) const;
  // The space that the tracks give an item, leaving out those of the axis that it is being `measured` for.
  ConstraintSpace SpaceFor(const GridItem& item, std::optional<Axis> measured = {}) const;
  bool IsSubgridAlong(const Box& item, Axis axis) const;

 private:
  // Where a subgrid's items fall among the tracks that are being sized, and what its edges add to the outer ones.
  struct Nesting {
    std::span<const GridTrack> tracks;
    LayoutUnit gap;
    int first_track = 0;
    bool is_reversed = false;
    // These are in the subgrid's own direction.
    LayoutUnit before = 0;
    LayoutUnit after = 0;
    LayoutUnit at_gaps = 0;
  };

  // grid.cc
  const css::Length& GapOf(Axis axis) const { return axis == kRowAxis ? style_.row_gap : style_.column_gap; }
  void ResetTracks(Axis axis, std::optional<LayoutUnit> size);
  void PlaceTracks(Axis axis, const TrackSpace& space);
  std::optional<LayoutUnit> KnownSizeOfArea(const GridItem& item, Axis axis) const;
  bool Stretches(const Box& item, Axis axis) const;
  void CollectContributions(Axis axis, const Nesting& nesting, std::vector<TrackContribution>& out);
  TrackContribution ContributionOf(const GridItem& item, Axis axis, std::span<const GridTrack> spanned, LayoutUnit gap,
                                   LayoutUnit extra) const;

  // subgrid.cc
  const InheritedTracks& Inherited(Axis axis) const;
  bool IsSubgrid(Axis axis) const { return !Inherited(axis).tracks.empty(); }
  bool RunsAgainst(const Box& subgrid, Axis axis) const;
  MinMax OuterEdgesAlong(Axis axis) const;
  void InheritTracks(Axis axis);
  InheritedTracks TracksFor(const GridItem& item, Axis axis, bool is_sized) const;
  void CollectFromSubgrid(const GridItem& item, Axis axis, Nesting nesting, std::vector<TrackContribution>& out);

  const Box& container_;
  const css::ComputedStyle& style_;
  const Edges outer_edges_;  // Margin, border and padding.
  const css::SharedList<InheritedTracks> inherited_;
  const std::array<ExplicitTracks, 2> explicit_;
  GridPlacement placement_;
  std::array<std::vector<GridTrack>, 2> tracks_;
  std::array<bool, 2> is_sized_ = {};
  LayoutUnit row_gap_;
};

}  // namespace bulkhead::layout
