#include "renderer_process/layout/table/table_layout.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/fragment_builder.h"
#include "renderer_process/layout/intrinsic_sizes.h"
#include "renderer_process/layout/layout_box.h"
#include "renderer_process/layout/table/collapsed_borders.h"
#include "renderer_process/layout/table/column_widths.h"
#include "renderer_process/layout/table/distribute.h"

namespace bulkhead::layout {
namespace {

LayoutUnit HorizontalSpacing(const TableGrid& grid) {
  return grid.spacing.x + grid.SpacingAfterColumns(0, grid.column_count);
}

bool IsSizedByOuterAlgorithm(const Box& table) {
  for (const Box* box = &table; box; box = box->Parent()) {
    if (box->IsTableCell() || box->IsFlexItem()) return true;
  }
  return false;
}

bool AlignsToRowBaseline(const Box& cell) {
  const css::VerticalAlignKeyword align = cell.Style().vertical_align.keyword;
  return align != css::VerticalAlignKeyword::kTop && align != css::VerticalAlignKeyword::kMiddle &&
         align != css::VerticalAlignKeyword::kBottom;
}

ConstraintSpace SpaceInTable(const Box& table, LayoutUnit width) {
  return {.available_inline_size = width, .percent_inline_size = width, .writing_mode = table.GetWritingMode()};
}

LayoutUnit CellBaseline(const Fragment& cell) { return cell.first_baseline.value_or(cell.ContentBox().Bottom()); }

class TableLayout {
 public:
  TableLayout(Box& table, const TableGrid& grid, const ConstraintSpace& space)
      : table_(table), grid_(grid), builder_(table, space), insets_(builder_->border + builder_->padding) {}

  FragmentPtr Run() {
    builder_.ResolveSize();
    PlaceColumns();
    const LayoutUnit grid_top = PlaceCaptions(css::CaptionSide::kTop, 0);
    MeasureRows();
    const LayoutUnit grid_height = StretchRows();
    PlaceRows(grid_top + insets_.top);
    for (const TableGrid::Part& part : grid_.column_boxes) {
      if (part.box->Parent() == &table_) AddColumnBox(part);
    }
    for (size_t section = 0; section < grid_.sections.size(); ++section) AddSection(section);
    if (!grid_.edges_above.empty()) AddCollapsedBorders();

    builder_->height = PlaceCaptions(css::CaptionSide::kBottom, grid_top + grid_height);
    builder_->content_height = builder_->height - grid_height + natural_height_;
    builder_->decoration_inset = {.top = grid_top, .bottom = builder_->height - grid_top - grid_height};
    builder_->depends_on_height = true;
    return builder_.Finish();
  }

 private:
  struct Row {
    LayoutUnit top = 0;
    std::optional<LayoutUnit> baseline;
    bool is_constrained = false;  // It or one of its cells has a height.
  };

  const css::Length& HeightOf(const Box& part) const {
    return AxisStyle(part.Style(), table_.GetWritingMode(), kBlockAxis).Size();
  }

  void PlaceColumns() {
    const std::vector<LayoutUnit> widths =
        ColumnWidths(grid_, (builder_->width - insets_.Horizontal() - HorizontalSpacing(grid_)).NonNegative());
    column_starts_.emplace_back(0);
    for (size_t column = 0; column < widths.size(); ++column) {
      column_starts_.push_back(column_starts_.back() + widths[column] +
                               (grid_.columns[column].is_unused ? 0 : grid_.spacing.x));
    }
    rows_left_ = insets_.left + grid_.spacing.x;
    rows_width_ = (builder_->width - insets_.Horizontal() - grid_.spacing.x * 2).NonNegative();
  }

  // The left edge and width of some columns, within a row.
  std::pair<LayoutUnit, LayoutUnit> ColumnsSpan(uint32_t begin, uint32_t end) const {
    const LayoutUnit width = (column_starts_[end] - column_starts_[begin] - grid_.spacing.x).NonNegative();
    return {table_.IsRtl() ? rows_width_ - column_starts_[begin] - width : column_starts_[begin], width};
  }

