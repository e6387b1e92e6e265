#pragma once

#include <functional>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

using HitFilter = std::function<bool(const Box&)>;

// Offers the boxes at a point of the document to `ends_walk`, from the one that is painted last, and returns the first
// that it takes. Null if it takes none.
const Box* HitTest(const Box& viewport, Offset point, const HitFilter& ends_walk = [](const Box&) { return true; });

}  // namespace bulkhead::layout
