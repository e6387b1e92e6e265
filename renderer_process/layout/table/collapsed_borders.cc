#include "renderer_process/layout/table/collapsed_borders.h"

#include <algorithm>
#include <utility>

namespace bulkhead::layout {
namespace {

using BorderSide = CollapsedBorder::Side;

// Spans can make a grid far larger than its markup. Past this many slots, cells keep their own borders.
constexpr size_t kMaxCollapsedSlots = size_t{1} << 22;

struct GridArea {
  uint32_t row_begin;
  uint32_t row_end;
  uint32_t column_begin;
  uint32_t column_end;
};

GridArea AreaOf(const TableGrid::Cell& cell) {
  return {cell.row, cell.row + cell.row_span, cell.column, cell.column + cell.column_span};
}

class BorderCollapser {
 public:
  BorderCollapser(TableGrid& grid, const Box& table)
      : grid_(grid), stride_(grid.column_count + 1), mode_(table.GetWritingMode()), rtl_(table.IsRtl()) {
    grid.edges_above.resize((grid.rows.size() + 1) * stride_);
    grid.edges_before.resize(grid.edges_above.size());
  }

  void MarkInside(const GridArea& area) {
    for (uint32_t row = area.row_begin; row < area.row_end; ++row) {
      for (uint32_t column = area.column_begin; column < area.column_end; ++column) {
        if (row > area.row_begin) grid_.edges_above[row * stride_ + column].is_inside_cell = true;
        if (column > area.column_begin) grid_.edges_before[row * stride_ + column].is_inside_cell = true;
      }
    }
  }

  // Of two equal borders, the one that was offered first wins.
  // https://drafts.csswg.org/css2/#border-conflict-resolution
  void Offer(const Box& box, const GridArea& area) {
    const css::ComputedStyle& style = box.Style();
    if (style.border_style == css::Sides<css::BorderStyle>{}) return;
    ForEachEdge(area, [&](GridEdge& edge, BorderSide side) {
      const css::Side own = css::PhysicalSide(mode_, side);
      const GridEdge offer{&box, side, css::OnSide(style.border_style, own), false,
                           css::OnSide(style.border_width, own)};
      if (edge.is_inside_cell || edge.style == css::BorderStyle::kHidden) return;
      if (offer.style == css::BorderStyle::kHidden ||
          std::pair(offer.width, offer.style) > std::pair(edge.width, edge.style)) {
        edge = offer;
      }
    });
  }

  // In the axes of the screen.
  Edges HalfWidths(const GridArea& area) {
    Edges halves;
    ForEachEdge(area, [&](const GridEdge& edge, BorderSide side) {
      LayoutUnit& half = css::OnSide(halves, css::PhysicalSide(mode_, side));
      half = std::max(half, LayoutUnit::From(edge.width / 2));
    });
    return halves;
  }

 private:
  template <typename Visit>
  void ForEachEdge(const GridArea& area, Visit visit) {
    if (area.row_begin == area.row_end) return;
    for (uint32_t column = area.column_begin; column < area.column_end; ++column) {
      visit(grid_.edges_above[area.row_begin * stride_ + column], BorderSide::kTop);
      visit(grid_.edges_above[area.row_end * stride_ + column], BorderSide::kBottom);
    }
    for (uint32_t row = area.row_begin; row < area.row_end; ++row) {
      visit(grid_.edges_before[row * stride_ + area.column_begin], rtl_ ? BorderSide::kRight : BorderSide::kLeft);
      visit(grid_.edges_before[row * stride_ + area.column_end], rtl_ ? BorderSide::kLeft : BorderSide::kRight);
    }
  }

  TableGrid& grid_;
  size_t stride_;
  css::WritingMode mode_;
  bool rtl_;
};

}  // namespace

void CollapseBorders(Box& table, TableGrid& grid) {
  const auto rows = static_cast<uint32_t>(grid.rows.size());
  const uint32_t columns = grid.column_count;
  if (table.Style().border_collapse == css::BorderCollapse::kSeparate || size_t{rows} * columns > kMaxCollapsedSlots) {
    table.SetCollapsedBorders(std::nullopt);
    for (const TableGrid::Cell& cell : grid.cells) cell.box->SetCollapsedBorders(std::nullopt);
    return;
  }

  BorderCollapser collapser(grid, table);
  for (const TableGrid::Cell& cell : grid.cells) collapser.MarkInside(AreaOf(cell));
  for (const TableGrid::Cell& cell : grid.cells) collapser.Offer(*cell.box, AreaOf(cell));
  for (uint32_t row = 0; row < rows; ++row) collapser.Offer(*grid.rows[row].box, {row, row + 1, 0, columns});
  for (const TableGrid::Part& part : grid.sections) collapser.Offer(*part.box, {part.begin, part.end, 0, columns});
  for (const TableGrid::Part& part : grid.column_boxes) collapser.Offer(*part.box, {0, rows, part.begin, part.end});
  collapser.Offer(table, {0, rows, 0, columns});

  table.SetCollapsedBorders(collapser.HalfWidths({0, rows, 0, columns}));
  for (const TableGrid::Cell& cell : grid.cells) cell.box->SetCollapsedBorders(collapser.HalfWidths(AreaOf(cell)));
}

std::vector<CollapsedBorder> PlaceCollapsedBorders(const TableGrid& grid, std::span<const LayoutUnit> column_lines,
                                                   std::span<const LayoutUnit> row_lines) {
  std::vector<CollapsedBorder> borders;
  const size_t stride = grid.column_count + 1;
  const auto half = [](const GridEdge& edge) { return LayoutUnit::From(edge.width / 2); };
  // Vertical borders go first. The horizontal ones then reach over the joints.
  for (size_t slot = 0; slot < grid.edges_before.size(); ++slot) {
    const GridEdge& edge = grid.edges_before[slot];
    if (edge.width == 0) continue;
    const size_t row = slot / stride;
    const LayoutRect rect{column_lines[slot % stride] - half(edge), row_lines[row], half(edge) * 2,
                          row_lines[row + 1] - row_lines[row]};
    borders.push_back({rect, edge.source, edge.side, edge.style});
  }
  for (size_t slot = 0; slot < grid.edges_above.size(); ++slot) {
    const GridEdge& edge = grid.edges_above[slot];
    if (edge.width == 0) continue;
    // At a joint it stops short of a wider vertical border that runs on past it, and covers any other.
    const auto reach = [&](size_t joint) {
      const LayoutUnit above = joint >= stride ? half(grid.edges_before[joint - stride]) : 0;
      const LayoutUnit below = half(grid.edges_before[joint]);
      return std::min(above, below) > half(edge) ? -std::min(above, below) : std::max(above, below);
    };
    const size_t column = slot % stride;
    const bool rtl = column_lines[column] > column_lines[column + 1];
    const LayoutUnit left = column_lines[column + (rtl ? 1 : 0)] - reach(slot + (rtl ? 1 : 0));
    const LayoutUnit right = column_lines[column + (rtl ? 0 : 1)] + reach(slot + (rtl ? 0 : 1));
    borders.push_back({{left, row_lines[slot / stride] - half(edge), right - left, half(edge) * 2},
                       edge.source,
                       edge.side,
                       edge.style});
  }
  return borders;
}

}  // namespace bulkhead::layout
