#include "renderer_process/compositor/tiling.h"

#include <algorithm>

#include "base/graphics/blur.h"

namespace bulkhead::compositor {
namespace {

int TileIndexOf(int pixel) { return (pixel < 0 ? pixel - (kTileSize - 1) : pixel) / kTileSize; }

// The columns and rows of the tiles that `pixels` touches.
Rect TilesUnder(const Rect& pixels) {
  if (pixels.IsEmpty()) return {};
  return Rect::FromEdges(TileIndexOf(pixels.x), TileIndexOf(pixels.y), TileIndexOf(pixels.Right() - 1) + 1,
                         TileIndexOf(pixels.Bottom() - 1) + 1);
}

// How the items inside a group reach the document's pixels.
struct GroupReach {
  uint32_t end;
  AffineTransform transform;
  float blur_reach;
  Rect tiles;  // Those that have the group.
};

}  // namespace

std::vector<TilePlan> CutIntoTiles(const paint::DisplayList& list, Color background, const Rect& area) {
  const Rect grid = TilesUnder(area);
  std::vector<TilePlan> plans;
  for (int row = grid.y; row < grid.Bottom(); ++row) {
    for (int column = grid.x; column < grid.Right(); ++column) {
      plans.push_back({.rect = {column * kTileSize, row * kTileSize, kTileSize, kTileSize}, .base = background});
    }
  }

  const auto count = static_cast<uint32_t>(list.items.size());
  std::vector<GroupReach> groups = {{.end = count, .transform = {}, .blur_reach = 0, .tiles = grid}};
  for (uint32_t index = 0; index < count; ++index) {
    while (index >= groups.back().end) groups.pop_back();
    const GroupReach& outer = groups.back();
    const paint::DisplayItem& item = list.items[index];
    const RectF bounds = outer.transform.Map(item.bounds).Inflated(outer.blur_reach);
    const Rect tiles = TilesUnder(EnclosingRect(bounds)).Intersection(outer.tiles);
    const auto* fill = std::get_if<paint::FillRect>(&item.operation);
    const bool may_hide = fill && fill->color.IsOpaque() && groups.size() == 1;
    for (int row = tiles.y; row < tiles.Bottom(); ++row) {
      for (int column = tiles.x; column < tiles.Right(); ++column) {
        TilePlan& plan = plans[(row - grid.y) * grid.width + column - grid.x];
        if (may_hide && bounds.Contains(ToRectF(plan.rect))) {
          plan.base = fill->color;
          plan.items.clear();
        } else {
          plan.items.push_back(index);
        }
      }
    }
    if (const auto* group = std::get_if<paint::Group>(&item.operation)) {
      groups.push_back({group->end, outer.transform * group->transform,
                        outer.blur_reach + BlurReach(group->blur * outer.transform.Scale()), tiles});
    }
  }

  // A group with nothing after it has nothing in it.
  for (TilePlan& plan : plans) {
    while (!plan.items.empty() && std::holds_alternative<paint::Group>(list.items[plan.items.back()].operation)) {
      plan.items.pop_back();
    }
  }
  return plans;
}

}  // namespace bulkhead::compositor
