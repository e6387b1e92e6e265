// https://drafts.csswg.org/css-tables-3/#table-layout-algorithm
#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// One fragment holds the captions and the grid.
FragmentPtr LayoutTable(Box& table, const ConstraintSpace& space);

// What its captions add to the height that its properties give it.
LayoutUnit CaptionsHeight(Box& table, LayoutUnit width);

// For the border box. A table that sizes itself widens until columns with percentages have both their share and their
// content. One that is being measured for a cell or a flex item around it does not, or that would take all the room.
enum class TableMeasure { kForItself, kForAncestor };
MinMax TableContentSizes(Box& table, TableMeasure measure);

}  // namespace bulkhead::layout
