#pragma once

#include <span>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// A child of a flex container while that is laid out. Sizes are those of its border box along the main axis.
struct FlexItem {
  LayoutUnit HypotheticalSize() const { return limits.Clamp(base_size); }

  Box* box = nullptr;
  css::BoxAlignment alignment = {};
  bool stretches = false;
  LayoutUnit margins = 0;
  LayoutUnit insets = 0;
  LayoutUnit base_size = 0;
  MinMax limits = {};
  bool has_definite_basis = false;
  LayoutUnit size = 0;
  bool is_frozen = false;
  FragmentPtr fragment = {};
};

// Sets the `size` of the items of one line, so that with their margins they fill `available` as far as they flex.
// https://drafts.csswg.org/css-flexbox-1/#resolve-flexible-lengths
void ResolveFlexibleLengths(std::span<FlexItem> items, LayoutUnit available);

}  // namespace bulkhead::layout
