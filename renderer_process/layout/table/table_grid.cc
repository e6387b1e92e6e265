#include "renderer_process/layout/table/table_grid.h"

#include <algorithm>

#include "renderer_process/html/elements/html_table_element.h"
#include "renderer_process/layout/table/collapsed_borders.h"
#include "renderer_process/layout/table/column_widths.h"

namespace bulkhead::layout {
namespace {

// Cells past this many columns share the last one.
constexpr uint32_t kMaxColumns = 8192;

void AddSection(TableGrid& grid, Box& section) {
  const auto begin = static_cast<uint32_t>(grid.rows.size());
  for (Box& row : ChildrenOf(section)) grid.rows.push_back({&row});
  const auto end = static_cast<uint32_t>(grid.rows.size());
  grid.sections.push_back({&section, begin, end});

  std::vector<uint32_t> taken_until;  // For each column, the first row that no cell from above reaches into.
  for (uint32_t row = begin; row < end; ++row) {
    grid.rows[row].begin = grid.cells.size();
    uint32_t column = 0;
    for (Box& box : ChildrenOf(*grid.rows[row].box)) {
      while (column < taken_until.size() && taken_until[column] > row) ++column;
      column = std::min(column, kMaxColumns - 1);
      const auto* element = box.IsPrincipal() ? dom::As<html::HtmlTableCellElement>(box.GetNode()) : nullptr;
      const uint32_t rows = element ? element->RowSpan() : 1;
      const TableGrid::Cell cell{&box, row, column, rows == 0 ? end - row : std::min(rows, end - row),
                                 std::min(element ? element->ColSpan() : 1, kMaxColumns - column)};
      grid.cells.push_back(cell);
      column += cell.column_span;
      grid.column_count = std::max(grid.column_count, column);
      if (cell.row_span > 1) {
        taken_until.resize(std::max<size_t>(taken_until.size(), column));
        std::fill_n(taken_until.begin() + cell.column, cell.column_span, row + cell.row_span);
      }
    }
    grid.rows[row].end = grid.cells.size();
  }
}

// Returns the column after those of `box`.
uint32_t AddColumnBox(TableGrid& grid, Box& box, uint32_t begin) {
  uint32_t end = begin;
  for (Box& child : ChildrenOf(box)) end = AddColumnBox(grid, child, end);
  if (!box.FirstChild()) {
    const auto* element = box.IsPrincipal() ? dom::As<html::HtmlTableColElement>(box.GetNode()) : nullptr;
    end = std::min(begin + (element ? element->Span() : 1), kMaxColumns);
  }
  grid.column_boxes.push_back({&box, begin, end});
  grid.column_count = std::max(grid.column_count, end);
  return end;
}

void AddChildren(TableGrid& grid, const Box& table) {
  Box* header = nullptr;
  Box* footer = nullptr;
  std::vector<Box*> sections;
  uint32_t column = 0;
  for (Box& child : ChildrenOf(table)) {
    const css::Display display = child.Style().display;
    if (child.IsTableCaption()) {
      grid.captions.push_back(&child);
    } else if (child.Kind() == BoxKind::kTableColumn) {
      column = AddColumnBox(grid, child, column);
    } else if (display == css::Display::kTableHeaderGroup && !header) {
      header = &child;
    } else if (display == css::Display::kTableFooterGroup && !footer) {
      footer = &child;
    } else {
      sections.push_back(&child);
    }
  }
  if (header) AddSection(grid, *header);
  for (Box* section : sections) AddSection(grid, *section);
  if (footer) AddSection(grid, *footer);
}

}  // namespace

LayoutUnit TableGrid::SpacingAfterColumns(uint32_t begin, uint32_t end) const {
  return spacing.x * std::count_if(columns.begin() + begin, columns.begin() + end,
                                   [](const ColumnWish& column) { return !column.is_unused; });
}

const std::shared_ptr<const TableGrid>& TableGridOf(Box& table) {
  if (table.cache.table_grid) return table.cache.table_grid;
  const css::ComputedStyle& style = table.Style();
  auto grid = std::make_shared<TableGrid>();
  AddChildren(*grid, table);
  const css::Length& width = table.StyleAlong(kInlineAxis).Size();
  grid->is_fixed =
      style.table_layout == css::TableLayout::kFixed && !width.IsAuto() && width.type != css::Length::Type::kMaxContent;
  if (style.border_collapse == css::BorderCollapse::kSeparate && grid->column_count > 0) {
    grid->spacing = {static_cast<int>(style.border_spacing.horizontal),
                     static_cast<int>(style.border_spacing.vertical)};
  }
  CollapseBorders(table, *grid);
  MeasureColumns(*grid);
  return table.cache.table_grid = std::move(grid);
}

}  // namespace bulkhead::layout
