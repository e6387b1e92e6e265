#pragma once

#include <span>

#include "renderer_process/layout/layout_unit.h"

namespace bulkhead::layout {

// Adds `amount` to `sizes`, in proportion to `weight(index)`, and loses none of it to rounding. If all weights are
// zero it does nothing, and returns false.
template <typename Weight>
bool Distribute(LayoutUnit amount, std::span<LayoutUnit> sizes, Weight weight) {
  double total = 0;
  for (size_t index = 0; index < sizes.size(); ++index) total += weight(index);
  if (total <= 0) return false;
  double passed = 0;
  LayoutUnit given = 0;
  for (size_t index = 0; index < sizes.size(); ++index) {
    passed += weight(index);
    const LayoutUnit due = LayoutUnit::FromRaw(std::llround(amount.Raw() * (passed / total)));
    sizes[index] += due - given;
    given = due;
  }
  return true;
}

}  // namespace bulkhead::layout
