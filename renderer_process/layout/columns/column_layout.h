#pragma once

#include "renderer_process/layout/fragment_builder.h"

// Columns are laid out as one tall column, which is then cut up. Each line and each whole box moves to its own column,
// and a box that is cut takes the rectangle around its parts. https://drafts.csswg.org/css-multicol-1/
namespace bulkhead::layout {

// https://drafts.csswg.org/css-multicol-1/#pseudo-algorithm
struct ColumnSizes {
  static ColumnSizes Of(const css::ComputedStyle& style, LayoutUnit content_width);

  int count = 1;
  LayoutUnit width;
  LayoutUnit gap;
};

// `builder` has the tall column, from `top` to `bottom`, at the left of its content box. Returns the new bottom.
LayoutUnit CutIntoColumns(FragmentBuilder& builder, const ColumnSizes& columns, LayoutUnit top, LayoutUnit bottom);

// For the content box, given those of its content in one column.
MinMax ColumnContentSizes(const css::ComputedStyle& style, MinMax content);

}  // namespace bulkhead::layout
