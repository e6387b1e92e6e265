#pragma once

#include <cstdint>
#include <vector>

#include "base/geometry.h"
#include "renderer_process/paint/display_list.h"

namespace bulkhead::compositor {

inline constexpr int kTileSize = 256;
inline constexpr size_t kTilePixels = size_t{kTileSize} * kTileSize;

// What one tile of a document's grid shows.
struct TilePlan {
  // Such a tile is one quad of colour, and has no memory.
  bool IsSolid() const { return items.empty(); }

  Rect rect;
  Color base;                   // Opaque, and under all the items.
  std::vector<uint32_t> items;  // The indices of those that touch the tile, and of the groups that they are in.
};

// Plans each tile that `area` touches, row by row, in one pass over the list.
std::vector<TilePlan> CutIntoTiles(const paint::DisplayList& list, Color background, const Rect& area);

}  // namespace bulkhead::compositor
