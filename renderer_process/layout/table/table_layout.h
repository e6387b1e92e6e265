// https://drafts.csswg.org/css-tables-3/#table-layout-algorithm
#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// One fragment holds the captions and the grid.
FragmentPtr LayoutTable(Box& table, const ConstraintSpace& space);

// For the border box.
MinMax TableContentSizes(Box& table);

}  // namespace bulkhead::layout
