#include "renderer_process/layout/flex/flex_layout.h"

#include <algorithm>
#include <utility>

#include "renderer_process/layout/content_distribution.h"
#include "renderer_process/layout/flex/flex_item.h"
#include "renderer_process/layout/fragment_builder.h"
#include "renderer_process/layout/intrinsic_sizes.h"
#include "renderer_process/layout/layout_box.h"
#include "renderer_process/layout/legend_layout.h"

namespace bulkhead::layout {
namespace {

using css::Alignment;

bool IsRow(const css::ComputedStyle& style) { return style.flex_direction <= css::FlexDirection::kRowReverse; }

// The two ends of something along one axis, in the order in which that axis runs.
template <typename T>
struct Ends {
  T start;
  T end;
};

template <typename Sides>
auto EndsOf(const Sides& sides, bool horizontal, bool flipped) {
  Ends ends{horizontal ? sides.left : sides.top, horizontal ? sides.right : sides.bottom};
  if (flipped) std::swap(ends.start, ends.end);
  return ends;
}

// An item that cannot grow or shrink adds no more, or no less, than its basis.
// https://drafts.csswg.org/css-flexbox-1/#intrinsic-item-contributions
MinMax RowContribution(Box& item) {
  const css::ComputedStyle& style = item.Style();
  const MinMax sizes = Contribution(item);
  if (!style.flex_basis.IsFixed()) return sizes;
  const BoxEdges edges = ResolveEdges(item, 0);
  const LayoutUnit basis = *ResolveWidth(item, style.flex_basis, {}, edges) + edges.margin.Horizontal();
  const LayoutUnit needed =
      style.IsScrollContainer() ? 0 : std::min(sizes.min, ContentSizes(item).min + edges.margin.Horizontal());
  const MinMax reach{style.flex_shrink == 0 ? basis : 0,
                     style.flex_grow == 0 ? std::max(basis, needed) : LayoutUnit::Max()};
  return {reach.Clamp(sizes.min), reach.Clamp(sizes.max)};
}

class FlexLayout {
 public:
  FlexLayout(Box& container, const ConstraintSpace& space)
      : container_(container),
        style_(container.Style()),
        builder_(container, space),
        is_row_(IsRow(style_)),
        is_single_line_(style_.flex_wrap == css::FlexWrap::kNowrap),
        main_is_reversed_(style_.flex_direction == css::FlexDirection::kRowReverse ||
                          style_.flex_direction == css::FlexDirection::kColumnReverse),
        cross_is_reversed_(style_.flex_wrap == css::FlexWrap::kWrapReverse),
        main_is_flipped_(main_is_reversed_ != (is_row_ && container.IsRtl())),
        cross_is_flipped_(cross_is_reversed_ != (!is_row_ && container.IsRtl())) {}

  FragmentPtr Run() {
    builder_.ResolveSize();
    builder_->padding.top += PlaceLegend(builder_);
    insets_ = builder_.GetEdges().Insets();
    child_space_ = builder_.ChildSpace();
    const LayoutUnit column_gap = Resolve(style_.column_gap, Width());
    const LayoutUnit row_gap = Resolve(style_.row_gap, child_space_.percent_block_size.value_or(0));
    main_gap_ = is_row_ ? column_gap : row_gap;
    cross_gap_ = is_row_ ? row_gap : column_gap;

    CollectItems();
    BreakIntoLines();
    for (FlexLine& line : lines_) SizeLine(line);
    if (is_row_) builder_.ResolveHeight(LinesCrossSize() + insets_.Vertical());
    PlaceLines();
    for (Box& child : ChildrenOf(container_)) {
      if (child.IsOutOfFlow()) AddOutOfFlow(child);
    }
    builder_->last_baseline = builder_->first_baseline;
    return builder_.Finish();
  }

 private:
  struct FlexLine {
    std::span<FlexItem> items;
    LayoutUnit cross_size = 0;
    LayoutUnit ascent = 0;  // Of the items that are aligned by their baselines, with their top margins.
  };

  LayoutUnit Width() const { return child_space_.available_inline_size; }
  LayoutUnit Height() const { return (builder_->height - insets_.Vertical()).NonNegative(); }
  LayoutUnit MainSize() const { return is_row_ ? Width() : Height(); }
  LayoutUnit CrossSize() const { return is_row_ ? Height() : Width(); }
  LayoutUnit OuterCrossSize(const Fragment& item) const {
    return is_row_ ? item.MarginBoxHeight() : item.MarginBoxWidth();
  }
  static LayoutUnit AscentOf(const Fragment& item) {
    return item.margin.top + item.first_baseline.value_or(item.height);
  }

