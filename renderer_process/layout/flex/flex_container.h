#pragma once

#include <optional>
#include <span>
#include <vector>

#include "renderer_process/layout/flex/flex_item.h"

namespace bulkhead::layout {

// https://drafts.csswg.org/css-flexbox-1/#box-model
struct FlexAxes {
  explicit FlexAxes(const Box& container);

  Axis main;
  Axis cross;
  // Reversed is against the writing direction. Flipped is from the right or from the bottom.
  bool main_is_reversed;
  bool cross_is_reversed;
  bool main_is_flipped;
  bool cross_is_flipped;
};

// The steps that come before the container has its size, which measuring it and laying it out share.
class FlexContainer : public FlexAxes {
 public:
  // `child_space` is that of its content box.
  FlexContainer(Box& box, ConstraintSpace child_space);

  bool IsRow() const { return main == kInlineAxis; }
  bool IsSingleLine() const { return box_.Style().flex_wrap == css::FlexWrap::kNowrap; }
  LayoutUnit Gap(Axis axis) const;
  AxisStyle StyleOf(const Box& child, Axis axis) const { return {child.Style(), child_space_.writing_mode, axis}; }
  static bool IsItem(const Box& child) { return !child.IsOutOfFlow() && child.Role() != BoxRole::kLegend; }

  // The space for an item before its main size is known. A single line's cross size may be known already.
  ConstraintSpace SpaceFor(Box& child) const;
  // And once it is known. With `line_size`, the item is stretched to that.
  ConstraintSpace FlexedSpace(const FlexItem& item, std::optional<LayoutUnit> line_size = {}) const;

  FlexItem MakeItem(Box& child) const;
  // As `order` has them.
  std::vector<FlexItem> CollectItems() const;
  // https://drafts.csswg.org/css-flexbox-1/#algo-line-break
  std::vector<std::span<FlexItem>> BreakIntoLines(std::span<FlexItem> items, LayoutUnit room) const;

 private:
  std::optional<LayoutUnit> DefiniteSize(Axis axis) const;
  bool Stretches(const Box& child) const;

  Box& box_;
  ConstraintSpace child_space_;
};

}  // namespace bulkhead::layout
