#pragma once

#include <optional>

#include "renderer_process/layout/fragment.h"

// https://drafts.csswg.org/css-grid-2/
namespace bulkhead::layout {

FragmentPtr LayoutGrid(Box& container, const ConstraintSpace& space);

// For the content box. https://drafts.csswg.org/css-grid-2/#intrinsic-sizes
MinMax GridContentSizes(Box& container, std::optional<LayoutUnit> height);

}  // namespace bulkhead::layout
