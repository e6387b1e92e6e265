// https://drafts.csswg.org/css-tables-3/#computing-the-table-width
#pragma once

#include <vector>

#include "renderer_process/layout/table/table_grid.h"

namespace bulkhead::layout {

// Fills in `grid.columns`.
void MeasureColumns(TableGrid& grid);

// The least and the most that all columns together would take. With `honor_percentages`, the most is wide enough for
// each column to have both its share and its content.
MinMax ColumnsSizes(const TableGrid& grid, bool honor_percentages);

// Shares out `width`, which does not include spacing.
std::vector<LayoutUnit> ColumnWidths(const TableGrid& grid, LayoutUnit width);

}  // namespace bulkhead::layout
