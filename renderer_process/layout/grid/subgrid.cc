// How a grid shares its tracks with the grids inside it. https://drafts.csswg.org/css-grid-2/#subgrids
#include <algorithm>
#include <utility>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/box_sizer.h"
#include "renderer_process/layout/grid/grid.h"
#include "renderer_process/layout/turned_fragments.h"

namespace bulkhead::layout {

const InheritedTracks& Grid::Inherited(Axis axis) const {
  static const InheritedTracks none;
  return inherited_.empty() ? none : inherited_[axis];
}

bool Grid::IsSubgridAlong(const Box& item, Axis axis) const {
  if (item.Kind() != BoxKind::kGrid) return false;
  if (item.HasContainment() && (item.Style().UsedContainment().layout || item.Style().UsedContainment().paint))
    return false;
  const bool is_own_rows = (axis == kRowAxis) != item.IsOrthogonalTo(container_.GetWritingMode());
  return (is_own_rows ? item.Style().grid_template_rows : item.Style().grid_template_columns).is_subgrid;
}

// Whether a subgrid numbers the lines of this grid's axis from the other end.
bool Grid::RunsAgainst(const Box& subgrid, Axis axis) const {
  return !subgrid.StartsAt(
      css::PhysicalSide(container_.GetWritingMode(), SideOf(axis, RunsBackwards(container_, axis))));
}

// In the order of its lines.
MinMax Grid::OuterEdgesAlong(Axis axis) const {
  const bool runs_backwards = RunsBackwards(container_, axis);
  return {css::OnSide(outer_edges_, SideOf(axis, runs_backwards)),
          css::OnSide(outer_edges_, SideOf(axis, !runs_backwards))};
}

// A gap of its own is centred on its parent's. https://drafts.csswg.org/css-grid-2/#subgrid-gaps
void Grid::InheritTracks(Axis axis) {
  std::vector<GridTrack>& tracks = tracks_[axis];
  const MinMax ends = OuterEdgesAlong(axis);
  const std::vector<MinMax>& given = Inherited(axis).tracks;
  const LayoutUnit gap = Resolve(GapOf(axis), given.back().max - ends.min - ends.max);
  for (size_t index = 0; index < tracks.size(); ++index) {
    tracks[index].start = given[index].min - ends.min;
    tracks[index].end = given[index].max - ends.min;
    if (index == 0 || GapOf(axis).IsAuto()) continue;
    const LayoutUnit half = (tracks[index].start - tracks[index - 1].end - gap) / 2;
    tracks[index - 1].end += half;
    tracks[index].start -= half;
  }
  tracks.front().start = 0;
  tracks.back().end -= ends.max;
  is_sized_[axis] = Inherited(axis).are_sized;
}

InheritedTracks Grid::TracksFor(const GridItem& item, Axis axis, bool is_sized) const {
  if (!IsSubgridAlong(*item.box, axis)) return {};
  const GridSpan span = item.area[axis];
  const int leading = placement_.leading_tracks[axis];
  InheritedTracks shared{std::vector<MinMax>(span.Size()),
                         explicit_[axis].NamesIn({span.start - leading, span.end - leading}), is_sized};
  const MinMax area = AreaOf(item, axis);
  for (int index = 0; is_sized && index < span.Size(); ++index) {
    const GridTrack& track = tracks_[axis][span.start + index];
    shared.tracks[index] = MinMax{track.start, track.end} + -area.min;
  }
  if (!RunsAgainst(*item.box, axis)) return shared;
  const LayoutUnit size = shared.tracks.back().max;
  std::ranges::reverse(shared.tracks);
  for (MinMax& track : shared.tracks) track = {size - track.max, size - track.min};
  for (css::GridLineName& name : shared.names) name.line = span.Size() - name.line;
  return shared;
}

// Its items size the tracks as if they were its parent's.
// https://drafts.csswg.org/css-grid-2/#subgrid-item-contribution
void Grid::CollectFromSubgrid(const GridItem& item, Axis axis, Nesting nesting, std::vector<TrackContribution>& out) {
  Box& box = *item.box;
  const Axis own_axis = Turn(container_.GetWritingMode(), box.GetWritingMode())(axis);
  const ConstraintSpace space = InOwnAxes(box, SpaceFor(item, axis));
  const BoxEdges edges = ResolveEdges(box, space);
  BoxSizer sizer(box, space, edges);
  const std::optional<LayoutUnit> across = own_axis == kRowAxis ? sizer.UsedWidth() : sizer.Definite(kRowAxis);
  const std::optional<LayoutUnit> inner =
      across.transform([&](LayoutUnit size) { return size - sizer.Insets(OtherAxis(own_axis)); });
  Grid subgrid(box, space, edges, own_axis == kRowAxis ? inner : std::nullopt,
               own_axis == kRowAxis ? std::nullopt : inner);
  if (own_axis == kRowAxis) subgrid.Size(kColumnAxis, inner);

  if (RunsAgainst(box, axis)) {
    nesting.is_reversed = !nesting.is_reversed;
    std::swap(nesting.before, nesting.after);
  }
  const MinMax ends = subgrid.OuterEdgesAlong(own_axis);
  nesting.before += ends.min;
  nesting.after += ends.max;
  if (!subgrid.GapOf(own_axis).IsAuto()) nesting.at_gaps = (Resolve(subgrid.GapOf(own_axis), 0) - nesting.gap) / 2;
  subgrid.CollectContributions(own_axis, nesting, out);

  // Its edges need room even where it has no items.
  const int last = item.area[axis].Size() - 1;
  for (const bool is_end : {false, true}) {
    const int track = nesting.first_track + (is_end != nesting.is_reversed ? last : 0);
    const double edge = (last == 0 ? nesting.before + nesting.after
                         : is_end  ? nesting.after
                                   : nesting.before)
                            .ToDouble();
    if (edge > 0) out.push_back({{track, track + 1}, edge, edge, edge});
  }
}

}  // namespace bulkhead::layout
