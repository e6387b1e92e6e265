#include "renderer_process/layout/table/column_widths.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/intrinsic_sizes.h"
#include "renderer_process/layout/table/distribute.h"

namespace bulkhead::layout {
namespace {

constexpr int kMaxTableWidth = 1'000'000;

LayoutUnit SumOf(std::span<const LayoutUnit> sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), LayoutUnit());
}

// https://drafts.csswg.org/css-tables-3/#computing-cell-measures
ColumnWish WishOfCell(Box& cell, bool is_fixed) {
  const Box& row = *cell.Parent();
  const AxisStyle style(cell.Style(), row.GetWritingMode(), kInlineAxis);
  const LayoutUnit insets = ResolveEdges(cell, 0, row.GetWritingMode()).Insets().Horizontal();
  const auto in_pixels = [&](const css::Length& length) -> std::optional<LayoutUnit> {
    if (!length.IsFixed()) return std::nullopt;
    return ToBorderBox(cell, Resolve(length, 0), insets);
  };
  const std::optional<LayoutUnit> width = in_pixels(style.Size());
  const MinMax content = is_fixed                                    ? MinMax{}
                         : cell.IsOrthogonalTo(row.GetWritingMode()) ? Contribution(cell, MeasuringSpace(row))
                                                                     : ContentSizes(cell);
  const MinMax limits{in_pixels(style.Min()).value_or(0), in_pixels(style.Max()).value_or(LayoutUnit::Max())};
  const LayoutUnit min = is_fixed ? 0 : limits.Clamp(content.min);
  return {.min = min,
          .max = std::max(min, limits.Clamp(width.value_or(content.max))),
          .percent = style.Size().IsPercent() ? style.Size().percent : 0,
          .beyond_percent = ToBorderBox(cell, insets, insets) - insets,
          .is_constrained = width.has_value(),
          .is_unused = false};
}

// A width in pixels takes the place of what the column's other cells would like, but not of what they need.
void MergeWish(ColumnWish& column, const ColumnWish& cell) {
  column.min = std::max(column.min, cell.min);
  if (column.is_constrained == cell.is_constrained) {
    column.max = std::max(column.max, cell.max);
  } else if (cell.is_constrained) {
    column.max = cell.max;
  }
  column.max = std::max(column.max, column.min);
  column.percent = std::max(column.percent, cell.percent);
  column.is_constrained = column.is_constrained || cell.is_constrained;
  column.is_unused = false;
}

bool HasWidth(const ColumnWish& column) { return column.is_constrained || column.percent > 0; }

// https://drafts.csswg.org/css-tables-3/#width-distribution-algorithm
std::vector<LayoutUnit> ShareAuto(std::span<const ColumnWish> columns, LayoutUnit width, bool may_stretch_constrained) {
  // Each guess lets one more kind of column have what it would like: percentages, then pixels, then the rest.
  const auto guess = [&](int stage) {
    std::vector<LayoutUnit> widths;
    widths.reserve(columns.size());
    for (const ColumnWish& column : columns) {
      const int needed = column.percent > 0 ? 1 : column.is_constrained ? 2 : 3;
      const LayoutUnit wanted = column.percent > 0 ? width.Scaled(column.percent / 100.0) : column.max;
      widths.push_back(stage >= needed ? std::max(column.min, wanted) : column.min);
    }
    return widths;
  };
  std::vector<LayoutUnit> widths = guess(0);
  for (int stage = 1; stage <= 3 && SumOf(widths) < width; ++stage) {
    std::vector<LayoutUnit> next = guess(stage);
    if (SumOf(next) > width) {
      const std::vector<LayoutUnit> from = widths;
      Distribute(width - SumOf(from), widths, [&](size_t i) { return (next[i] - from[i]).ToDouble(); });
      return widths;
    }
    widths = std::move(next);
  }

  // https://drafts.csswg.org/css-tables-3/#distributing-width-to-columns
  const LayoutUnit excess = (width - SumOf(widths)).NonNegative();
  const auto share_among = [&](auto takes) {
    return Distribute(excess, widths, [&](size_t i) { return takes(columns[i]) ? columns[i].max.ToDouble() : 0; }) ||
           Distribute(excess, widths, [&](size_t i) { return takes(columns[i]) ? 1 : 0; });
  };
  if (share_among([](const ColumnWish& column) { return !HasWidth(column) && !column.is_unused; })) return widths;
  if (may_stretch_constrained &&
      share_among([](const ColumnWish& column) { return column.is_constrained && column.percent == 0; })) {
    return widths;
  }
  Distribute(excess, widths, [&](size_t i) { return columns[i].percent; });
  return widths;
}

// https://drafts.csswg.org/css-tables-3/#width-distribution-in-fixed-mode
std::vector<LayoutUnit> ShareFixed(std::span<const ColumnWish> columns, LayoutUnit width) {
  std::vector<LayoutUnit> widths;
  widths.reserve(columns.size());
  const auto share_of = [&](const ColumnWish& column) {
    return column.percent > 0 ? width.ToDouble() * column.percent / 100 + column.beyond_percent.ToDouble() : 0;
  };
  double shares = 0;
  for (const ColumnWish& column : columns) {
    widths.push_back(column.percent == 0 && column.is_constrained ? column.max : 0);
    shares += share_of(column);
  }
  const LayoutUnit for_percentages = std::min(LayoutUnit::Nearest(shares), (width - SumOf(widths)).NonNegative());
  Distribute(for_percentages, widths, [&](size_t i) { return share_of(columns[i]); });

  const std::vector<LayoutUnit> given = widths;
  const LayoutUnit excess = (width - SumOf(widths)).NonNegative();
  Distribute(excess, widths, [&](size_t i) { return HasWidth(columns[i]) ? 0 : 1; }) ||
      Distribute(excess, widths, [&](size_t i) { return columns[i].percent == 0 ? given[i].ToDouble() : 0; }) ||
      Distribute(excess, widths, [&](size_t i) { return columns[i].percent; }) ||
      Distribute(excess, widths, [](size_t) { return 1; });
  return widths;
}

