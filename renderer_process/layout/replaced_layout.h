// Boxes whose content CSS does not lay out, such as images.
// https://drafts.csswg.org/css2/#inline-replaced-width
#pragma once

#include "renderer_process/layout/box_model.h"

namespace bulkhead::layout {

FragmentPtr LayoutReplaced(Box& box, const ConstraintSpace& space);

// The width of the border box if `width` were `auto`.
LayoutUnit NaturalWidth(Box& box, const BoxEdges& edges);

}  // namespace bulkhead::layout
