#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// Lays out a block container. https://drafts.csswg.org/css2/#normal-flow
FragmentPtr LayoutBlock(Box& box, const ConstraintSpace& space);

}  // namespace bulkhead::layout
