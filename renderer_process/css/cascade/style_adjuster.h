#pragma once

#include "renderer_process/css/computed_style.h"

namespace bulkhead::css {

// Settles the computed values that depend on other properties. `parent` is null for the root element.
void AdjustStyle(ComputedStyle& style, const ComputedStyle* parent);

}  // namespace bulkhead::css
