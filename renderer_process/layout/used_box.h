#pragma once

#include "renderer_process/css/style_engine.h"
#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// What getComputedStyle() reports of a placed box. https://drafts.csswg.org/cssom/#resolved-values
css::UsedBox MeasureUsedBox(const Box& box);

}  // namespace bulkhead::layout