  Alignment AlignmentOf(const Box& child) const {
    const Alignment own = child.Style().align_self == Alignment::kAuto ? style_.align_items : child.Style().align_self;
    if (own == Alignment::kBaseline && !is_row_) return Alignment::kFlexStart;
    return own == Alignment::kNormal ? Alignment::kStretch : own;
  }

  bool Stretches(const FlexItem& item) const {
    const css::ComputedStyle& style = item.box->Style();
    const Ends margin = EndsOf(style.margin, !is_row_, false);
    return item.alignment == Alignment::kStretch && (is_row_ ? style.height : style.width).IsAuto() &&
           !margin.start.IsAuto() && !margin.end.IsAuto();
  }

  LayoutUnit StretchedSize(Box& child, LayoutUnit line_size) const {
    const BoxEdges edges = ResolveEdges(child, Width());
    return is_row_ ? HeightLimits(child, child_space_, edges).Clamp(line_size - edges.margin.Vertical())
                   : WidthLimits(child, child_space_, edges).Clamp(line_size - edges.margin.Horizontal());
  }

  // The space for an item before its main size is known. A single line's cross size may be known already.
  ConstraintSpace SpaceFor(const FlexItem& item) const {
    ConstraintSpace space = child_space_;
    space.shrink_to_fit = true;
    // Left out where it is not needed, so that nested containers find their items' layouts cached.
    if (!item.box->HasPercentHeight() && !item.box->InQuirksMode()) space.percent_block_size.reset();
    if (is_single_line_ && Stretches(item)) {
      if (!is_row_) space.fixed_inline_size = StretchedSize(*item.box, Width());
      if (is_row_ && builder_.KnownHeight()) {
        space.fixed_block_size = StretchedSize(*item.box, *builder_.KnownHeight() - insets_.Vertical());
      }
    }
    return space;
  }

  // https://drafts.csswg.org/css-flexbox-1/#algo-main-item
  FlexItem MakeItem(Box& child) const {
    const css::ComputedStyle& style = child.Style();
    const BoxEdges edges = ResolveEdges(child, Width());
    FlexItem item{.box = &child,
                  .alignment = AlignmentOf(child),
                  .margins = is_row_ ? edges.margin.Horizontal() : edges.margin.Vertical(),
                  .insets = is_row_ ? edges.Insets().Horizontal() : edges.Insets().Vertical()};
    const auto resolve = [&](const css::Length& length) {
      return is_row_ ? ResolveWidth(child, length, child_space_, edges)
                     : ResolveHeight(child, length, child_space_, edges);
    };
    const auto content_sizes = [&] {
      const ConstraintSpace space = SpaceFor(item);
      // An image that is stretched takes its width from that height.
      const bool follows_height = child.Kind() == BoxKind::kReplaced && style.width.IsAuto() &&
                                  (space.fixed_block_size || space.percent_block_size);
      if (is_row_ && !follows_height) return ContentSizes(child);
      const FragmentPtr fragment = LayoutBox(child, space);
      const LayoutUnit size = is_row_ ? fragment->width : fragment->content_height;
      return MinMax{size, size};
    };
    const std::optional<LayoutUnit> specified = resolve(is_row_ ? style.width : style.height);
    const std::optional<LayoutUnit> basis = style.flex_basis.IsAuto() ? specified : resolve(style.flex_basis);
    item.has_definite_basis = basis.has_value();
    item.base_size = basis ? *basis : content_sizes().max;
    item.limits = is_row_ ? WidthLimits(child, child_space_, edges) : HeightLimits(child, child_space_, edges);

    // https://drafts.csswg.org/css-flexbox-1/#min-size-auto
    if ((is_row_ ? style.min_width : style.min_height).IsAuto() && !child.Style().IsScrollContainer()) {
      const bool compresses =
          is_row_ && style.width.HasPercent() && (child.Kind() == BoxKind::kReplaced || child.IsControl());
      const LayoutUnit content = compresses ? item.insets : content_sizes().min;
      item.limits.min = std::max(item.insets, std::min({content, specified.value_or(content), item.limits.max}));
    }
    if (is_row_ && child.Kind() == BoxKind::kTable)
      item.limits.min = std::max(item.limits.min, ContentSizes(child).min);
    return item;
  }

  void CollectItems() {
    for (Box& child : ChildrenOf(container_)) {
      if (!child.IsOutOfFlow() && child.Role() != BoxRole::kLegend) items_.push_back(MakeItem(child));
    }
    const auto order = [](const FlexItem& item) { return item.box->Style().order; };
    if (!std::ranges::is_sorted(items_, {}, order)) std::ranges::stable_sort(items_, {}, order);
  }

