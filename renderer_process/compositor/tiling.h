#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/geometry.h"
#include "renderer_process/paint/display_list.h"

namespace bulkhead::compositor {

inline constexpr int kTileSize = 256;

// The items of a display list that are rastered together, over one colour.
struct Picture {
  std::shared_ptr<const paint::DisplayList> list;
  std::vector<uint32_t> items = {};  // Their indices. A group stands for all that is in it.
  Color background = {};
  // A little before the origin, so that what spills over a small box's corner does not need three more tiles.
  Point grid_corner = {-32, -32};
};

// What one cell of a picture's grid shows.
struct TilePlan {
  // Such a cell is one quad of colour, and has no memory.
  bool IsSolid() const { return items.empty(); }
  size_t PixelCount() const { return static_cast<size_t>(rect.width) * rect.height; }
  // Whether the two would be rastered to the same pixels. This is how damage is found: nothing reports a change, and
  // so none can be missed.
  bool LooksLike(const TilePlan& other) const;

  Rect cell;
  Rect rect = {};   // The part of the cell that the items touch. Only this needs pixels.
  Color base = {};  // Under all the items.
  float scale = 1;
  std::shared_ptr<const paint::DisplayList> list = {};
  std::vector<uint32_t> items = {};  // The indices of those that touch the cell, and of the groups that they are in.
};

// Plans each cell that `area` touches, row by row, in one pass over the picture. `area` and the cells are in pixels,
// of which there are `scale` to one unit of the list.
std::vector<TilePlan> CutIntoTiles(const Picture& picture, float scale, const Rect& area);

}  // namespace bulkhead::compositor
