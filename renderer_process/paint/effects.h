// From the computed values of `filter`, `clip-path` and `mask` to the groups that apply them.
#pragma once

#include "renderer_process/layout/tree/box.h"
#include "renderer_process/paint/background_painter.h"

namespace bulkhead::paint {

// A url() is looked up from `element`.
Filters FiltersOf(const css::SharedList<css::FilterFunction>& functions, const css::ComputedStyle& style,
                  const dom::Element* element = nullptr);

// Each does nothing if the style has no such effect. `region` is all that is being painted.
Group ClipPathGroupOf(const layout::Box& owner, const BoxShape& shape, const RectF& region);
Group MaskGroupOf(const css::ComputedStyle& style, const BoxShape& shape, const RectF& region);

}  // namespace bulkhead::paint
