#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// What the cells of a column, or one cell, ask of its width.
struct ColumnWish {
  LayoutUnit min = 0;
  LayoutUnit max = 0;
  float percent = 0;
  LayoutUnit beyond_percent = 0;  // In a fixed table: the padding and border that its percentage leaves out.
  bool is_constrained = false;    // `max` comes from a `width` in pixels.
  // No cell starts in the column and it has no width, so it takes no room and no spacing.
  bool is_unused = true;
};

// The border that wins on one edge of one slot.
struct GridEdge {
  const Box* source = nullptr;
  CollapsedBorder::Side side = CollapsedBorder::Side::kTop;
  css::BorderStyle style = css::BorderStyle::kNone;
  bool is_inside_cell = false;
  float width = 0;
};

// A table's boxes, sorted into rows and columns, and all about it that does not depend on its width.
// https://html.spec.whatwg.org/#forming-a-table
struct TableGrid {
  struct Cell {
    Box* box = nullptr;
    uint32_t row = 0;
    uint32_t column = 0;
    uint32_t row_span = 1;
    uint32_t column_span = 1;
  };
  // A section's rows, a row's cells, or the columns of a <col> or <colgroup>.
  struct Part {
    Box* box = nullptr;
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  std::span<const Cell> CellsOf(const Part& row) const {
    return std::span(cells).subspan(row.begin, row.end - row.begin);
  }
  // The spacing between and around the columns from `begin` to `end`, without that before the first.
  LayoutUnit SpacingAfterColumns(uint32_t begin, uint32_t end) const;

  std::vector<Box*> captions;
  std::vector<Part> sections;  // The header first, and the footer last.
  std::vector<Part> rows;
  std::vector<Cell> cells;
  std::vector<Part> column_boxes;  // A group comes after its columns.
  uint32_t column_count = 0;

  bool is_fixed = false;
  Offset spacing;
  std::vector<ColumnWish> columns;
  // With collapsed borders: the edge above, and the edge before, each slot of a grid that is one larger both ways.
  std::vector<GridEdge> edges_above;
  std::vector<GridEdge> edges_before;
};

// Cached on the table until something in it changes.
const std::shared_ptr<const TableGrid>& TableGridOf(Box& table);

}  // namespace bulkhead::layout