  // https://drafts.csswg.org/css-flexbox-1/#algo-line-break
  void BreakIntoLines() {
    LayoutUnit room = Width();
    if (!is_row_) {
      const MinMax limits = HeightLimits(container_, builder_->space, builder_.GetEdges());
      room = builder_.KnownHeight().value_or(limits.max) - insets_.Vertical();
    }
    LayoutUnit used = 0;
    LayoutUnit longest = 0;
    for (FlexItem& item : items_) {
      const LayoutUnit outer = item.HypotheticalSize() + item.margins;
      if (lines_.empty() || (!is_single_line_ && used + main_gap_ + outer > room)) {
        lines_.push_back({.items = {&item, 1}});
        used = outer;
      } else {
        lines_.back().items = {lines_.back().items.data(), &item + 1};
        used += main_gap_ + outer;
      }
      longest = std::max(longest, used);
    }
    if (!is_row_) builder_.ResolveHeight(longest + insets_.Vertical());
  }

  ConstraintSpace FlexedSpace(const FlexItem& item) const {
    ConstraintSpace space = SpaceFor(item);
    (is_row_ ? space.fixed_inline_size : space.fixed_block_size) = item.size;
    space.fixed_block_size_is_indefinite = !is_row_ && !child_space_.percent_block_size && !item.has_definite_basis;
    return space;
  }

  // https://drafts.csswg.org/css-flexbox-1/#algo-cross-line
  void SizeLine(FlexLine& line) {
    ResolveFlexibleLengths(line.items, MainSize() - main_gap_ * std::ssize(line.items) + main_gap_);
    LayoutUnit descent = 0;
    for (FlexItem& item : line.items) {
      item.fragment = LayoutBox(*item.box, FlexedSpace(item));
      if (item.alignment == Alignment::kBaseline) {
        line.ascent = std::max(line.ascent, AscentOf(*item.fragment));
        descent = std::max(descent, item.fragment->MarginBoxHeight() - AscentOf(*item.fragment));
      }
      line.cross_size = std::max({line.cross_size, OuterCrossSize(*item.fragment), line.ascent + descent});
    }
  }

  LayoutUnit LinesCrossSize() const {
    LayoutUnit size = lines_.empty() ? 0 : -cross_gap_;
    for (const FlexLine& line : lines_) size += line.cross_size + cross_gap_;
    return size;
  }

  // https://drafts.csswg.org/css-flexbox-1/#algo-line-align
  void PlaceLines() {
    if (lines_.empty()) return;
    LayoutUnit free = CrossSize() - LinesCrossSize();
    const bool stretches = style_.align_content == Alignment::kNormal || style_.align_content == Alignment::kStretch;
    if (is_single_line_ || (stretches && free > 0)) {
      for (FlexLine& line : lines_) line.cross_size += free / std::ssize(lines_);
      free = 0;
    }
    const Spacing spacing = Spacing::Of(style_.align_content, free, lines_.size(), cross_is_reversed_);
    LayoutUnit cross = spacing.before;
    builder_->children.reserve(items_.size());
    for (const FlexLine& line : lines_) {
      PlaceItems(line, cross);
      cross += line.cross_size + cross_gap_ + spacing.between;
    }
  }

  // https://drafts.csswg.org/css-flexbox-1/#algo-main-align
  void PlaceItems(const FlexLine& line, LayoutUnit line_start) {
    LayoutUnit free = MainSize() + main_gap_;
    int auto_margins = 0;
    for (const FlexItem& item : line.items) {
      free -= item.size + item.margins + main_gap_;
      const Ends margin = EndsOf(item.box->Style().margin, is_row_, false);
      auto_margins += (margin.start.IsAuto() ? 1 : 0) + (margin.end.IsAuto() ? 1 : 0);
    }
    const LayoutUnit auto_margin = auto_margins > 0 && free > 0 ? std::exchange(free, 0) / auto_margins : 0;
    const Spacing spacing = Spacing::Of(InWritingDirection(style_.justify_content, is_row_ && container_.IsRtl()), free,
                                        line.items.size(), main_is_reversed_);

    LayoutUnit main = spacing.before;
    for (FlexItem& item : line.items) {
      Stretch(item, line);
      const Fragment& fragment = *item.fragment;
      const Ends margin = EndsOf(item.box->Style().margin, is_row_, main_is_flipped_);
      if (margin.start.IsAuto()) main += auto_margin;
      const LayoutUnit outer = item.size + item.margins;
      const LayoutUnit cross = line_start + CrossOffset(item, line);
      const LayoutUnit along = main_is_flipped_ ? MainSize() - main - outer : main;
      const LayoutUnit across = cross_is_flipped_ ? CrossSize() - cross - OuterCrossSize(fragment) : cross;
      const Offset offset{insets_.left + (is_row_ ? along : across) + fragment.margin.left,
                          insets_.top + (is_row_ ? across : along) + fragment.margin.top};
      main += outer + main_gap_ + spacing.between + (margin.end.IsAuto() ? auto_margin : 0);

      // https://drafts.csswg.org/css-flexbox-1/#flex-baselines
      if (&line == &lines_.front() && (&item == &items_.front() || item.alignment == Alignment::kBaseline)) {
        builder_->first_baseline = offset.y + fragment.first_baseline.value_or(fragment.height);
      }
      builder_.AddChild(std::move(item.fragment), offset);
    }
  }

