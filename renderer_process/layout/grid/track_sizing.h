#pragma once

#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "renderer_process/layout/grid/grid_lines.h"

// Sizes here are in pixels. https://drafts.csswg.org/css-grid-2/#algo-track-sizing
namespace bulkhead::layout {

struct GridTrack {
  enum class Breadth : uint8_t { kFixed, kAuto, kMinContent, kMaxContent, kFlexible };

  static constexpr double kUnlimited = std::numeric_limits<double>::infinity();

  // A percentage counts as `auto` without a `basis`.
  GridTrack(const css::TrackSize& size, std::optional<LayoutUnit> basis);

  bool IsFixed() const { return min == Breadth::kFixed && max == min; }
  bool HasIntrinsicMax() const { return max != Breadth::kFixed && max != Breadth::kFlexible; }
  bool HasMaxContentMax() const { return max == Breadth::kAuto || max == Breadth::kMaxContent; }

  Breadth min = Breadth::kAuto;
  Breadth max = Breadth::kAuto;
  double flex = 0;
  double fit_limit = kUnlimited;  // The argument of fit-content().
  bool is_collapsed = false;

  double base = 0;
  double limit = kUnlimited;
  bool is_infinitely_growable = false;

  // Once it is placed: its edges, from the start of the content box.
  LayoutUnit start;
  LayoutUnit end;
};

// How much room one item's margin box wants in the tracks that it spans.
struct TrackContribution {
  GridSpan span;
  double minimum = 0;
  double min_content = 0;
  double max_content = 0;
};

struct TrackSpace {
  std::optional<double> size = {};  // Absent if the content decides it.
  bool wants_min_content = false;   // In that case.
  double gap = 0;
  bool stretches = false;
};

// Sets each track's `base` to its size.
void SizeTracks(std::span<GridTrack> tracks, std::vector<TrackContribution> items, const TrackSpace& space);
// The tracks' sizes and the gaps between them.
double SizeOfTracks(std::span<const GridTrack> tracks, double gap);

}  // namespace bulkhead::layout