  // Returns their bottom.
  LayoutUnit PlaceCaptions(css::CaptionSide side, LayoutUnit top) {
    for (Box* caption : grid_.captions) {
      if (caption->Style().caption_side != side) continue;
      FragmentPtr fragment = LayoutBox(*caption, SpaceInTable(table_, builder_->width));
      const LayoutUnit free = builder_->width - fragment->MarginBoxWidth();
      const LayoutUnit along =
          OffsetFromStart({}, free, AxisStyle(caption->Style(), table_.GetWritingMode(), kInlineAxis), table_.IsRtl());
      const Offset offset{(table_.IsRtl() ? free - along : along) + fragment->margin.left, top + fragment->margin.top};
      top += fragment->MarginBoxHeight();
      builder_.AddChild(std::move(fragment), offset);
    }
    return top;
  }

  ConstraintSpace CellSpace(const TableGrid::Cell& cell) const {
    const LayoutUnit width = ColumnsSpan(cell.column, cell.column + cell.column_span).second;
    return {.available_inline_size = width,
            .percent_inline_size = rows_width_,
            .fixed_inline_size = width,
            .writing_mode = table_.GetWritingMode(),
            .trial_depth = builder_->space.trial_depth};
  }

  LayoutUnit BaselineShiftOf(const TableGrid::Cell& cell, const Fragment& measured) const {
    const std::optional<LayoutUnit>& baseline = rows_[cell.row].baseline;
    return baseline && AlignsToRowBaseline(*cell.box) ? (*baseline - CellBaseline(measured)).NonNegative() : 0;
  }

  LayoutUnit RowsHeight(uint32_t begin, uint32_t end) const {
    if (begin == end) return 0;
    return std::accumulate(heights_.begin() + begin, heights_.begin() + end, grid_.spacing.y * (end - begin - 1));
  }

  // https://drafts.csswg.org/css-tables-3/#row-layout
  void MeasureRows() {
    rows_.resize(grid_.rows.size());
    heights_.resize(grid_.rows.size());
    measured_.reserve(grid_.cells.size());
    for (const TableGrid::Cell& cell : grid_.cells) {
      const Fragment& fragment = *measured_.emplace_back(LayoutBox(*cell.box, CellSpace(cell)));
      if (AlignsToRowBaseline(*cell.box) && cell.box->FirstChild()) {
        rows_[cell.row].baseline = std::max(rows_[cell.row].baseline.value_or(0), CellBaseline(fragment));
      }
    }
    for (size_t row = 0; row < rows_.size(); ++row) {
      const css::Length& height = HeightOf(*grid_.rows[row].box);
      if (height.IsFixed()) heights_[row] = Resolve(height, 0);
      rows_[row].is_constrained = !height.IsAuto();
    }

    std::vector<std::pair<const TableGrid::Cell*, LayoutUnit>> spanning;
    for (size_t index = 0; index < grid_.cells.size(); ++index) {
      const TableGrid::Cell& cell = grid_.cells[index];
      const Fragment& fragment = *measured_[index];
      LayoutUnit height = fragment.height + BaselineShiftOf(cell, fragment);
      if (const css::Length& own = HeightOf(*cell.box); own.IsFixed()) {
        // https://quirks.spec.whatwg.org/#the-table-cell-height-box-sizing-quirk
        const LayoutUnit insets = cell.box->InQuirksMode() ? 0 : (fragment.border + fragment.padding).Vertical();
        height = std::max(height, ToBorderBox(*cell.box, Resolve(own, 0), insets));
        if (cell.row_span == 1) rows_[cell.row].is_constrained = true;
      }
      if (cell.row_span > 1) {
        spanning.emplace_back(&cell, height);
      } else {
        heights_[cell.row] = std::max(heights_[cell.row], height);
      }
    }
    std::ranges::stable_sort(spanning, {}, [](const auto& entry) { return entry.first->row_span; });
    for (const auto& [cell, height] : spanning) GrowRows(cell->row, cell->row + cell->row_span, height, false);
    for (size_t row = 0; row < rows_.size(); ++row) {
      if (grid_.rows[row].box->Style().visibility == css::Visibility::kCollapse) heights_[row] = 0;
    }
  }

