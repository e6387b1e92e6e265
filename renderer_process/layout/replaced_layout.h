// Boxes whose content CSS does not lay out, such as images.
// https://drafts.csswg.org/css2/#inline-replaced-width
#pragma once

#include "renderer_process/layout/box_sizer.h"

namespace bulkhead::layout {

FragmentPtr LayoutReplaced(Box& box, const ConstraintSpace& space);

// The width and the height of its border box.
Offset UsedReplacedSize(BoxSizer& sizer);
// Its size along one axis if no property of that axis were set.
LayoutUnit AutomaticReplacedSize(BoxSizer& sizer, Axis axis);

}  // namespace bulkhead::layout
