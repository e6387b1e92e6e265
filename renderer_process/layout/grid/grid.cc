#include "renderer_process/layout/grid/grid.h"

#include <algorithm>

#include "renderer_process/layout/content_distribution.h"
#include "renderer_process/layout/intrinsic_sizes.h"
#include "renderer_process/layout/layout_box.h"

namespace bulkhead::layout {
namespace {

bool WantsSubgrid(const Box& box, GridAxis axis) {
  const css::ComputedStyle& style = box.Style();
  return box.Kind() == BoxKind::kGrid &&
         (axis == kRowAxis ? style.grid_template_rows : style.grid_template_columns).is_subgrid;
}

// The two ends of an axis, in the order of its lines.
MinMax EndsAlong(const Edges& edges, GridAxis axis, bool is_rtl) {
  if (axis == kRowAxis) return {edges.top, edges.bottom};
  return is_rtl ? MinMax{edges.right, edges.left} : MinMax{edges.left, edges.right};
}

ExplicitTracks ExplicitTracksOf(const Box& container, GridAxis axis, const ConstraintSpace& space,
                                const BoxEdges& edges, std::optional<LayoutUnit> size) {
  const css::ComputedStyle& style = container.Style();
  const bool is_rows = axis == kRowAxis;
  const LayoutUnit insets = is_rows ? edges.Insets().Vertical() : edges.Insets().Horizontal();
  const auto content_size = [&](const css::Length& length) {
    return ResolveIfDefinite(length, is_rows ? space.percent_block_size : std::nullopt).transform([&](LayoutUnit px) {
      return ToBorderBox(container, px, insets) - insets;
    });
  };
  const ExplicitTracks::Room room = {size ? size : content_size(is_rows ? style.max_height : style.max_width),
                                     content_size(is_rows ? style.min_height : style.min_width).value_or(0)};
  return {style, axis, room, static_cast<int>(space.subgrid_edges[axis].size() / 2)};
}

}  // namespace

Grid::Grid(Box& container, const ConstraintSpace& space, const BoxEdges& edges, std::optional<LayoutUnit> width,
           std::optional<LayoutUnit> height)
    : style_(container.Style()),
      is_rtl_(container.IsRtl()),
      outer_edges_(edges.margin + edges.Insets()),
      inherited_(space.subgrid_edges),
      explicit_{ExplicitTracksOf(container, kColumnAxis, space, edges, width),
                ExplicitTracksOf(container, kRowAxis, space, edges, height)},
      placement_(PlaceGridItems(container, explicit_, {IsSubgrid(kColumnAxis), IsSubgrid(kRowAxis)})) {}

LayoutUnit Grid::Size(GridAxis axis, std::optional<LayoutUnit> size, bool wants_min_content) {
  std::vector<GridTrack>& tracks = tracks_[axis];
  tracks.clear();
  const int leading = placement_.leading_tracks[axis];
  for (int index = -leading; index < placement_.track_count[axis] - leading; ++index) {
    tracks.emplace_back(explicit_[axis].SizeAt(index), size).is_collapsed = explicit_[axis].CollapsesIfEmpty(index);
  }
  if (IsSubgrid(axis)) {
    InheritTracks(axis);
    return tracks.back().end;
  }
  if (std::ranges::any_of(tracks, &GridTrack::is_collapsed)) {
    for (const GridItem& item : placement_.items) {
      for (int index = item.area[axis].start; index < item.area[axis].end; ++index) tracks[index].is_collapsed = false;
    }
    for (GridTrack& track : tracks) {
      if (track.is_collapsed) (track = GridTrack({css::Length(), css::Length()}, size)).is_collapsed = true;
    }
  }

  const css::Alignment distribution = axis == kRowAxis ? style_.align_content : style_.justify_content;
  const LayoutUnit gap = Resolve(axis == kRowAxis ? style_.row_gap : style_.column_gap, size.value_or(0));
  const TrackSpace space = {size.transform(&LayoutUnit::ToDouble), wants_min_content, gap.ToDouble(),
                            distribution == css::Alignment::kNormal || distribution == css::Alignment::kStretch};
  if (axis == kRowAxis) AlignBaselines();
  std::vector<TrackContribution> contributions;
  CollectContributions(axis, {tracks, gap}, contributions);
  SizeTracks(tracks, std::move(contributions), space);
  PlaceTracks(axis, space);
  return LayoutUnit::Nearest(SizeOfTracks(tracks, space.gap));
}

bool Grid::HasPercentRows() const {
  const auto has_percent = [](const css::TrackSize& size) { return size.min.HasPercent() || size.max.HasPercent(); };
  return style_.row_gap.HasPercent() || std::ranges::any_of(style_.grid_template_rows.tracks, has_percent) ||
         std::ranges::any_of(style_.grid_auto_rows, has_percent);
}

// A gap of its own is centred on its parent's. https://drafts.csswg.org/css-grid-2/#subgrid-gaps
void Grid::InheritTracks(GridAxis axis) {
  std::vector<GridTrack>& tracks = tracks_[axis];
  const MinMax ends = EndsAlong(outer_edges_, axis, is_rtl_);
  const css::Length& gap = axis == kRowAxis ? style_.row_gap : style_.column_gap;
  for (size_t index = 0; index < tracks.size(); ++index) {
    tracks[index].start = inherited_[axis][2 * index] - ends.min;
    tracks[index].end = inherited_[axis][2 * index + 1] - ends.min;
    if (index == 0 || gap.IsAuto()) continue;
    const LayoutUnit half = (tracks[index].start - tracks[index - 1].end - Resolve(gap, 0)) / 2;
    tracks[index - 1].end += half;
    tracks[index].start -= half;
  }
  tracks.front().start = 0;
  tracks.back().end -= ends.max;
}

// https://drafts.csswg.org/css-grid-2/#grid-align
void Grid::PlaceTracks(GridAxis axis, const TrackSpace& space) {
  std::vector<GridTrack>& tracks = tracks_[axis];
  const auto count = std::ranges::count(tracks, false, &GridTrack::is_collapsed);
  if (count == 0) return;
  const LayoutUnit free = space.size ? LayoutUnit::From(*space.size - SizeOfTracks(tracks, space.gap)) : 0;
  const css::Alignment distribution =
      axis == kRowAxis ? style_.align_content : InWritingDirection(style_.justify_content, is_rtl_);
  const Spacing spacing = Spacing::Of(distribution, free, count, /*is_reversed=*/false);
  double position = spacing.before.ToDouble();
  for (GridTrack& track : tracks) {
    track.start = LayoutUnit::Nearest(position);
    track.end = LayoutUnit::Nearest(position + track.base);
    if (!track.is_collapsed) position += track.base + space.gap + spacing.between.ToDouble();
  }
}

MinMax Grid::AreaOf(const GridItem& item, GridAxis axis) const {
  const LayoutUnit start = tracks_[axis][item.area[axis].start].start;
  return {start, std::max(start, tracks_[axis][item.area[axis].end - 1].end)};
}

// https://drafts.csswg.org/css-grid-2/#abspos-items
MinMax Grid::AreaOfPositioned(const Box& child, GridAxis axis, MinMax padding_box) const {
  const css::Sides<css::GridLine>& lines = child.Style().grid_area;
  const css::GridLine& start = axis == kRowAxis ? lines.top : lines.left;
  const css::GridLine& end = axis == kRowAxis ? lines.bottom : lines.right;
  const std::vector<GridTrack>& tracks = tracks_[axis];
  if (tracks.empty() || (!start.IsDefinite() && !end.IsDefinite())) return padding_box;
  const GridSpan span = explicit_[axis].Resolve(start, end);
  const int first = span.start + placement_.leading_tracks[axis];
  const int last = span.end + placement_.leading_tracks[axis];
  const int count = std::ssize(tracks);
  MinMax area = padding_box;
  if (start != css::GridLine() && first >= 0 && first <= count)
    area.min = first < count ? tracks[first].start : tracks.back().end;
  if (end != css::GridLine() && last >= 0 && last <= count)
    area.max = last > 0 ? tracks[last - 1].end : tracks.front().start;
  return {area.min, std::max(area.min, area.max)};
}

css::Alignment Grid::AlignmentOf(const Box& item, GridAxis axis) const {
  const css::Alignment own = axis == kRowAxis ? item.Style().align_self : item.Style().justify_self;
  if (axis == kRowAxis) return own == css::Alignment::kAuto ? style_.align_items : own;
  return InWritingDirection(own == css::Alignment::kAuto ? style_.justify_items : own, is_rtl_);
}

// https://drafts.csswg.org/css-grid-2/#grid-item-sizing
bool Grid::Stretches(const Box& item, GridAxis axis) const {
  if (WantsSubgrid(item, axis)) return true;
  const css::ComputedStyle& style = item.Style();
  const bool is_auto = axis == kRowAxis
                           ? style.height.IsAuto() && !style.margin.top.IsAuto() && !style.margin.bottom.IsAuto()
                           : style.width.IsAuto() && !style.margin.left.IsAuto() && !style.margin.right.IsAuto();
  const css::Alignment alignment = AlignmentOf(item, axis);
  const bool follows_ratio = style.aspect_ratio.width > 0 && (axis == kRowAxis || !style.height.IsAuto());
  const bool keeps_size = item.Kind() == BoxKind::kReplaced || follows_ratio;
  return is_auto && (alignment == css::Alignment::kStretch || (alignment == css::Alignment::kNormal && !keeps_size));
}

// Before the tracks are sized, only their number counts.
css::SharedList<LayoutUnit> Grid::TrackEdgesFor(const GridItem& item, GridAxis axis, bool is_sized) const {
  if (!WantsSubgrid(*item.box, axis)) return {};
  std::vector<LayoutUnit> edges(2 * item.area[axis].Size());
  for (size_t index = 0; is_sized && index < edges.size(); ++index) {
    const GridTrack& track = tracks_[axis][item.area[axis].start + index / 2];
    edges[index] = (index % 2 == 0 ? track.start : track.end) - AreaOf(item, axis).min;
  }
  return css::SharedList<LayoutUnit>(std::move(edges));
}

ConstraintSpace Grid::SpaceFor(const GridItem& item, bool has_rows) const {
  Box& box = *item.box;
  const MinMax columns = AreaOf(item, kColumnAxis);
  const LayoutUnit width = columns.max - columns.min;
  const BoxEdges edges = ResolveEdges(box, width);
  ConstraintSpace space = {.available_inline_size = width, .percent_inline_size = width, .shrink_to_fit = true};
  space.subgrid_edges = {TrackEdgesFor(item, kColumnAxis, true), TrackEdgesFor(item, kRowAxis, has_rows)};
  if (Stretches(box, kColumnAxis)) {
    space.fixed_inline_size = WidthLimits(box, space, edges).Clamp(width - edges.margin.Horizontal());
    if (box.Kind() == BoxKind::kTable)
      space.fixed_inline_size = std::max(*space.fixed_inline_size, ContentSizes(box).min);
  }
  if (!has_rows) return space;

  const MinMax rows = AreaOf(item, kRowAxis);
  // Left out where it is not needed, so that the item's first layout is found in its cache.
  if (box.HasPercentHeight()) space.percent_block_size = rows.max - rows.min;
  if (Stretches(box, kRowAxis))
    space.fixed_block_size = HeightLimits(box, space, edges).Clamp(rows.max - rows.min - edges.margin.Vertical());
  return space;
}

// https://drafts.csswg.org/css-grid-2/#algo-baseline-shims
void Grid::AlignBaselines() {
  std::unordered_map<int, LayoutUnit> ascents;  // By row.
  std::vector<GridItem*> aligned;
  for (GridItem& item : placement_.items) {
    if (AlignmentOf(*item.box, kRowAxis) != css::Alignment::kBaseline) continue;
    const FragmentPtr fragment = LayoutBox(*item.box, SpaceFor(item, /*has_rows=*/false));
    item.baseline_shift = fragment->margin.top + fragment->first_baseline.value_or(fragment->height);
    LayoutUnit& ascent = ascents[item.area[kRowAxis].start];
    ascent = std::max(ascent, item.baseline_shift);
    aligned.push_back(&item);
  }
  for (GridItem* item : aligned) item->baseline_shift = ascents[item->area[kRowAxis].start] - item->baseline_shift;
}

void Grid::CollectContributions(GridAxis axis, const Nesting& nesting, std::vector<TrackContribution>& out) {
  for (const GridItem& item : placement_.items) {
    const GridSpan own = item.area[axis];
    Nesting inner = {nesting.tracks, nesting.gap, nesting.first_track + own.start, own.start == 0 ? nesting.before : 0,
                     own.end == placement_.track_count[axis] ? nesting.after : 0};
    const std::span<const GridTrack> spanned = nesting.tracks.subspan(inner.first_track, own.Size());
    const auto is_fixed = [](const GridTrack& track) {
      return track.min == GridTrack::Breadth::kFixed && track.max == track.min;
    };
    if (std::ranges::all_of(spanned, is_fixed)) continue;
    if (WantsSubgrid(*item.box, axis)) {
      CollectFromSubgrid(item, axis, inner, out);
      continue;
    }
    const TrackContribution sizes = ContributionOf(item, axis, spanned, nesting.gap);
    const double extra = (inner.before + inner.after).ToDouble();
    out.push_back({{inner.first_track, inner.first_track + own.Size()},
                   sizes.minimum + extra,
                   sizes.min_content + extra,
                   sizes.max_content + extra});
  }
}

// Its items size the tracks as if they were its parent's.
// https://drafts.csswg.org/css-grid-2/#subgrid-item-contribution
void Grid::CollectFromSubgrid(const GridItem& item, GridAxis axis, Nesting nesting,
                              std::vector<TrackContribution>& out) {
  ConstraintSpace space;
  if (axis == kRowAxis) {
    space = SpaceFor(item, /*has_rows=*/false);
  } else {
    space.subgrid_edges = {TrackEdgesFor(item, kColumnAxis, false), TrackEdgesFor(item, kRowAxis, false)};
  }
  const BoxEdges edges = ResolveEdges(*item.box, space.percent_inline_size);
  std::optional<LayoutUnit> width;
  if (axis == kRowAxis) width = UsedWidth(*item.box, space, edges) - edges.Insets().Horizontal();
  Grid subgrid(*item.box, space, edges, width, std::nullopt);
  if (axis == kRowAxis) subgrid.Size(kColumnAxis, width);

  const MinMax ends = EndsAlong(subgrid.outer_edges_, axis, is_rtl_);
  nesting.before += ends.min;
  nesting.after += ends.max;
  subgrid.CollectContributions(axis, nesting, out);
}

// https://drafts.csswg.org/css-grid-2/#min-size-auto
TrackContribution Grid::ContributionOf(const GridItem& item, GridAxis axis, std::span<const GridTrack> spanned,
                                       LayoutUnit gap) const {
  Box& box = *item.box;
  const css::ComputedStyle& style = box.Style();
  MinMax sizes;
  LayoutUnit least;  // With no content at all.
  if (axis == kColumnAxis) {
    const BoxEdges edges = ResolveEdges(box, 0);
    sizes = Contribution(box);
    least = WidthLimits(box, {}, edges).min + edges.margin.Horizontal();
  } else {
    const FragmentPtr fragment = LayoutBox(box, SpaceFor(item, /*has_rows=*/false));
    sizes.min = sizes.max = fragment->MarginBoxHeight() + item.baseline_shift;
    least = HeightLimits(box, {}, {fragment->margin, fragment->border, fragment->padding}).min +
            fragment->margin.Vertical();
  }

  const auto has = [&](GridTrack::Breadth GridTrack::* end, GridTrack::Breadth kind) {
    return std::ranges::contains(spanned, kind, end);
  };
  const css::Length& preferred = axis == kRowAxis ? style.height : style.width;
  double minimum = sizes.min.ToDouble();
  if (preferred.IsAuto() || preferred.HasPercent()) {
    const bool follows_content = (axis == kRowAxis ? style.min_height : style.min_width).IsAuto() &&
                                 !style.IsScrollContainer() && has(&GridTrack::min, GridTrack::Breadth::kAuto) &&
                                 (spanned.size() == 1 || !has(&GridTrack::max, GridTrack::Breadth::kFlexible));
    double ceiling = -gap.ToDouble();
    for (const GridTrack& track : spanned)
      ceiling += (track.max == GridTrack::Breadth::kFixed ? track.limit : GridTrack::kUnlimited) + gap.ToDouble();
    minimum = std::max(least.ToDouble(), follows_content ? std::min(minimum, ceiling) : -GridTrack::kUnlimited);
  }
  return {{}, minimum, sizes.min.ToDouble(), sizes.max.ToDouble()};
}

}  // namespace bulkhead::layout
