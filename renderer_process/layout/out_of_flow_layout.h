#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// Sizes and places an absolute or fixed box in its containing block, which shares the static position's coordinates.
// https://drafts.csswg.org/css-position-3/#abspos-layout
ChildFragment LayoutOutOfFlow(const PendingOutOfFlow& pending, const LayoutRect& containing_block, const Box& container,
                              css::WritingMode mode);

}  // namespace bulkhead::layout
