#pragma once

#include <optional>
#include <vector>

#include "renderer_process/css/style/length.h"
#include "renderer_process/platform/atom.h"

// The computed values of the grid properties. https://drafts.csswg.org/css-grid-2/
namespace bulkhead::css {

// No grid has more tracks than this on either side of its first line. Longer lists are cut, and further lines clamped.
inline constexpr int kMaxGridTracks = 10000;
// Repetitions name no more lines once an axis has this many names.
inline constexpr int kMaxGridLineNames = 100000;

// Every size is a minmax(). https://drafts.csswg.org/css-grid-2/#track-sizes
struct TrackSize {
  bool IsFlexible() const { return flex.has_value(); }
  bool operator==(const TrackSize&) const = default;

  Length min = Length::Auto();
  Length max = Length::Auto();
  std::optional<float> flex = {};  // In place of `max`.
  bool is_fit_content = false;     // `max` is its argument.
};

struct GridLineName {
  // Where it stands in relation to the tracks that repeat to fill the grid.
  enum class Zone : uint8_t { kBefore, kInside, kAfter };

  bool operator==(const GridLineName&) const = default;

  Atom name;
  int line = 0;  // From 0, with those tracks there once.
  Zone zone = Zone::kBefore;
};

// grid-template-rows or grid-template-columns. A repeat() with a number is already written out.
struct TrackList {
  bool operator==(const TrackList&) const = default;

  SharedList<TrackSize> tracks = {};
  SharedList<GridLineName> names = {};
  // The tracks of a repeat(auto-fill) or a repeat(auto-fit).
  uint16_t repeat_start = 0;
  uint16_t repeat_length = 0;
  uint16_t subgrid_lines = 0;  // A subgrid lists lines in place of tracks, and it is those that repeat.
  bool collapses_empty = false;
  bool is_subgrid = false;
};

// The names of a list's lines, in order, once its repetitions come to `repeated` tracks.
std::vector<GridLineName> ExpandLineNames(const TrackList& list, int repeated);

// What layout has made of such a list. https://drafts.csswg.org/css-grid-2/#resolved-track-list
struct UsedTracks {
  bool operator==(const UsedTracks&) const = default;

  std::vector<float> sizes = {};
  int leading = 0;  // The implicit tracks before the explicit ones.
  int repeated = 0;
  bool is_subgrid = false;
};

// A rectangle of grid-template-areas, between lines that are counted from 0. It has no name where the cells are dots.
struct NamedGridArea {
  bool operator==(const NamedGridArea&) const = default;

  Atom name;
  int row_start = 0;
  int row_end = 0;
  int column_start = 0;
  int column_end = 0;
};

// One end of an item's place. https://drafts.csswg.org/css-grid-2/#line-placement
struct GridLine {
  bool IsAuto() const { return number == 0 && name.empty(); }
  bool IsDefinite() const { return !IsAuto() && !is_span; }
  bool operator==(const GridLine&) const = default;

  Atom name = {};
  int number = 0;  // 0 if there is none.
  bool is_span = false;
};

struct GridAutoFlow {
  bool operator==(const GridAutoFlow&) const = default;

  bool by_column = false;
  bool is_dense = false;
};

}  // namespace bulkhead::css
