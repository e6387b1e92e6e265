// From the computed values of `filter`, `clip-path` and `mask` to the groups that apply them.
#pragma once

#include "renderer_process/paint/background_painter.h"

namespace bulkhead::paint {

Filters FiltersOf(const css::SharedList<css::FilterFunction>& functions, const css::ComputedStyle& style);

// Each does nothing if the style has no such effect. `region` is all that is being painted.
Group ClipPathGroupOf(const css::ComputedStyle& style, const BoxShape& shape);
Group MaskGroupOf(const css::ComputedStyle& style, const BoxShape& shape, const RectF& region);

}  // namespace bulkhead::paint
