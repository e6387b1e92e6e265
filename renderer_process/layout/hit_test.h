#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// The box that is painted last at a point of the document, or null. It walks the painting order backwards.
const Box* HitTest(const Box& viewport, Offset point);

}  // namespace bulkhead::layout
