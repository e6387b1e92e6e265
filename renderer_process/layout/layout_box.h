#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// Lays a box out by the algorithm of its kind, unless it has been laid out in an equal space since it last changed.
FragmentPtr LayoutBox(Box& box, const ConstraintSpace& space);

}  // namespace bulkhead::layout
