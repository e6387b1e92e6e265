// How narrow and how wide a box would like to be. https://drafts.csswg.org/css-sizing-3/#intrinsic-sizes
#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// The min-content and max-content widths of the border box, whatever its own width properties say. It is cached.
MinMax ContentSizes(Box& box);

// What the box's margin box adds to its parent's. https://drafts.csswg.org/css-sizing-3/#intrinsic-contribution
MinMax Contribution(Box& box);

}  // namespace bulkhead::layout
