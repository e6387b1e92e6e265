#include "renderer_process/layout/grid/grid_placement.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace bulkhead::layout {
namespace {

// Which cells are taken. The major axis is the one that grows as items are added. Each of its tracks lists its taken
// runs in order, so memory follows the items and not the area of the grid.
class OccupiedCells {
 public:
  // The end of a taken run that the area meets, if it meets any.
  std::optional<int> FindObstacle(GridSpan major, GridSpan minor) const {
    for (int track = major.start; track < std::min<int>(major.end, runs_.size()); ++track) {
      const auto run = std::ranges::upper_bound(runs_[track], minor.start, {}, &GridSpan::end);
      if (run != runs_[track].end() && run->start < minor.end) return run->end;
    }
    return std::nullopt;
  }

  void Take(GridSpan major, GridSpan minor) {
    if (std::ssize(runs_) < major.end) runs_.resize(major.end);
    for (int track = major.start; track < major.end; ++track) {
      std::vector<GridSpan>& runs = runs_[track];
      const auto first = std::ranges::lower_bound(runs, minor.start, {}, &GridSpan::end);
      const auto last = std::ranges::upper_bound(runs, minor.end, {}, &GridSpan::start);
      const GridSpan merged =
          first == last ? minor : GridSpan{std::min(minor.start, first->start), std::max(minor.end, last[-1].end)};
      runs.insert(runs.erase(first, last), merged);
    }
  }

  // Moves `minor` along until it is free.
  void Slide(GridSpan major, GridSpan& minor) const {
    while (const std::optional<int> end = FindObstacle(major, minor)) minor = {*end, *end + minor.Size()};
  }

 private:
  std::vector<std::vector<GridSpan>> runs_;
};

GridSpan SpanAt(int start, GridSpan span) { return {start, start + span.Size()}; }

bool HasDefiniteLine(const GridItem& item, Axis axis) {
  const css::Sides<css::GridLine>& lines = item.box->Style().grid_area;
  return axis == kRowAxis ? lines.top.IsDefinite() || lines.bottom.IsDefinite()
                          : lines.left.IsDefinite() || lines.right.IsDefinite();
}

class AutoPlacer {
 public:
  AutoPlacer(GridPlacement& grid, css::GridAutoFlow flow)
      : grid_(grid),
        is_dense_(flow.is_dense),
        major_(flow.by_column ? kColumnAxis : kRowAxis),
        minor_(flow.by_column ? kRowAxis : kColumnAxis) {}

  void Run() {
    // 1. Those that have both their lines.
    for (const GridItem& item : grid_.items) {
      if (HasDefiniteLine(item, major_) && HasDefiniteLine(item, minor_))
        cells_.Take(item.area[major_], item.area[minor_]);
    }
    // 2. Those that are locked to a row.
    std::unordered_map<int, int> cursors;
    for (GridItem& item : grid_.items) {
      if (!HasDefiniteLine(item, major_) || HasDefiniteLine(item, minor_)) continue;
      int& cursor = cursors[item.area[major_].start];
      item.area[minor_] = SpanAt(is_dense_ ? 0 : cursor, item.area[minor_]);
      cells_.Slide(item.area[major_], item.area[minor_]);
      if (item.area[minor_].end > css::kMaxGridTracks) item.area[minor_].end = item.area[minor_].start + 1;
      cells_.Take(item.area[major_], item.area[minor_]);
      cursor = item.area[minor_].end;
    }
    // 3-4. The width of the grid is now known, and the rest flow through it.
    for (const GridItem& item : grid_.items)
      width_ = std::max({width_, grid_.track_count[minor_], item.area[minor_].end});
    for (GridItem& item : grid_.items) {
      if (!HasDefiniteLine(item, major_))
        PlaceAtCursor(item.area[major_], item.area[minor_], HasDefiniteLine(item, minor_));
    }
  }

 private:
  void PlaceAtCursor(GridSpan& major, GridSpan& minor, bool is_minor_fixed) {
    // Dense packing starts again for each item. But no place can have come free before the last one of this shape.
    int* last_row = is_dense_ ? &last_rows_[{major.Size(), minor.Size(), is_minor_fixed ? minor.start : -1}] : nullptr;
    if (last_row) {
      row_ = *last_row;
      column_ = 0;
    }
    if (is_minor_fixed && minor.start < column_) ++row_;
    for (;; ++row_, column_ = 0) {
      major = row_ + major.Size() > css::kMaxGridTracks ? GridSpan{row_, row_ + 1} : SpanAt(row_, major);
      if (!is_minor_fixed) {
        minor = SpanAt(column_, minor);
        cells_.Slide(major, minor);
      }
      if (minor.end <= width_ && !cells_.FindObstacle(major, minor)) break;
    }
    cells_.Take(major, minor);
    column_ = minor.end;
    if (last_row) *last_row = row_;
  }

  GridPlacement& grid_;
  const bool is_dense_;
  const Axis major_;
  const Axis minor_;
  OccupiedCells cells_;
  int width_ = 1;
  int row_ = 0;
  int column_ = 0;
  std::map<std::array<int, 3>, int> last_rows_;
};

}  // namespace

GridPlacement PlaceGridItems(Box& container, const std::array<ExplicitTracks, 2>& tracks,
                             std::array<bool, 2> is_closed) {
  GridPlacement grid;
  for (Box& child : ChildrenOf(container)) {
    if (child.IsOutOfFlow() || child.Role() == BoxRole::kLegend) continue;
    const css::Sides<css::GridLine>& lines = child.Style().grid_area;
    grid.items.push_back(
        {&child,
         {tracks[kColumnAxis].Resolve(lines.left, lines.right), tracks[kRowAxis].Resolve(lines.top, lines.bottom)}});
  }
  const auto order = [](const GridItem& item) { return item.box->Style().order; };
  if (!std::ranges::is_sorted(grid.items, {}, order)) std::ranges::stable_sort(grid.items, {}, order);

  const auto close = [&](Axis axis) {
    for (GridItem& item : grid.items) {
      GridSpan& span = item.area[axis];
      span.start = std::clamp(span.start, 0, tracks[axis].Count() - 1);
      span.end = std::clamp(span.end, span.start + 1, tracks[axis].Count());
    }
  };
  for (const Axis axis : {kColumnAxis, kRowAxis}) {
    if (is_closed[axis]) close(axis);
    int& leading = grid.leading_tracks[axis];
    for (const GridItem& item : grid.items) leading = std::max(leading, -item.area[axis].start);
    for (GridItem& item : grid.items) {
      if (HasDefiniteLine(item, axis)) item.area[axis] = SpanAt(item.area[axis].start + leading, item.area[axis]);
    }
    grid.track_count[axis] = leading + tracks[axis].Count();
  }

  AutoPlacer(grid, container.Style().grid_auto_flow).Run();
  for (const Axis axis : {kColumnAxis, kRowAxis}) {
    if (is_closed[axis]) close(axis);
    for (const GridItem& item : grid.items)
      grid.track_count[axis] = std::max(grid.track_count[axis], item.area[axis].end);
  }
  return grid;
}

}  // namespace bulkhead::layout
