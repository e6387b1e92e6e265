// How narrow and how wide a box would like to be. https://drafts.csswg.org/css-sizing-3/#intrinsic-sizes
#pragma once

#include <optional>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// The min-content and max-content widths of a border box that is not replaced, in its own axes, whatever its own width
// properties say. `height` is that of the border box, if it is definite. They are cached.
MinMax ContentSizes(Box& box, std::optional<LayoutUnit> height = {});

// Whether an item's width depends on the height of its room, as when an image in it takes a percentage of that.
// `is_stretched` says that it is made as tall as the room.
bool ItemFollowsHeight(Box& item, css::WritingMode container_mode, bool is_stretched);

// The space that the children of `container` are measured in. `height` is that of its content box.
inline ConstraintSpace MeasuringSpace(const Box& container, std::optional<LayoutUnit> height = {}) {
  return {.percent_block_size = height,
          .writing_mode = container.GetWritingMode(),
          .is_measuring = true,
          .shrink_to_fit = true};
}

// What the box's margin box adds to its parent's. https://drafts.csswg.org/css-sizing-3/#intrinsic-contribution
MinMax Contribution(Box& box, const ConstraintSpace& measuring);

}  // namespace bulkhead::layout
