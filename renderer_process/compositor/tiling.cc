#include "renderer_process/compositor/tiling.h"

#include <algorithm>

namespace bulkhead::compositor {
namespace {

int TileIndexOf(int pixel) { return (pixel < 0 ? pixel - (kTileSize - 1) : pixel) / kTileSize; }

// The columns and rows of the tiles that `pixels` touches.
Rect TilesUnder(const Rect& pixels) {
  if (pixels.IsEmpty()) return {};
  return Rect::FromEdges(TileIndexOf(pixels.x), TileIndexOf(pixels.y), TileIndexOf(pixels.Right() - 1) + 1,
                         TileIndexOf(pixels.Bottom() - 1) + 1);
}

class TileCutter {
 public:
  TileCutter(const Picture& picture, float scale, const Rect& area)
      : list_(*picture.list), corner_(picture.grid_corner), grid_(TilesUnder(area.Translated(-corner_))) {
    groups_.push_back({UINT32_MAX, {scale, 0, 0, scale}, 0, grid_});
    for (int row = grid_.y; row < grid_.Bottom(); ++row) {
      for (int column = grid_.x; column < grid_.Right(); ++column) {
        plans_.push_back({.cell = {corner_.x + column * kTileSize, corner_.y + row * kTileSize, kTileSize, kTileSize},
                          .base = picture.background,
                          .scale = scale,
                          .list = picture.list});
      }
    }
  }

  // Returns the index of the next item that can show.
  uint32_t Add(uint32_t index) {
    while (index >= groups_.back().end) groups_.pop_back();
    const GroupReach& outer = groups_.back();
    const paint::DisplayItem& item = list_.items[index];
    const RectF bounds = outer.transform.Map(item.bounds).Inflated(outer.filter_reach);
    const Rect pixels = EnclosingRect(bounds);
    const Rect tiles = TilesUnder(pixels.Translated(-corner_)).Intersection(outer.tiles);
    if (tiles.IsEmpty()) return index + item.Extent();

    const bool is_outermost = groups_.size() == 1;
    const auto* fill = is_outermost ? std::get_if<paint::FillRect>(&item.operation) : nullptr;
    for (int row = tiles.y; row < tiles.Bottom(); ++row) {
      for (int column = tiles.x; column < tiles.Right(); ++column) {
        TilePlan& plan = plans_[(row - grid_.y) * grid_.width + column - grid_.x];
        const bool hides = fill && (fill->color.IsOpaque() || (plan.IsSolid() && plan.base.IsTransparent()));
        if (hides && bounds.Contains(ToRectF(plan.cell))) {
          plan.base = fill->color;
          plan.items.clear();
          plan.rect = {};
          continue;
        }
        plan.items.push_back(index);
        if (is_outermost) plan.rect = plan.rect.Union(pixels.Intersection(plan.cell));
      }
    }
    if (const paint::Group* group = item.AsGroup()) {
      groups_.push_back({index + item.Extent(), outer.transform * group->transform,
                         outer.filter_reach + FilterReach(ScaleFilters(group->filters, outer.transform.Scale())),
                         tiles});
    }
    return index + 1;
  }

  std::vector<TilePlan> Finish() {
    // A group with nothing after it has nothing in it.
    for (TilePlan& plan : plans_) {
      while (!plan.items.empty() && list_.items[plan.items.back()].AsGroup()) plan.items.pop_back();
    }
    return std::move(plans_);
  }

 private:
  // How the items inside a group reach the picture's pixels.
  struct GroupReach {
    uint32_t end;
    AffineTransform transform;
    float filter_reach;
    Rect tiles;  // Those that have the group.
  };

  const paint::DisplayList& list_;
  const Point corner_;
  const Rect grid_;
  std::vector<TilePlan> plans_;
  std::vector<GroupReach> groups_;
};

// Of the items that a plan has from `at` on, how many belong to the one there.
ptrdiff_t ExtentInPlan(const TilePlan& plan, size_t at) {
  const auto first = plan.items.begin() + at;
  return std::lower_bound(first, plan.items.end(), *first + plan.list->items[*first].Extent()) - first;
}

// What a group holds in other tiles changes its size and its bounds, but nothing in this one.
bool HaveSameEffect(paint::Group a, const paint::Group& b) {
  a.size = b.size;
  a.compositing = b.compositing;
  return a == b;
}

}  // namespace

bool TilePlan::LooksLike(const TilePlan& other) const {
  if (rect != other.rect || base != other.base || scale != other.scale || items.size() != other.items.size()) {
    return false;
  }
  if (list == other.list && items == other.items) return true;
  for (size_t at = 0; at < items.size(); ++at) {
    const paint::DisplayItem& ours = list->items[items[at]];
    const paint::DisplayItem& theirs = other.list->items[other.items[at]];
    const bool is_same = ours.AsGroup() && theirs.AsGroup() ? HaveSameEffect(*ours.AsGroup(), *theirs.AsGroup()) &&
                                                                  ExtentInPlan(*this, at) == ExtentInPlan(other, at)
                                                            : ours == theirs;
    if (!is_same) return false;
  }
  return true;
}

std::vector<TilePlan> CutIntoTiles(const Picture& picture, float scale, const Rect& area) {
  TileCutter cutter(picture, scale, area);
  for (const uint32_t first : picture.items) {
    const uint32_t end = first + picture.list->items[first].Extent();
    for (uint32_t index = first; index < end;) index = cutter.Add(index);
  }
  return cutter.Finish();
}

}  // namespace bulkhead::compositor
