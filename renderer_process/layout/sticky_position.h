#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// How far a placed box is moved within its container by its own `position: sticky`, and by that of the inline boxes
// around it. https://drafts.csswg.org/css-position-3/#stickypos-insets
Offset StickyOffset(const Box& box);

}  // namespace bulkhead::layout
