#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// The min-content and max-content widths of a block container's content box: of its lines, blocks and floats.
MinMax FlowContentSizes(Box& container, const ConstraintSpace& space);

}  // namespace bulkhead::layout
