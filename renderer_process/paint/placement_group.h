#pragma once

#include "renderer_process/layout/tree/box.h"
#include "renderer_process/paint/paint_document.h"

namespace bulkhead::paint {

// The group that gives a stacking context its transform and opacity. Here it is decided whether the box asks for a
// compositing layer. `origin` is the corner of its border box.
Group PlacementGroupOf(const layout::Box& layer, layout::Offset origin, const PaintOptions& options,
                       Filters backdrop_filters = {});

}  // namespace bulkhead::paint
