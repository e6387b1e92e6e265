#pragma once

#include "renderer_process/animation/animation.h"

namespace bulkhead::animation {

// Writes the values that the animation's properties now have into its target's style attribute.
// https://drafts.csswg.org/web-animations-1/#dom-animation-commitstyles
DomResult<void> CommitStyles(Animation& animation);

}  // namespace bulkhead::animation