  // https://drafts.csswg.org/css-flexbox-1/#algo-stretch
  void Stretch(FlexItem& item, const FlexLine& line) const {
    if (!Stretches(item)) return;
    const LayoutUnit size = StretchedSize(*item.box, line.cross_size);
    if (is_row_ ? size == item.fragment->height && !item.fragment->depends_on_height : size == item.fragment->width)
      return;
    ConstraintSpace space = FlexedSpace(item);
    (is_row_ ? space.fixed_block_size : space.fixed_inline_size) = size;
    item.fragment = LayoutBox(*item.box, space);
  }

  // https://drafts.csswg.org/css-flexbox-1/#algo-cross-margins
  LayoutUnit CrossOffset(const FlexItem& item, const FlexLine& line) const {
    const LayoutUnit free = line.cross_size - OuterCrossSize(*item.fragment);
    const Ends margin = EndsOf(item.box->Style().margin, !is_row_, cross_is_flipped_);
    if (margin.start.IsAuto()) return margin.end.IsAuto() ? free.NonNegative() / 2 : free.NonNegative();
    if (margin.end.IsAuto()) return 0;
    if (item.alignment != Alignment::kBaseline) return Spacing::Of(item.alignment, free, 1, cross_is_reversed_).before;
    const LayoutUnit from_top = line.ascent - AscentOf(*item.fragment);
    return cross_is_flipped_ ? free - from_top : from_top;
  }

  // Its static position is where it would be as the only item. https://drafts.csswg.org/css-flexbox-1/#abspos-items
  void AddOutOfFlow(Box& child) {
    const auto anchor = [](Alignment alignment, bool is_reversed, bool is_flipped) {
      const int halves = Spacing::Of(alignment, 2, 1, is_reversed).before.Round();
      return static_cast<uint8_t>(is_flipped ? 2 - halves : halves);
    };
    const uint8_t main = anchor(style_.justify_content, main_is_reversed_, main_is_flipped_);
    const uint8_t cross = anchor(AlignmentOf(child), cross_is_reversed_, cross_is_flipped_);
    const uint8_t x = is_row_ ? main : cross;
    const uint8_t y = is_row_ ? cross : main;
    builder_.AddOutOfFlow(child, {insets_.left + Width() * x / 2, insets_.top + Height() * y / 2}, x, y);
  }

  Box& container_;
  const css::ComputedStyle& style_;
  FragmentBuilder builder_;
  Edges insets_;
  const bool is_row_;
  const bool is_single_line_;
  // Reversed is against the writing direction. Flipped is from the right or from the bottom.
  const bool main_is_reversed_;
  const bool cross_is_reversed_;
  const bool main_is_flipped_;
  const bool cross_is_flipped_;
  ConstraintSpace child_space_;
  LayoutUnit main_gap_;
  LayoutUnit cross_gap_;
  std::vector<FlexItem> items_;
  std::vector<FlexLine> lines_;
};

}  // namespace

FragmentPtr LayoutFlex(Box& container, const ConstraintSpace& space) { return FlexLayout(container, space).Run(); }

MinMax FlexContentSizes(Box& container) {
  const css::ComputedStyle& style = container.Style();
  MinMax sum;
  MinMax largest;
  LayoutUnit gap = 0;
  for (Box& child : ChildrenOf(container)) {
    if (child.IsOutOfFlow() || child.Role() == BoxRole::kLegend) continue;
    const MinMax sizes = IsRow(style) ? RowContribution(child) : Contribution(child);
    largest.Encompass(sizes);
    sum = {sum.min + gap + sizes.min, sum.max + gap + sizes.max};
    gap = Resolve(style.column_gap, 0);
  }
  if (!IsRow(style)) return largest;
  const LayoutUnit min = style.flex_wrap == css::FlexWrap::kNowrap ? sum.min.NonNegative() : largest.min;
  return {min, std::max(min, sum.max)};
}

}  // namespace bulkhead::layout
