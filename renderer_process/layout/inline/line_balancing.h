#pragma once

#include "renderer_process/layout/block_flow.h"
#include "renderer_process/layout/inline/inline_content.h"

namespace bulkhead::layout {

// How much narrower a short paragraph's lines can be without there being more of them. Taking that away evens them
// out. https://drafts.csswg.org/css-text-4/#valdef-text-wrap-style-balance
LayoutUnit SlackForBalancing(BlockFlow& flow, const InlineContent& content);

}  // namespace bulkhead::layout
