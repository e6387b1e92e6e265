#pragma once

#include <array>
#include <vector>

#include "renderer_process/layout/grid/grid_lines.h"
#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

struct GridItem {
  Box* box = nullptr;
  std::array<GridSpan, 2> area = {};  // By Axis, from the first line of the implicit grid.
};

struct GridPlacement {
  std::vector<GridItem> items;  // As `order` has them.
  std::array<int, 2> track_count = {};
  std::array<int, 2> leading_tracks = {};  // Those before the explicit grid.
};

// Gives each child an area. Along an axis that `is_closed`, as a subgrid's is, there are no implicit tracks.
// Items that are placed automatically may go past css::kMaxGridTracks, but then span one track.
// https://drafts.csswg.org/css-grid-2/#auto-placement-algo
GridPlacement PlaceGridItems(Box& container, const std::array<ExplicitTracks, 2>& tracks,
                             std::array<bool, 2> is_closed);

}  // namespace bulkhead::layout
