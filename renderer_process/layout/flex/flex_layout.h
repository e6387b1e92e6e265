// https://drafts.csswg.org/css-flexbox-1/#layout-algorithm
#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

FragmentPtr LayoutFlex(Box& container, const ConstraintSpace& space);

// For the content box. https://drafts.csswg.org/css-flexbox-1/#intrinsic-sizes
MinMax FlexContentSizes(Box& container, const ConstraintSpace& measuring);

}  // namespace bulkhead::layout
