#include "renderer_process/layout/flex/flex_layout.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/flex/flex_container.h"
#include "renderer_process/layout/fragment_builder.h"
#include "renderer_process/layout/layout_box.h"
#include "renderer_process/layout/legend_layout.h"

namespace bulkhead::layout {
namespace {

struct FlexLine {
  std::span<FlexItem> items;
  LayoutUnit cross_size = 0;
  // Of the items that share a baseline at the low side of the line, and of those at its high side.
  std::array<std::optional<LayoutUnit>, 2> ascents = {};
};

class FlexLayout {
 public:
  explicit FlexLayout(FragmentBuilder& builder)
      : builder_(builder),
        container_(builder.GetBox()),
        style_(container_.Style()),
        flex_(container_, builder.ChildSpace()),
        insets_(builder.GetEdges().Insets()),
        main_gap_(flex_.Gap(flex_.main)),
        cross_gap_(flex_.Gap(flex_.cross)),
        items_(flex_.CollectItems()) {}

  void Run() {
    BreakIntoLines();
    for (FlexLine& line : lines_) SizeLine(line);
    if (flex_.IsRow()) builder_.ResolveHeight(LinesCrossSize() + insets_.Vertical());
    PlaceLines();
    for (Box& child : ChildrenOf(container_)) {
      if (child.IsOutOfFlow()) AddOutOfFlow(child);
    }
    // Only a ruby column is anonymous, and it stands on its base.
    builder_->line_baseline = container_.GetNode() ? builder_->first_baseline : builder_->last_baseline;
  }

 private:
  LayoutUnit InnerSize(Axis axis) const { return (builder_->SizeAlong(axis) - SumAlong(insets_, axis)).NonNegative(); }
  css::BoxAlignment JustifyContent() const {
    return InWritingDirection(style_.justify_content, container_, container_, flex_.main);
  }

  // https://drafts.csswg.org/css-flexbox-1/#baseline-participation
  std::optional<ItemBaseline> SharedBaselineOf(const FlexItem& item) const {
    if (!item.alignment.IsBaseline() || flex_.StyleOf(*item.box, flex_.cross).AutoMargins() > 0) return std::nullopt;
    ItemBaseline baseline =
        ItemBaseline::Of(*item.fragment, container_, flex_.cross, item.alignment == css::Alignment::kLastBaseline);
    baseline.is_high = baseline.is_high != flex_.cross_is_reversed;
    return baseline;
  }

  void BreakIntoLines() {
    LayoutUnit room = InnerSize(kInlineAxis);
    if (!flex_.IsRow()) {
      const MinMax limits = builder_.Sizer().Limits(kBlockAxis);
      room = builder_.KnownHeight().value_or(std::max(limits.min, limits.max)) - insets_.Vertical();
    }
    LayoutUnit longest = 0;
    for (const std::span<FlexItem> items : flex_.BreakIntoLines(items_, room)) {
      lines_.push_back({.items = items});
      LayoutUnit used = -main_gap_;
      for (const FlexItem& item : items) used += item.HypotheticalSize() + item.margins + main_gap_;
      longest = std::max(longest, used);
    }
    if (!flex_.IsRow()) builder_.ResolveHeight(longest + insets_.Vertical());
  }

