#include "renderer_process/layout/grid/grid.h"

#include <algorithm>
#include <utility>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/box_sizer.h"
#include "renderer_process/layout/grid/grid_baselines.h"
#include "renderer_process/layout/intrinsic_sizes.h"
#include "renderer_process/layout/layout_box.h"

namespace bulkhead::layout {
namespace {

// https://drafts.csswg.org/css-grid-2/#auto-repeat
ExplicitTracks::Room RoomForRepeats(Box& container, Axis axis, const ConstraintSpace& space, const BoxEdges& edges,
                                    std::optional<LayoutUnit> size) {
  if (size) return {size};
  BoxSizer sizer(container, space, edges);
  const auto inner = [&](const css::Length& length) {
    return sizer.ResolveExtrinsic(axis, length).transform([&](LayoutUnit outer) { return outer - sizer.Insets(axis); });
  };
  const LayoutUnit least = inner(sizer.Style(axis).Min()).value_or(0);
  return {inner(sizer.Style(axis).Max()).transform([&](LayoutUnit most) { return std::max(most, least); }), least};
}

}  // namespace

Grid::Grid(Box& container, const ConstraintSpace& space, const BoxEdges& edges, std::optional<LayoutUnit> width,
           std::optional<LayoutUnit> height)
    : container_(container),
      style_(container.Style()),
      outer_edges_(edges.margin + edges.Insets()),
      inherited_(space.subgrid),
      explicit_{ExplicitTracks(style_, kColumnAxis, RoomForRepeats(container, kColumnAxis, space, edges, width),
                               Inherited(kColumnAxis)),
                ExplicitTracks(style_, kRowAxis, RoomForRepeats(container, kRowAxis, space, edges, height),
                               Inherited(kRowAxis))},
      placement_(PlaceGridItems(container, explicit_, {IsSubgrid(kColumnAxis), IsSubgrid(kRowAxis)})),
      row_gap_(Resolve(style_.row_gap, height.value_or(0))) {
  ResetTracks(kColumnAxis, width);
  ResetTracks(kRowAxis, height);
}

void Grid::ResetTracks(Axis axis, std::optional<LayoutUnit> size) {
  std::vector<GridTrack>& tracks = tracks_[axis];
  tracks.clear();
  is_sized_[axis] = false;
  const int leading = placement_.leading_tracks[axis];
  for (int index = -leading; index < placement_.track_count[axis] - leading; ++index) {
    tracks.emplace_back(explicit_[axis].SizeAt(index), size).is_collapsed = explicit_[axis].CollapsesIfEmpty(index);
  }
  if (IsSubgrid(axis)) return InheritTracks(axis);
  if (std::ranges::none_of(tracks, &GridTrack::is_collapsed)) return;
  for (const GridItem& item : placement_.items) {
    for (int index = item.area[axis].start; index < item.area[axis].end; ++index) tracks[index].is_collapsed = false;
  }
  for (GridTrack& track : tracks) {
    if (track.is_collapsed) (track = GridTrack({css::Length(), css::Length()}, size)).is_collapsed = true;
  }
}

LayoutUnit Grid::Size(Axis axis, std::optional<LayoutUnit> size, bool wants_min_content) {
  std::vector<GridTrack>& tracks = tracks_[axis];
  if (IsSubgrid(axis)) return tracks.back().end;
  ResetTracks(axis, size);
  const LayoutUnit gap = Resolve(GapOf(axis), size.value_or(0));
  const TrackSpace space = {size.transform(&LayoutUnit::ToDouble), wants_min_content, gap.ToDouble(),
                            !IsPositional(axis == kRowAxis ? style_.align_content : style_.justify_content)};
  std::vector<TrackContribution> contributions;
  CollectContributions(axis, {tracks, gap}, contributions);
  SizeTracks(tracks, std::move(contributions), space);
  PlaceTracks(axis, space);
  is_sized_[axis] = true;
  return LayoutUnit::Nearest(SizeOfTracks(tracks, space.gap));
}

bool Grid::RowsDependOnHeight() const {
  const auto depends = [](const css::TrackSize& size) {
    return size.min.HasPercent() || size.max.HasPercent() || (size.flex && *size.flex < 1);
  };
  return style_.row_gap.HasPercent() || std::ranges::any_of(style_.grid_template_rows.tracks, depends) ||
         std::ranges::any_of(style_.grid_auto_rows, depends);
}

// https://drafts.csswg.org/css-grid-2/#algo-overview
bool Grid::ColumnsDependOnRows() const {
  return !std::ranges::all_of(tracks_[kColumnAxis], &GridTrack::IsFixed) &&
         std::ranges::any_of(placement_.items, [&](const GridItem& item) {
           return ItemFollowsHeight(*item.box, container_.GetWritingMode(), Stretches(*item.box, kRowAxis));
         });
}

// https://drafts.csswg.org/css-grid-2/#grid-align
void Grid::PlaceTracks(Axis axis, const TrackSpace& space) {
  std::vector<GridTrack>& tracks = tracks_[axis];
  const auto count = std::ranges::count(tracks, false, &GridTrack::is_collapsed);
  const LayoutUnit free = space.size ? LayoutUnit::From(*space.size - SizeOfTracks(tracks, space.gap)) : 0;
  const css::BoxAlignment distribution = axis == kRowAxis ? style_.align_content : style_.justify_content;
  const Spacing spacing =
      Spacing::Of(InWritingDirection(distribution, container_, container_, axis), free, std::max<size_t>(count, 1));
  double position = spacing.before.ToDouble();
  double gap = 0;
  for (GridTrack& track : tracks) {
    if (!track.is_collapsed) position += std::exchange(gap, space.gap + spacing.between.ToDouble());
    track.start = LayoutUnit::Nearest(position);
    track.end = LayoutUnit::Nearest(position += track.base);
  }
}

css::UsedTracks Grid::UsedTracks(Axis axis) const {
  css::UsedTracks used{.leading = placement_.leading_tracks[axis],
                       .repeated = explicit_[axis].Repeated(),
                       .is_subgrid = IsSubgrid(axis)};
  used.sizes.reserve(tracks_[axis].size());
  for (const GridTrack& track : tracks_[axis]) used.sizes.push_back((track.end - track.start).ToFloat());
  return used;
}

MinMax Grid::AreaOf(const GridItem& item, Axis axis) const {
  const LayoutUnit start = tracks_[axis][item.area[axis].start].start;
  return {start, std::max(start, tracks_[axis][item.area[axis].end - 1].end)};
}

// https://drafts.csswg.org/css-grid-2/#abspos-items
MinMax Grid::AreaOfPositioned(const Box& box, Axis axis, MinMax padding_box) const {
  const css::Sides<css::GridLine>& lines = box.Style().grid_area;
  const css::GridLine& start = axis == kRowAxis ? lines.top : lines.left;
  const css::GridLine& end = axis == kRowAxis ? lines.bottom : lines.right;
  if (!start.IsDefinite() && !end.IsDefinite()) return padding_box;
  const GridSpan span = explicit_[axis].Resolve(start, end);
  const int first = span.start + placement_.leading_tracks[axis];
  const int last = span.end + placement_.leading_tracks[axis];
  const std::span<const GridTrack> tracks = tracks_[axis];
  const int count = std::ssize(tracks);
  MinMax area = padding_box;
  if (start != css::GridLine() && first >= 0 && first <= count) {
    // A line is as thick as its gap, and an area starts after that.
    const auto open = std::ranges::find(tracks.subspan(first), false, &GridTrack::is_collapsed);
    area.min = open != tracks.end() ? open->start : tracks.empty() ? 0 : tracks.back().end;
  }
  if (end != css::GridLine() && last >= 0 && last <= count)
    area.max = last > 0 ? tracks[last - 1].end : tracks.empty() ? 0 : tracks.front().start;
  return {area.min, std::max(area.min, area.max)};
}

// Rows that are not sized yet count if each has a fixed maximum. https://drafts.csswg.org/css-grid-2/#algo-overview
std::optional<LayoutUnit> Grid::KnownSizeOfArea(const GridItem& item, Axis axis) const {
  if (is_sized_[axis]) {
    const MinMax area = AreaOf(item, axis);
    return area.max - area.min;
  }
  if (axis == kColumnAxis) return std::nullopt;
  LayoutUnit size = -row_gap_;
  for (const GridTrack& track : Tracks(axis).subspan(item.area[axis].start, item.area[axis].Size())) {
    if (track.max != GridTrack::Breadth::kFixed) return std::nullopt;
    size += LayoutUnit::From(track.limit) + row_gap_;
  }
  return size;
}

// https://drafts.csswg.org/css-grid-2/#grid-item-sizing
bool Grid::Stretches(const Box& item, Axis axis) const {
  if (IsSubgridAlong(item, axis)) return true;
  const AxisStyle style(item.Style(), container_.GetWritingMode(), axis);
  const css::BoxAlignment alignment = SelfAlignmentOf(item, container_, axis);
  if (!style.Size().IsAuto() || style.AutoMargins() > 0 || IsPositional(alignment)) return false;
  if (alignment == css::Alignment::kStretch) return true;
  if (item.KeepsNaturalSize()) return false;
  if (item.Style().aspect_ratio.width <= 0) return true;
  // With a ratio, `normal` fills the room along its lines, unless the other size is given.
  const bool is_along_lines = (axis == kColumnAxis) != item.IsOrthogonalTo(container_.GetWritingMode());
  return is_along_lines && item.StyleAlong(kBlockAxis).Size().IsAuto() && !Stretches(item, OtherAxis(axis));
}

ConstraintSpace Grid::SpaceFor(const GridItem& item, std::optional<Axis> measured) const {
  Box& box = *item.box;
  const css::WritingMode mode = container_.GetWritingMode();
  const std::optional<LayoutUnit> width = measured == kColumnAxis ? std::nullopt : KnownSizeOfArea(item, kColumnAxis);
  const std::optional<LayoutUnit> height = measured == kRowAxis ? std::nullopt : KnownSizeOfArea(item, kRowAxis);
  ConstraintSpace space = {.available_inline_size = width.value_or(0),
                           .percent_inline_size = width.value_or(0),
                           .writing_mode = mode,
                           .is_measuring = !width,
                           .shrink_to_fit = true};
  // Left out where it is not needed, so that the item's first layout is found in its cache.
  if (box.UsesContainerHeight(mode)) space.percent_block_size = height;
  if (IsSubgridAlong(box, kColumnAxis) || IsSubgridAlong(box, kRowAxis)) {
    std::vector<InheritedTracks> shared = {TracksFor(item, kColumnAxis, width.has_value()),
                                           TracksFor(item, kRowAxis, height && is_sized_[kRowAxis])};
    if (box.IsOrthogonalTo(mode)) std::swap(shared[kColumnAxis], shared[kRowAxis]);
    space.subgrid = css::SharedList<InheritedTracks>(std::move(shared));
  }
  const auto stretched = [&](Axis axis, std::optional<LayoutUnit> room) -> std::optional<LayoutUnit> {
    if (!room || !Stretches(box, axis)) return std::nullopt;
    BoxSizer sizer(box, space);
    return IsSubgridAlong(box, axis) ? std::max(*room - sizer.Margins(axis), sizer.Insets(axis))
                                     : sizer.Stretched(axis, *room);
  };
  space.fixed_inline_size = stretched(kColumnAxis, width);
  space.fixed_block_size = stretched(kRowAxis, height);
  return space;
}

void Grid::CollectContributions(Axis axis, const Nesting& nesting, std::vector<TrackContribution>& out) {
  GridBaselines baselines(*this, axis);
  for (const GridItem& item : placement_.items) {
    if (baselines.TakesPart(item)) baselines.Add(item, *LayoutBox(*item.box, SpaceFor(item, axis)));
  }
  const int count = placement_.track_count[axis];
  for (const GridItem& item : placement_.items) {
    const GridSpan own = item.area[axis];
    Nesting inner = nesting;
    inner.first_track += nesting.is_reversed ? count - own.end : own.start;
    if (own.start > 0) inner.before = nesting.at_gaps;
    if (own.end < count) inner.after = nesting.at_gaps;
    const std::span<const GridTrack> spanned = nesting.tracks.subspan(inner.first_track, own.Size());
    if (std::ranges::all_of(spanned, &GridTrack::IsFixed)) continue;
    if (IsSubgridAlong(*item.box, axis)) {
      CollectFromSubgrid(item, axis, inner, out);
      continue;
    }
    LayoutUnit extra = inner.before + inner.after;
    if (baselines.TakesPart(item))
      extra += baselines.ShiftOf(item, baselines.BaselineOf(item, *LayoutBox(*item.box, SpaceFor(item, axis))));
    out.emplace_back(ContributionOf(item, axis, spanned, nesting.gap, extra)).span = {inner.first_track,
                                                                                      inner.first_track + own.Size()};
  }
}

// `extra` counts as more margin. https://drafts.csswg.org/css-grid-2/#min-size-auto
TrackContribution Grid::ContributionOf(const GridItem& item, Axis axis, std::span<const GridTrack> spanned,
                                       LayoutUnit gap, LayoutUnit extra) const {
  Box& box = *item.box;
  const ConstraintSpace space = SpaceFor(item, axis);
  BoxSizer sizer(box, space);
  const auto along_rows = [&] {
    return sizer.LineAxis() == kRowAxis ? sizer.LineSizes() + sizer.Margins(kRowAxis)
                                        : MinMax() + LayoutBox(box, space)->MarginBoxHeight();
  };
  const MinMax sizes = (axis == kColumnAxis ? Contribution(box, space) : along_rows()) + extra;
  const AxisStyle style = sizer.Style(axis);
  double minimum = sizes.min.ToDouble();
  if (!style.Size().IsFixed() && style.Size().type != css::Length::Type::kMinContent &&
      style.Size().type != css::Length::Type::kMaxContent) {
    const auto has = [&](GridTrack::Breadth GridTrack::* end, GridTrack::Breadth kind) {
      return std::ranges::contains(spanned, kind, end);
    };
    const bool follows_content = style.Min().IsAuto() && !box.Style().IsScrollContainer() &&
                                 has(&GridTrack::min, GridTrack::Breadth::kAuto) &&
                                 (spanned.size() == 1 || !has(&GridTrack::max, GridTrack::Breadth::kFlexible));
    double ceiling = -gap.ToDouble();
    for (const GridTrack& track : spanned)
      ceiling += (track.max == GridTrack::Breadth::kFixed ? track.limit : GridTrack::kUnlimited) + gap.ToDouble();
    const LayoutUnit least = sizer.Limits(axis).min + sizer.Margins(axis) + extra;
    minimum = std::max(least.ToDouble(), follows_content ? std::min(minimum, ceiling) : -GridTrack::kUnlimited);
  }
  return {{}, minimum, sizes.min.ToDouble(), sizes.max.ToDouble()};
}

}  // namespace bulkhead::layout
