// https://drafts.csswg.org/css2/#collapsing-borders
#pragma once

#include <span>
#include <vector>

#include "renderer_process/layout/table/table_grid.h"

namespace bulkhead::layout {

// Picks the border of each edge of the grid, and gives the table and each cell half of those around it.
void CollapseBorders(Box& table, TableGrid& grid);

// The borders to paint, given where the lines between the columns and between the rows are.
std::vector<CollapsedBorder> PlaceCollapsedBorders(const TableGrid& grid, std::span<const LayoutUnit> column_lines,
                                                   std::span<const LayoutUnit> row_lines);

}  // namespace bulkhead::layout
