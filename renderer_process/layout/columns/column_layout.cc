#include "renderer_process/layout/columns/column_layout.h"

#include <algorithm>

#include "renderer_process/layout/columns/column_breaks.h"

namespace bulkhead::layout {
namespace {

constexpr int kMaxColumns = 1000;

LayoutUnit ColumnGapOf(const css::ComputedStyle& style, LayoutUnit basis) {
  return style.column_gap.IsAuto() ? LayoutUnit::From(style.font_size) : Resolve(style.column_gap, basis);
}

// What starts at `from` in the tall column moves by `shift`, into a column that ends at `bottom`.
struct ColumnSlice {
  LayoutUnit from;
  Offset shift;
  LayoutUnit bottom;
};

class ColumnMover {
 public:
  explicit ColumnMover(std::span<const ColumnSlice> slices) : slices_(slices) {}

  // `fragment` was at `old_origin` in the tall column, and is now at `new_origin` in the container.
  void MoveContent(Fragment& fragment, Offset old_origin, Offset new_origin) const {
    const auto shift_at = [&](LayoutUnit y) { return SliceAt(old_origin.y + y).shift + old_origin - new_origin; };
    for (LineItem& item : fragment.items) item.rect = item.rect.Moved(shift_at(item.rect.y + item.rect.height / 2));
    for (PendingOutOfFlow& pending : fragment.out_of_flow)
      pending.static_position += shift_at(pending.static_position.y);
    for (auto& [child, offset] : fragment.children) {
      const bool is_whole = child->box->IsInlineLevel() || child->box->IsOutOfFlow() || child->box->IsOutsideMarker() ||
                            child->box->IsTurnedFrom(fragment.space.writing_mode);
      const LayoutRect rect = child->BorderBox().Moved(old_origin + offset);
      const ColumnSlice& first = SliceAt(rect.y);
      const ColumnSlice& last = SliceAt(rect.Bottom() - LayoutUnit::Epsilon());
      if (is_whole || &last <= &first) {
        offset += shift_at(offset.y + (is_whole && !child->box->IsOutOfFlow() ? child->height / 2 : 0));
        continue;
      }
      const LayoutRect bounds = BoundsOfParts(rect, {&first, &last + 1});
      FragmentBuilder cut(*child, child->space);
      cut->width = bounds.width;
      cut->height = bounds.height;
      cut->out_of_flow.clear();
      cut->collapsed_borders = {};
      MoveContent(*cut, rect.Origin(), bounds.Origin());
      child = cut.Finish();
      offset = bounds.Origin() - new_origin;
    }
    fragment.lines.clear();
  }

  const ColumnSlice& SliceAt(LayoutUnit y) const {
    return std::ranges::upper_bound(slices_.subspan(1), y, {}, &ColumnSlice::from)[-1];
  }

 private:
  static LayoutRect BoundsOfParts(const LayoutRect& rect, std::span<const ColumnSlice> slices) {
    LayoutRect bounds = LayoutRect{rect.x, rect.y, rect.width, 0}.Moved(slices.front().shift);
    for (const ColumnSlice& slice : slices) {
      const LayoutUnit top = std::max(rect.y, slice.from) + slice.shift.y;
      const LayoutUnit bottom = &slice == &slices.back() ? rect.Bottom() + slice.shift.y : slice.bottom;
      bounds.Extend({rect.x + slice.shift.x, top, rect.width, (bottom - top).NonNegative()});
    }
    return bounds;
  }

  std::span<const ColumnSlice> slices_;
};

// Stacks rows of columns and the boxes that span them.
class ColumnCutter {
 public:
  ColumnCutter(FragmentBuilder& builder, const ColumnSizes& columns, LayoutUnit top)
      : builder_(builder),
        style_(builder.GetBox().Style()),
        columns_(columns),
        insets_(builder.GetEdges().Insets()),
        cursor_(top) {}