  // Makes some rows, with the spacing between them, at least `height` tall.
  // https://drafts.csswg.org/css-tables-3/#height-distribution-algorithm
  void GrowRows(uint32_t begin, uint32_t end, LayoutUnit height, bool evenly_if_empty) {
    const LayoutUnit extra = height - RowsHeight(begin, end);
    if (extra <= 0 || begin == end) return;
    const std::span<LayoutUnit> heights = std::span(heights_).subspan(begin, end - begin);
    const auto is_free = [&](size_t i) { return !rows_[begin + i].is_constrained; };
    const bool done = Distribute(extra, heights, [&](size_t i) { return is_free(i) ? heights[i].ToDouble() : 0; }) ||
                      (evenly_if_empty && Distribute(extra, heights, [&](size_t i) { return is_free(i) ? 1 : 0; })) ||
                      Distribute(extra, heights, [&](size_t i) { return heights[i].ToDouble(); });
    if (!done) heights.back() += extra;
  }

  // The table's height is a minimum, which its body takes up. Returns the height of the grid's border box.
  LayoutUnit StretchRows() {
    for (const TableGrid::Part& section : grid_.sections) {
      GrowRows(section.begin, section.end, Resolve(HeightOf(*section.box), 0), true);
    }
    const auto count = static_cast<uint32_t>(rows_.size());
    natural_height_ = insets_.Vertical() + RowsHeight(0, count) + (count > 0 ? grid_.spacing.y * 2 : 0);
    LayoutUnit wanted = builder_.KnownHeight().value_or(builder_.Sizer().Limits(kBlockAxis).min);
    // A height that the parent has decided is that of the grid and the captions together.
    if (builder_->space.fixed_block_size) wanted -= CaptionsHeight(table_, builder_->width);
    if (wanted <= natural_height_) return natural_height_;

    LayoutUnit extra = wanted - natural_height_;
    const LayoutUnit percent_basis = wanted - insets_.Vertical() - grid_.spacing.y * 2;
    for (uint32_t row = 0; row < count; ++row) {
      const LayoutUnit missing = Resolve(HeightOf(*grid_.rows[row].box), percent_basis) - heights_[row];
      const LayoutUnit given = MinMax{0, extra}.Clamp(missing);
      heights_[row] += given;
      extra -= given;
    }

    uint32_t begin = count;
    uint32_t end = 0;
    for (const TableGrid::Part& section : grid_.sections) {
      if (section.box->Style().display != css::Display::kTableRowGroup) continue;
      begin = std::min(begin, section.begin);
      end = std::max(end, section.end);
    }
    if (begin >= end) std::tie(begin, end) = std::pair(0u, count);
    GrowRows(begin, end, RowsHeight(begin, end) + extra, true);
    return wanted;
  }

  void PlaceRows(LayoutUnit top) {
    rows_top_ = rows_bottom_ = top + (rows_.empty() ? 0 : grid_.spacing.y);
    for (size_t row = 0; row < rows_.size(); ++row) {
      rows_[row].top = row == 0 ? rows_top_ : rows_bottom_ + grid_.spacing.y;
      rows_bottom_ = rows_[row].top + heights_[row];
    }
  }

  // Columns have fragments only for their backgrounds and for script to measure.
  FragmentPtr ColumnFragment(const TableGrid::Part& part) const {
    const auto [left, width] = ColumnsSpan(part.begin, part.end);
    FragmentBuilder column(*part.box, SpaceInTable(table_, 0));
    column->width = width;
    column->height = rows_bottom_ - rows_top_;
    const TableGrid::Part* inner = &part;
    while (inner != grid_.column_boxes.data() && inner[-1].box->Parent() == part.box) --inner;
    for (; inner != &part; ++inner) {
      column.AddChild(ColumnFragment(*inner), {ColumnsSpan(inner->begin, inner->end).first - left, 0});
    }
    return column.Finish();
  }

  void AddColumnBox(const TableGrid::Part& part) {
    builder_.AddChild(ColumnFragment(part), {rows_left_ + ColumnsSpan(part.begin, part.end).first, rows_top_});
  }

  void AddSection(size_t index) {
    const TableGrid::Part& part = grid_.sections[index];
    const LayoutUnit top = part.begin < rows_.size() ? rows_[part.begin].top : rows_bottom_;
    FragmentBuilder section(*part.box, SpaceInTable(table_, rows_width_));
    section->width = rows_width_;
    section->height = RowsHeight(part.begin, part.end);
    section->children.reserve(part.end - part.begin);
    for (uint32_t row = part.begin; row < part.end; ++row)
      section.AddChild(RowFragment(row), {0, rows_[row].top - top});
    builder_.AddChild(section.Finish(), {rows_left_, top});
  }

