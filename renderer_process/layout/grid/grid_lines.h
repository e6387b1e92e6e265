#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "renderer_process/css/computed_style.h"
#include "renderer_process/layout/layout_unit.h"

namespace bulkhead::layout {

enum GridAxis : uint8_t { kColumnAxis, kRowAxis };

// From one line to another, counted from 0.
struct GridSpan {
  int Size() const { return end - start; }

  int start = 0;
  int end = 1;
};

// One axis of the explicit grid: its tracks, and the names of its lines.
// https://drafts.csswg.org/css-grid-2/#explicit-grids
class ExplicitTracks {
 public:
  // The room for the tracks that repeat to fill it. With only a `least`, they repeat until they fill that.
  struct Room {
    std::optional<LayoutUnit> most = {};
    LayoutUnit least = 0;
  };

  // A subgrid has `inherited_count` tracks, whatever its own template says. Otherwise that is 0.
  ExplicitTracks(const css::ComputedStyle& style, GridAxis axis, const Room& room, int inherited_count);

  int Count() const { return count_; }
  // `index` may be outside the explicit grid, on either side.
  css::TrackSize SizeAt(int index) const;
  bool CollapsesIfEmpty(int index) const;

  // An item's lines, which may lie before the first. One that is left to be placed automatically starts at 0.
  // https://drafts.csswg.org/css-grid-2/#line-placement
  GridSpan Resolve(const css::GridLine& start, const css::GridLine& end) const;

 private:
  int CountRepetitions(const Room& room, const css::Length& gap) const;
  void NameLines(const css::ComputedStyle& style, GridAxis axis);
  int FindLine(const css::GridLine& line, bool is_start) const;
  int StepFrom(int from, int steps, const Atom& name) const;

  const css::TrackList& list_;
  const css::SharedList<css::TrackSize>& implicit_;
  int repeated_ = 0;  // How many tracks the repetitions come to.
  int listed_ = 0;    // And how many there are with them.
  int count_ = 0;
  std::unordered_map<Atom, std::vector<int>> lines_by_name_;  // In order.
};

}  // namespace bulkhead::layout
