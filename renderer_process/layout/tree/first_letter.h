#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// Moves the first letter of a block that has such a style into a box of its own, in place of any earlier one.
// https://drafts.csswg.org/css-pseudo-4/#first-letter-pseudo
void UpdateFirstLetter(Box& block);

}  // namespace bulkhead::layout
