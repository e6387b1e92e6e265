#pragma once

#include "renderer_process/layout/inline/inline_content.h"

namespace bulkhead::layout {

// Gives each item its embedding level, and cuts text where the level changes.
// https://drafts.csswg.org/css-writing-modes-3/#text-direction
void SplitIntoBidiRuns(const Box& container, InlineContent& content);

}  // namespace bulkhead::layout
