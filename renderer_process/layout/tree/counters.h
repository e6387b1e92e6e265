// Counters, list numbers and quotes: the generated text that depends on all that comes before it.
// https://drafts.csswg.org/css-lists-3/#auto-numbering
#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

bool ShowsCounters(const Box& box);
bool ChangesCounters(const Box& box);

// Counts through the whole tree, and invalidates the layout of the text that changes.
void UpdateCounters(Box& viewport);

}  // namespace bulkhead::layout
