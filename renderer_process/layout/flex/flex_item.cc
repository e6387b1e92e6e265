#include "renderer_process/layout/flex/flex_item.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace bulkhead::layout {

void ResolveFlexibleLengths(std::span<FlexItem> items, LayoutUnit available) {
  // 1. Grow or shrink?
  LayoutUnit hypothetical = 0;
  for (const FlexItem& item : items) hypothetical += item.HypotheticalSize() + item.margins;
  const bool grows = hypothetical < available;
  const auto factor = [&](const FlexItem& item) {
    return grows ? item.box->Style().flex_grow : item.box->Style().flex_shrink;
  };
  const auto weight = [&](const FlexItem& item) {
    return factor(item) * (grows ? 1 : (item.base_size - item.insets).ToDouble());
  };
  const auto free_space = [&] {
    LayoutUnit free = available;
    for (const FlexItem& item : items) free -= (item.is_frozen ? item.size : item.base_size) + item.margins;
    return free.ToDouble();
  };

  // 2-4. Freeze the items that cannot move that way.
  for (FlexItem& item : items) {
    item.size = item.HypotheticalSize();
    item.is_frozen = factor(item) == 0 || (grows ? item.base_size > item.size : item.base_size < item.size);
  }
  const double initial_free = free_space();

  // 5. Share out the free space, freeze the items that hit a limit, and repeat.
  std::vector<LayoutUnit> violations(items.size());
  while (!std::ranges::all_of(items, &FlexItem::is_frozen)) {
    double factors = 0;
    double weights = 0;
    for (const FlexItem& item : items) {
      factors += item.is_frozen ? 0 : factor(item);
      weights += item.is_frozen ? 0 : weight(item);
    }
    double free = free_space();
    if (factors < 1 && std::abs(initial_free * factors) < std::abs(free)) free = initial_free * factors;

    LayoutUnit total_violation = 0;
    for (size_t index = 0; index < items.size(); ++index) {
      FlexItem& item = items[index];
      if (item.is_frozen) continue;
      const LayoutUnit target = item.base_size + LayoutUnit::From(weights > 0 ? free * weight(item) / weights : 0);
      item.size = item.limits.Clamp(target);
      total_violation += violations[index] = item.size - target;
    }
    for (size_t index = 0; index < items.size(); ++index) {
      const bool freezes =
          total_violation == 0 || (total_violation > 0 ? violations[index] > 0 : violations[index] < 0);
      if (freezes) items[index].is_frozen = true;
    }
  }
}

}  // namespace bulkhead::layout
