#pragma once

#include <vector>

#include "renderer_process/layout/fragment.h"

// Where content that was laid out as one tall column may be cut. https://drafts.csswg.org/css-break-3/
namespace bulkhead::layout {

// A stretch of the content that stays together: a line, or a box that cannot break, or several that overlap.
struct Unbreakable {
  LayoutUnit top;
  LayoutUnit bottom;
  bool forces_break_before = false;
  bool spans_columns = false;
};

// From top to bottom. A box with a background or a border is kept whole unless it is taller than `tall`.
std::vector<Unbreakable> FindUnbreakables(const Fragment& container, LayoutUnit tall);

// The pieces that start a column, if each column takes all that fits in `height`.
std::vector<size_t> FillColumns(std::span<const Unbreakable> pieces, LayoutUnit height);
// The least height at which `count` columns hold them all. https://drafts.csswg.org/css-multicol-1/#cf
LayoutUnit BalancedHeight(std::span<const Unbreakable> pieces, int count);

}  // namespace bulkhead::layout