  // https://drafts.csswg.org/css-flexbox-1/#algo-cross-line
  void SizeLine(FlexLine& line) {
    ResolveFlexibleLengths(line.items, InnerSize(flex_.main) - main_gap_ * (std::ssize(line.items) - 1));
    std::array<LayoutUnit, 2> descents = {-LayoutUnit::Max(), -LayoutUnit::Max()};
    for (FlexItem& item : line.items) {
      item.fragment = LayoutBox(*item.box, flex_.FlexedSpace(item));
      LayoutUnit needed = item.fragment->OuterSizeAlong(flex_.cross);
      if (const std::optional<ItemBaseline> baseline = SharedBaselineOf(item)) {
        std::optional<LayoutUnit>& ascent = line.ascents[baseline->is_high];
        LayoutUnit& descent = descents[baseline->is_high];
        ascent = std::max(ascent.value_or(-LayoutUnit::Max()), baseline->Ascent());
        descent = std::max(descent, needed - baseline->Ascent());
        needed = *ascent + descent;
      }
      line.cross_size = std::max(line.cross_size, needed);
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
    LayoutUnit free = InnerSize(flex_.cross) - LinesCrossSize();
    if (flex_.IsSingleLine() || (!IsPositional(style_.align_content) && free > 0)) {
      for (FlexLine& line : lines_) line.cross_size += free / std::ssize(lines_);
      free = 0;
    }
    const Spacing spacing = Spacing::Of(style_.align_content, free, lines_.size(), flex_.cross_is_reversed);
    LayoutUnit cross = spacing.before;
    builder_->children.reserve(items_.size());
    for (const FlexLine& line : lines_) {
      PlaceItems(line, flex_.cross_is_flipped ? InnerSize(flex_.cross) - cross - line.cross_size : cross);
      cross += line.cross_size + cross_gap_ + spacing.between;
    }
  }

  // https://drafts.csswg.org/css-flexbox-1/#algo-main-align
  void PlaceItems(const FlexLine& line, LayoutUnit line_position) {
    const LayoutUnit room = InnerSize(flex_.main);
    LayoutUnit free = room + main_gap_;
    int auto_margins = 0;
    for (const FlexItem& item : line.items) {
      free -= item.size + item.margins + main_gap_;
      auto_margins += flex_.StyleOf(*item.box, flex_.main).AutoMargins();
    }
    const LayoutUnit auto_margin = auto_margins > 0 && free > 0 ? std::exchange(free, 0) / auto_margins : 0;
    const Spacing spacing = Spacing::Of(JustifyContent(), free, line.items.size(), flex_.main_is_reversed);

    LayoutUnit main = spacing.before;
    for (FlexItem& item : line.items) {
      if (item.stretches) Stretch(item, line);
      const AxisStyle style = flex_.StyleOf(*item.box, flex_.main);
      if (style.Margin(flex_.main_is_flipped).IsAuto()) main += auto_margin;
      const LayoutUnit outer = item.size + item.margins;
      const Offset corner = Offset{insets_.left, insets_.top} +
                            OffsetAlong(flex_.main, flex_.main_is_flipped ? room - main - outer : main,
                                        line_position + CrossOffset(item, line));
      main += outer + main_gap_ + spacing.between + (style.Margin(!flex_.main_is_flipped).IsAuto() ? auto_margin : 0);

      for (const bool is_last : {false, true}) OfferBaseline(line, line_position, item, corner.y, is_last);
      // A definite height would make the item's definite too, and its basis if that is a percentage.
      builder_->depends_on_height |=
          item.fragment->depends_on_height || (!flex_.IsRow() && item.box->Style().flex_basis.HasPercent());
      const Offset offset = corner + Offset{item.fragment->margin.left, item.fragment->margin.top};
      builder_.AddChild(std::move(item.fragment), offset);
    }
  }

  // The container's baseline is the one that items share in the line at its start or end, or else that of the item in
  // that corner. https://drafts.csswg.org/css-flexbox-1/#flex-baselines
  void OfferBaseline(const FlexLine& line, LayoutUnit line_position, const FlexItem& item, LayoutUnit top,
                     bool is_last) {
    if (&line != &(is_last == flex_.cross_is_reversed ? lines_.front() : lines_.back()) ||
        &item != &(is_last == flex_.main_is_reversed ? line.items.front() : line.items.back())) {
      return;
    }
    std::optional<LayoutUnit>& baseline = is_last ? builder_->last_baseline : builder_->first_baseline;
    baseline = top + ItemBaseline::Of(*item.fragment, container_, kBlockAxis, is_last).position;
    for (const bool is_high : {!is_last, is_last}) {
      const std::optional<LayoutUnit>& ascent = line.ascents[is_high];
      if (flex_.IsRow() && ascent)
        baseline = insets_.top + line_position + (is_high ? line.cross_size - *ascent : *ascent);
    }
  }

  // https://drafts.csswg.org/css-flexbox-1/#algo-stretch
  void Stretch(FlexItem& item, const FlexLine& line) const {
    const Fragment& before = *item.fragment;
    if (before.OuterSizeAlong(flex_.cross) == line.cross_size && !before.depends_on_height) return;
    const ConstraintSpace space = flex_.FlexedSpace(item, line.cross_size);
    const bool fits = flex_.IsRow() ? space.fixed_block_size == before.height && !before.depends_on_height
                                    : space.fixed_inline_size == before.width && !before.turned_from;
    if (!fits) item.fragment = LayoutBox(*item.box, space);
  }

  // From the low side of the line. https://drafts.csswg.org/css-flexbox-1/#algo-cross-margins
  LayoutUnit CrossOffset(const FlexItem& item, const FlexLine& line) const {
    const LayoutUnit free = line.cross_size - item.fragment->OuterSizeAlong(flex_.cross);
    if (const std::optional<ItemBaseline> baseline = SharedBaselineOf(item)) {
      const LayoutUnit shift = *line.ascents[baseline->is_high] - baseline->Ascent();
      return baseline->is_high ? free - shift : shift;
    }
    const LayoutUnit offset = OffsetFromStart(item.alignment, free, flex_.StyleOf(*item.box, flex_.cross),
                                              flex_.cross_is_flipped, flex_.cross_is_reversed);
    return flex_.cross_is_flipped ? free - offset : offset;
  }

  // Its static position is where it would be as the only item. https://drafts.csswg.org/css-flexbox-1/#abspos-items
  void AddOutOfFlow(Box& child) {
    std::array<StaticAnchor, 2> anchors;
    anchors[flex_.main] = AnchorOf(JustifyContent(), flex_.main_is_flipped, flex_.main_is_reversed);
    anchors[flex_.cross] =
        AnchorOf(SelfAlignmentOf(child, container_, flex_.cross), flex_.cross_is_flipped, flex_.cross_is_reversed);
    builder_.AddOutOfFlow(child, builder_->ContentBox(), anchors);
  }

  FragmentBuilder& builder_;
  Box& container_;
  const css::ComputedStyle& style_;
  const FlexContainer flex_;
  const Edges insets_;
  const LayoutUnit main_gap_;
  const LayoutUnit cross_gap_;
  std::vector<FlexItem> items_;
  std::vector<FlexLine> lines_;
};

}  // namespace

FragmentPtr LayoutFlex(Box& container, const ConstraintSpace& space) {
  FragmentBuilder builder(container, space);
  builder.ResolveSize();
  builder->padding.top += PlaceLegend(builder);
  FlexLayout(builder).Run();
  return builder.Finish();
}

}  // namespace bulkhead::layout
