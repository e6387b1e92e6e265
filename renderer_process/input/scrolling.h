#pragma once

#include "renderer_process/dom/document.h"

namespace bulkhead::input {

// A page is as high as the box that scrolls.
enum class ScrollUnit : bool { kPixel, kPage };

// Scrolls the first box, from `element` outwards, that the user can move that way, and failing that the viewport.
// Returns whether anything has moved.
// https://drafts.csswg.org/css-overscroll/#scroll-chaining-and-boundary-default-actions
bool ScrollNearest(dom::Document& document, dom::Element* element, double right, double down,
                   ScrollUnit unit = ScrollUnit::kPixel);

}  // namespace bulkhead::input