void AddFixedCell(TableGrid& grid, const TableGrid::Cell& cell) {
  const ColumnWish wish = WishOfCell(*cell.box, true);
  const LayoutUnit each = (wish.max - grid.spacing.x * (cell.column_span - 1)).NonNegative() / cell.column_span;
  for (ColumnWish& column : std::span(grid.columns).subspan(cell.column, cell.column_span)) {
    if (HasWidth(column)) continue;
    column = {.max = each,
              .percent = wish.percent / cell.column_span,
              .beyond_percent = cell.column_span == 1 ? wish.beyond_percent : 0,
              .is_constrained = wish.is_constrained,
              .is_unused = false};
  }
}

// https://drafts.csswg.org/css-tables-3/#min-content-width-of-a-column-based-on-cells-of-span-up-to-n-n--1
void AddSpanningCell(TableGrid& grid, const TableGrid::Cell& cell) {
  const ColumnWish wish = WishOfCell(*cell.box, false);
  const std::span<ColumnWish> columns = std::span(grid.columns).subspan(cell.column, cell.column_span);
  columns.front().is_unused = false;

  // The columns without a percentage make up what the cell's is short of.
  float missing = wish.percent;
  double total_max = 0;
  int takers = 0;
  for (const ColumnWish& column : columns) {
    missing -= column.percent;
    if (column.percent > 0 || column.is_unused) continue;
    total_max += column.max.ToDouble();
    ++takers;
  }
  for (ColumnWish& column : columns) {
    if (missing <= 0 || column.percent > 0 || column.is_unused) continue;
    column.percent = total_max > 0 ? missing * column.max.ToDouble() / total_max : missing / takers;
  }

  const LayoutUnit spacing = grid.SpacingAfterColumns(cell.column, cell.column + cell.column_span) - grid.spacing.x;
  const std::vector<LayoutUnit> mins = ShareAuto(columns, (wish.min - spacing).NonNegative(), true);
  for (size_t i = 0; i < columns.size(); ++i) columns[i].min = std::max(columns[i].min, mins[i]);
  const std::vector<LayoutUnit> maxes = ShareAuto(columns, (wish.max - spacing).NonNegative(), wish.is_constrained);
  for (size_t i = 0; i < columns.size(); ++i) columns[i].max = std::max({columns[i].max, columns[i].min, maxes[i]});
}

}  // namespace

void MeasureColumns(TableGrid& grid) {
  grid.columns.assign(grid.column_count, {.is_unused = !grid.is_fixed});
  for (const TableGrid::Part& part : grid.column_boxes) {
    const css::Length& width = part.box->StyleAlong(kInlineAxis).Size();
    const LayoutUnit least = Resolve(part.box->StyleAlong(kInlineAxis).Min(), 0);
    if ((width.IsKeyword() || width.IsZero()) && least == 0) continue;
    for (ColumnWish& column : std::span(grid.columns).subspan(part.begin, part.end - part.begin)) {
      if (HasWidth(column)) continue;
      column = {.min = least,
                .max = std::max(least, Resolve(width, 0)),
                .percent = width.percent,
                .is_constrained = width.IsFixed(),
                .is_unused = false};
    }
  }

  if (grid.is_fixed) {
    if (grid.rows.empty()) return;
    for (const TableGrid::Cell& cell : grid.CellsOf(grid.rows.front())) AddFixedCell(grid, cell);
    return;
  }
  std::vector<TableGrid::Cell> spanning;
  for (const TableGrid::Cell& cell : grid.cells) {
    cell.column_span > 1 ? spanning.push_back(cell)
                         : MergeWish(grid.columns[cell.column], WishOfCell(*cell.box, false));
  }
  std::ranges::stable_sort(spanning, {}, &TableGrid::Cell::column_span);
  for (const TableGrid::Cell& cell : spanning) AddSpanningCell(grid, cell);

  float percent_left = 100;
  for (ColumnWish& column : grid.columns) {
    column.percent = std::min(column.percent, percent_left);
    percent_left -= column.percent;
  }
}

MinMax ColumnsSizes(const TableGrid& grid, bool honor_percentages) {
  MinMax sizes;
  double percent = 0;
  double without_percent = 0;
  double needed = 0;
  for (const ColumnWish& column : grid.columns) {
    sizes.min += grid.is_fixed && column.is_constrained && column.percent == 0 ? column.max : column.min;
    sizes.max += column.max;
    percent += column.percent;
    if (column.percent > 0) {
      needed = std::max(needed, column.max.ToDouble() * 100 / column.percent);
    } else {
      without_percent += column.max.ToDouble();
    }
  }
  if (honor_percentages && percent > 0) {
    if (without_percent > 0)
      needed = std::max(needed, percent < 100 ? without_percent * 100 / (100 - percent) : kMaxTableWidth);
    sizes.max = std::max(sizes.max, LayoutUnit::From(std::min<double>(needed, kMaxTableWidth)));
  }
  return sizes;
}

std::vector<LayoutUnit> ColumnWidths(const TableGrid& grid, LayoutUnit width) {
  return grid.is_fixed ? ShareFixed(grid.columns, width) : ShareAuto(grid.columns, width, true);
}

}  // namespace bulkhead::layout
