#pragma once

#include <cstddef>

#include "renderer_process/layout/block_flow.h"
#include "renderer_process/layout/inline/inline_content.h"

namespace bulkhead::layout {

// Hides the text that overflows the line whose items start at `first_item`, and puts an ellipsis in its place.
// https://drafts.csswg.org/css-overflow-3/#text-overflow
void TruncateLine(BlockFlow& flow, const InlineContent& content, size_t first_item, LayoutUnit baseline);

}  // namespace bulkhead::layout
