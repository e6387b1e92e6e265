#pragma once

#include <map>
#include <optional>
#include <utility>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/grid/grid.h"

namespace bulkhead::layout {

// The baselines that a grid's items share along one axis. https://drafts.csswg.org/css-grid-2/#algo-baseline-shims
class GridBaselines {
 public:
  GridBaselines(const Grid& grid, Axis axis) : grid_(grid), axis_(axis) {}

  bool TakesPart(const GridItem& item) const;
  // These are for an item that does. All are added before any is asked about.
  void Add(const GridItem& item, const Fragment& fragment);
  ItemBaseline BaselineOf(const GridItem& item, const Fragment& fragment) const;
  // How far it moves from the side of its area that its group goes to.
  LayoutUnit ShiftOf(const GridItem& item, const ItemBaseline& baseline) const;

 private:
  using Group = std::pair<int, bool>;  // A track, and a side of that.

  Group GroupOf(const GridItem& item, const ItemBaseline& baseline) const;

  const Grid& grid_;
  const Axis axis_;
  std::map<Group, LayoutUnit> ascents_;
};

}  // namespace bulkhead::layout