  // `from` and `to` are where the row's content starts and ends in the tall column, with its margins.
  void AddRow(std::span<Unbreakable> pieces, LayoutUnit from, LayoutUnit to, bool must_balance) {
    if (pieces.empty()) return AddSpanner(from, to);
    pieces.front().top = std::min(pieces.front().top, from);
    pieces.back().bottom = std::max(pieces.back().bottom, to);

    const LayoutUnit limit = builder_.KnownHeight().value_or(builder_.Sizer().Limits(kBlockAxis).max);
    const LayoutUnit room = std::max<LayoutUnit>(limit - insets_.bottom - cursor_, 1);
    const bool balances = must_balance || style_.column_fill == css::ColumnFill::kBalance;
    const LayoutUnit height = std::min(room, BalancedHeight(pieces, balances ? columns_.count : 1));

    const LayoutUnit step = columns_.width + columns_.gap;
    const bool is_rtl = builder_.GetBox().IsRtl();
    LayoutUnit x = is_rtl ? builder_->width - insets_.Horizontal() - columns_.width : 0;
    for (const size_t start : FillColumns(pieces, height)) {
      slices_.push_back({pieces[start].top, {x, cursor_ - pieces[start].top}, cursor_ + height});
      if (start > 0) AddRule(is_rtl ? x + columns_.width : x - columns_.gap, height);
      x += is_rtl ? -step : step;
    }
    cursor_ += height;
  }

  void AddSpanner(LayoutUnit from, LayoutUnit to) {
    slices_.push_back({from, {0, cursor_ - from}, cursor_ + to - from});
    cursor_ += to - from;
  }

  LayoutUnit Finish() {
    ColumnMover(slices_).MoveContent(*builder_, {}, {});
    builder_->line_baseline = builder_->first_baseline;
    if (builder_->last_baseline)
      *builder_->last_baseline +=
          ColumnMover(slices_).SliceAt(*builder_->last_baseline - LayoutUnit::Epsilon()).shift.y;
    builder_->collapsed_borders = css::SharedList(std::move(rules_));
    return cursor_;
  }

 private:
  void AddRule(LayoutUnit gap_start, LayoutUnit height) {
    const LayoutUnit width = LayoutUnit::From(style_.column_rule_width);
    if (width == 0) return;
    rules_.push_back({{insets_.left + gap_start + (columns_.gap - width) / 2, cursor_, width, height},
                      &builder_.GetBox(),
                      CollapsedBorder::Side::kLeft,
                      style_.column_rule_style,
                      style_.Resolve(style_.column_rule_color)});
  }

  FragmentBuilder& builder_;
  const css::ComputedStyle& style_;
  const ColumnSizes& columns_;
  const Edges insets_;
  LayoutUnit cursor_;
  std::vector<ColumnSlice> slices_;
  std::vector<CollapsedBorder> rules_;
};

}  // namespace

ColumnSizes ColumnSizes::Of(const css::ComputedStyle& style, LayoutUnit content_width) {
  const LayoutUnit gap = ColumnGapOf(style, content_width);
  int count = style.column_count > 0 ? std::min(style.column_count, kMaxColumns) : kMaxColumns;
  if (style.column_width) {
    const LayoutUnit step = std::max<LayoutUnit>(LayoutUnit::From(*style.column_width), 1) + gap;
    count = std::clamp((content_width + gap).Raw() / step.Raw(), 1, count);
  }
  return {count, ((content_width + gap) / count - gap).NonNegative(), gap};
}

LayoutUnit CutIntoColumns(FragmentBuilder& builder, const ColumnSizes& columns, LayoutUnit top, LayoutUnit bottom) {
  std::vector<Unbreakable> pieces = FindUnbreakables(*builder, (bottom - top) / columns.count);
  ColumnCutter cutter(builder, columns, top);
  LayoutUnit from = top;
  auto first = pieces.begin();
  for (auto piece = first; piece != pieces.end(); ++piece) {
    if (!piece->spans_columns) continue;
    // The margins around a spanner stay with it.
    const LayoutUnit row_end = piece == first ? from : piece[-1].bottom;
    const LayoutUnit next = piece + 1 == pieces.end() ? bottom : piece[1].top;
    if (piece != first) cutter.AddRow({first, piece}, from, row_end, /*must_balance=*/true);
    cutter.AddSpanner(row_end, from = next);
    first = piece + 1;
  }
  cutter.AddRow({first, pieces.end()}, from, bottom, /*must_balance=*/false);
  builder->depends_on_height = true;
  return cutter.Finish();
}

MinMax ColumnContentSizes(const css::ComputedStyle& style, MinMax content) {
  const int count = std::clamp(style.column_count, 1, kMaxColumns);
  const LayoutUnit gaps = ColumnGapOf(style, 0) * (count - 1);
  if (!style.column_width) return MinMax{content.min * count, content.max * count} + gaps;
  const LayoutUnit width = LayoutUnit::From(*style.column_width);
  return {std::min(content.min, width), std::max(content.max, width) * count + gaps};
}

}  // namespace bulkhead::layout
