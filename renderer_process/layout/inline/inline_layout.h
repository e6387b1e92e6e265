#pragma once

#include "renderer_process/layout/block_flow.h"

namespace bulkhead::layout {

// Lays out the content of a block container that has inline-level children: its lines, and any blocks between them.
// https://drafts.csswg.org/css-inline-3/#model
void LayoutLines(BlockFlow& flow);

}  // namespace bulkhead::layout
