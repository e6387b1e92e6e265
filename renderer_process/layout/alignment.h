// What flex, grid, block and absolute layout share of alignment. Axes are those of the container.
// https://drafts.csswg.org/css-align-3/
#pragma once

#include <cstddef>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// Where things start, and what goes between them, when `free` space is shared out along an axis. `is_reversed` says
// that the axis runs against the writing direction. https://drafts.csswg.org/css-align-3/#content-distribution
struct Spacing {
  static Spacing Of(css::BoxAlignment alignment, LayoutUnit free, size_t count, bool is_reversed = false);

  LayoutUnit before = 0;
  LayoutUnit between = 0;
};

// Whether a box with this `justify-self` or `align-self` fits its content, in place of filling its room.
inline bool IsPositional(css::BoxAlignment alignment) { return alignment.keyword > css::Alignment::kStretch; }

// Whether the writing direction runs from the high end of the axis to its low end.
inline bool RunsBackwards(const Box& container, Axis axis) { return axis == kInlineAxis && container.IsRtl(); }

// Turns `left`, `right`, `self-start` and `self-end` into the container's `start` or `end`.
css::BoxAlignment InWritingDirection(css::BoxAlignment alignment, const Box& subject, const Box& container, Axis axis);
// The item's `justify-self` or `align-self` in those terms, where `auto` is what the container gives its items.
css::BoxAlignment SelfAlignmentOf(const Box& item, const Box& container, Axis axis);

// How far an item's margin box is from the start of its room, which is at the high end if `is_flipped`. Margins that
// are `auto` take the free space first.
LayoutUnit OffsetFromStart(css::BoxAlignment alignment, LayoutUnit free, const AxisStyle& item, bool is_flipped,
                           bool is_reversed = false);

// How far from the left a line's content goes. https://drafts.csswg.org/css-text-3/#text-align-property
LayoutUnit LineAlignmentOffset(css::TextAlign align, LayoutUnit free, bool is_rtl);

// For an absolute box that is aligned as if it were the only item.
StaticAnchor AnchorOf(css::BoxAlignment alignment, bool is_flipped, bool is_reversed = false);

// An item's first or last baseline, as a position along an axis. One is made up for an item that has none.
// https://drafts.csswg.org/css-align-3/#baseline-rules
struct ItemBaseline {
  static ItemBaseline Of(const Fragment& item, const Box& container, Axis axis, bool is_last);

  // From the margin edge at the side of its group.
  LayoutUnit Ascent() const { return is_high ? outer_size - position : position; }

  LayoutUnit position;  // From the low edge of the margin box.
  LayoutUnit outer_size;
  bool is_high = false;  // Items share their baseline with those that go to the same end of the axis.
};

}  // namespace bulkhead::layout
