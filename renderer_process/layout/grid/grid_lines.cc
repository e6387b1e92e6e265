#include "renderer_process/layout/grid/grid_lines.h"

#include <algorithm>

#include "renderer_process/layout/box_model.h"

namespace bulkhead::layout {
namespace {

Atom WithSuffix(const Atom& name, bool is_start) {
  return Atom(Concatenate(name.View(), is_start ? DomStringView("-start") : DomStringView("-end")));
}

}  // namespace

ExplicitTracks::ExplicitTracks(const css::ComputedStyle& style, Axis axis, const Room& room,
                               const InheritedTracks& inherited)
    : list_(axis == kRowAxis ? style.grid_template_rows : style.grid_template_columns),
      areas_(style.grid_template_areas),
      axis_(axis),
      implicit_(axis == kRowAxis ? style.grid_auto_rows : style.grid_auto_columns) {
  if (!inherited.tracks.empty()) {
    count_ = static_cast<int>(inherited.tracks.size());
    const int unnamed = std::max(count_ + 1 - (list_.subgrid_lines - list_.repeat_length), 0);
    if (list_.repeat_length > 0) repeated_ = unnamed - unnamed % list_.repeat_length;
    NameLines(inherited);
    return;
  }
  if (list_.repeat_length > 0 && !list_.is_subgrid) {
    repeated_ = list_.repeat_length * CountRepetitions(room, axis == kRowAxis ? style.row_gap : style.column_gap);
  }
  count_ = listed_ = list_.is_subgrid ? 0 : static_cast<int>(list_.tracks.size()) - list_.repeat_length + repeated_;
  if (!style.grid_template_areas.empty()) {
    const css::NamedGridArea& whole = style.grid_template_areas[0];
    count_ = std::max(count_, axis == kRowAxis ? whole.row_end : whole.column_end);
  }
  NameLines(inherited);
}

// https://drafts.csswg.org/css-grid-2/#auto-repeat
int ExplicitTracks::CountRepetitions(const Room& room, const css::Length& gap_length) const {
  const LayoutUnit basis = room.most.value_or(0);
  const LayoutUnit gap = layout::Resolve(gap_length, basis);
  LayoutUnit fixed = -gap;
  LayoutUnit once = 0;
  for (size_t index = 0; index < list_.tracks.size(); ++index) {
    const css::TrackSize& track = list_.tracks[index];
    const LayoutUnit size = std::max(layout::Resolve(track.min, basis), layout::Resolve(track.max, basis));
    const bool repeats = index >= list_.repeat_start && index < size_t{list_.repeat_start} + list_.repeat_length;
    (repeats ? once : fixed) += (repeats ? std::max<LayoutUnit>(size, 1) : size) + gap;
  }
  const int64_t left = (room.most.value_or(room.least) - fixed).Raw();
  const int64_t count = (left + (room.most ? 0 : once.Raw() - 1)) / once.Raw();
  const int limit = (css::kMaxGridTracks - static_cast<int>(list_.tracks.size())) / list_.repeat_length + 1;
  return static_cast<int>(std::clamp<int64_t>(count, 1, limit));
}

void ExplicitTracks::NameLines(const InheritedTracks& inherited) {
  if (list_.is_subgrid != inherited.tracks.empty()) {
    for (const css::GridLineName& name : css::ExpandLineNames(list_, repeated_)) {
      if (name.line <= count_) lines_by_name_[name.name].push_back(name.line);
    }
  }
  for (const css::GridLineName& name : inherited.names) lines_by_name_[name.name].push_back(name.line);
  for (const css::NamedGridArea& area : areas_) {
    if (area.name.empty()) continue;
    lines_by_name_[WithSuffix(area.name, true)].push_back(std::min(SpanOf(area).start, count_));
    lines_by_name_[WithSuffix(area.name, false)].push_back(std::min(SpanOf(area).end, count_));
  }
  for (auto& [name, lines] : lines_by_name_) {
    std::ranges::sort(lines);
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
  }
}

GridSpan ExplicitTracks::SpanOf(const css::NamedGridArea& area) const {
  return axis_ == kRowAxis ? GridSpan{area.row_start, area.row_end} : GridSpan{area.column_start, area.column_end};
}

std::vector<css::GridLineName> ExplicitTracks::NamesIn(GridSpan span) const {
  std::vector<css::GridLineName> names;
  for (const auto& [name, lines] : lines_by_name_) {
    for (auto line = std::ranges::lower_bound(lines, span.start); line != lines.end() && *line <= span.end; ++line)
      names.push_back({name, *line - span.start});
  }
  // An area that reaches out of the span is cut to it. https://drafts.csswg.org/css-grid-2/#subgrid-area-inheritance
  for (const css::NamedGridArea& area : areas_) {
    const GridSpan own = SpanOf(area);
    if (area.name.empty() || own.end <= span.start || own.start >= span.end) continue;
    if (own.start < span.start) names.push_back({WithSuffix(area.name, true), 0});
    if (own.end > span.end) names.push_back({WithSuffix(area.name, false), span.Size()});
  }
  return names;
}

// https://drafts.csswg.org/css-grid-2/#auto-tracks
css::TrackSize ExplicitTracks::SizeAt(int index) const {
  if (index < 0 || index >= listed_) {
    if (implicit_.empty()) return {};
    const int count = static_cast<int>(implicit_.size());
    return implicit_[((index < 0 ? index : index - listed_) % count + count) % count];
  }
  const int into_repeat = index - list_.repeat_start;
  if (into_repeat < 0 || repeated_ == 0) return list_.tracks[index];
  if (into_repeat < repeated_) return list_.tracks[list_.repeat_start + into_repeat % list_.repeat_length];
  return list_.tracks[index - repeated_ + list_.repeat_length];
}

bool ExplicitTracks::CollapsesIfEmpty(int index) const {
  return list_.collapses_empty && index >= list_.repeat_start && index < list_.repeat_start + repeated_;
}

// The line that is `steps` lines of that name away. Where there are too few, all implicit lines have the name.
int ExplicitTracks::StepFrom(int from, int steps, const Atom& name) const {
  if (name.empty()) return from + steps;
  const auto found = lines_by_name_.find(name);
  const std::span<const int> lines = found == lines_by_name_.end() ? std::span<const int>() : found->second;
  const int count = static_cast<int>(lines.size());
  if (steps > 0) {
    const int index = static_cast<int>(std::ranges::upper_bound(lines, from) - lines.begin()) + steps - 1;
    return index < count ? lines[index] : std::max(from, count_) + index - count + 1;
  }
  const int index = static_cast<int>(std::ranges::lower_bound(lines, from) - lines.begin()) + steps;
  return index >= 0 ? lines[index] : std::min(from, 0) + index;
}

int ExplicitTracks::FindLine(const css::GridLine& line, bool is_start) const {
  if (line.number == 0) {
    const Atom edge = WithSuffix(line.name, is_start);
    return StepFrom(-1, 1, lines_by_name_.contains(edge) ? edge : line.name);
  }
  return StepFrom(line.number > 0 ? -1 : count_ + 1, line.number, line.name);
}

GridSpan ExplicitTracks::Resolve(const css::GridLine& start, const css::GridLine& end) const {
  const auto length = [](const css::GridLine& span) { return std::max(span.number, 1); };
  if (!start.IsDefinite() && !end.IsDefinite()) {
    const css::GridLine& span = start.is_span ? start : end;
    return {0, span.name.empty() ? length(span) : 1};
  }
  GridSpan span;
  if (start.IsDefinite()) span.start = FindLine(start, /*is_start=*/true);
  span.end = end.IsDefinite() ? FindLine(end, /*is_start=*/false) : StepFrom(span.start, length(end), end.name);
  if (!start.IsDefinite()) span.start = StepFrom(span.end, -length(start), start.name);
  if (span.start > span.end) std::swap(span.start, span.end);

  span.start = std::clamp(span.start, -css::kMaxGridTracks, css::kMaxGridTracks - 1);
  span.end = std::clamp(span.end, span.start + 1, css::kMaxGridTracks);
  return span;
}

}  // namespace bulkhead::layout
