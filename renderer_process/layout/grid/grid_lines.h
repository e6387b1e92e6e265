#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "renderer_process/css/computed_style.h"
#include "renderer_process/layout/constraint_space.h"
#include "renderer_process/layout/flow_axes.h"
#include "renderer_process/layout/layout_unit.h"

namespace bulkhead::layout {

// Columns follow each other along the inline axis.
inline constexpr Axis kColumnAxis = kInlineAxis;
inline constexpr Axis kRowAxis = kBlockAxis;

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

  // A subgrid has the tracks that it inherits, whatever its own template says.
  ExplicitTracks(const css::ComputedStyle& style, Axis axis, const Room& room, const InheritedTracks& inherited);

  int Count() const { return count_; }
  int Repeated() const { return repeated_; }
  // The names of the lines of a span, counted from its start.
  std::vector<css::GridLineName> NamesIn(GridSpan span) const;
  // `index` may be outside the explicit grid, on either side.
  css::TrackSize SizeAt(int index) const;
  bool CollapsesIfEmpty(int index) const;

  // An item's lines, which may lie before the first. One that is left to be placed automatically starts at 0.
  // https://drafts.csswg.org/css-grid-2/#line-placement
  GridSpan Resolve(const css::GridLine& start, const css::GridLine& end) const;

 private:
  int CountRepetitions(const Room& room, const css::Length& gap) const;
  GridSpan SpanOf(const css::NamedGridArea& area) const;
  void NameLines(const InheritedTracks& inherited);
  int FindLine(const css::GridLine& line, bool is_start) const;
  int StepFrom(int from, int steps, const Atom& name) const;

  const css::TrackList& list_;
  const css::SharedList<css::NamedGridArea>& areas_;
  Axis axis_;
  const css::SharedList<css::TrackSize>& implicit_;
  int repeated_ = 0;  // How many tracks the repetitions come to.
  int listed_ = 0;    // And how many there are with them.
  int count_ = 0;
  std::unordered_map<Atom, std::vector<int>> lines_by_name_;  // In order.
};

}  // namespace bulkhead::layout