  FragmentPtr RowFragment(uint32_t index) {
    const TableGrid::Part& part = grid_.rows[index];
    FragmentBuilder row(*part.box, SpaceInTable(table_, rows_width_));
    row->width = rows_width_;
    row->height = heights_[index];
    row->children.reserve(part.end - part.begin);
    LayoutUnit lowest_content = 0;
    for (uint32_t at = part.begin; at < part.end; ++at) {
      const TableGrid::Cell& cell = grid_.cells[at];
      FragmentPtr fragment = FinalCell(cell, std::move(measured_[at]));
      lowest_content = std::max(lowest_content, std::min(fragment->ContentBox().Bottom(), row->height));
      row.AddChild(std::move(fragment), {ColumnsSpan(cell.column, cell.column + cell.column_span).first, 0});
    }
    builder_->last_baseline = rows_[index].top + rows_[index].baseline.value_or(lowest_content);
    if (index == 0) builder_->first_baseline = builder_->last_baseline;
    return row.Finish();
  }

  FragmentPtr FinalCell(const TableGrid::Cell& cell, FragmentPtr measured) const {
    ConstraintSpace space = CellSpace(cell);
    const uint32_t last = cell.row + cell.row_span - 1;
    space.fixed_block_size = rows_[last].top + heights_[last] - rows_[cell.row].top;
    space.block_size_is_indefinite = !HeightOf(*cell.box).IsFixed() && HeightOf(table_).IsAuto();
    space.baseline_shift = BaselineShiftOf(cell, *measured);
    const bool resolves_percentages = measured->depends_on_height && !space.block_size_is_indefinite;
    if (space.fixed_block_size == measured->height && !resolves_percentages) return measured;
    return LayoutBox(*cell.box, space);
  }

  void AddCollapsedBorders() {
    std::vector<LayoutUnit> column_lines;
    column_lines.reserve(column_starts_.size());
    for (const LayoutUnit start : column_starts_)
      column_lines.push_back(rows_left_ + (table_.IsRtl() ? rows_width_ - start : start));
    std::vector<LayoutUnit> row_lines;
    row_lines.reserve(rows_.size() + 1);
    for (const Row& row : rows_) row_lines.push_back(row.top);
    row_lines.push_back(rows_bottom_);
    builder_->collapsed_borders = css::SharedList(PlaceCollapsedBorders(grid_, column_lines, row_lines));
  }

  Box& table_;
  const TableGrid& grid_;
  FragmentBuilder builder_;
  const Edges insets_;
  std::vector<LayoutUnit> column_starts_;  // From the start of a row, with one more for the end.
  std::vector<Row> rows_;
  std::vector<LayoutUnit> heights_;
  std::vector<FragmentPtr> measured_;  // Each cell at the height of its own content.
  LayoutUnit natural_height_;          // Of the grid, before the table is given its own.
  LayoutUnit rows_left_;
  LayoutUnit rows_width_;
  LayoutUnit rows_top_;
  LayoutUnit rows_bottom_;
};

}  // namespace

FragmentPtr LayoutTable(Box& table, const ConstraintSpace& space) {
  const std::shared_ptr<const TableGrid> grid = TableGridOf(table);
  return TableLayout(table, *grid, space).Run();
}

LayoutUnit CaptionsHeight(Box& table, LayoutUnit width) {
  LayoutUnit height = 0;
  for (Box* caption : TableGridOf(table)->captions)
    height += LayoutBox(*caption, SpaceInTable(table, width))->MarginBoxHeight();
  return height;
}

MinMax TableContentSizes(Box& table, TableMeasure measure) {
  const TableGrid& grid = *TableGridOf(table);
  MinMax sizes = ColumnsSizes(grid, measure == TableMeasure::kForItself || !IsSizedByOuterAlgorithm(table)) +
                 (HorizontalSpacing(grid) + ResolveEdges(table, 0).Insets().Horizontal());
  // A fixed table does not look at its content, so a percentage width takes all that it can get.
  if (grid.is_fixed && table.StyleAlong(kInlineAxis).Size().HasPercent()) sizes.max = 1'000'000;
  for (Box* caption : grid.captions) sizes.min = std::max(sizes.min, Contribution(*caption, MeasuringSpace(table)).min);
  sizes.max = std::max(sizes.min, sizes.max);
  return sizes;
}

}  // namespace bulkhead::layout
