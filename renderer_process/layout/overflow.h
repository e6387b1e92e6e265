// What a box's content covers beyond the box. https://drafts.csswg.org/css-overflow-3/#overflow-concepts
#pragma once

#include <optional>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// Sets the three overflow rectangles of a fragment that is in the axes of the screen. `content_bounds` is room that
// its content takes even where it has no boxes, as a grid's tracks do.
void MeasureOverflow(Fragment& fragment, const std::optional<LayoutRect>& content_bounds);

// All that painting one of the items of `container` can touch.
LayoutRect InkOf(const LineItem& item, const Fragment& container);

// Whether a box's content starts at this side of the screen, so that it is scrolled away from there.
// https://drafts.csswg.org/css-overflow-3/#scroll-origin
bool HasScrollOriginAt(const Box& box, css::Side side);

}  // namespace bulkhead::layout
