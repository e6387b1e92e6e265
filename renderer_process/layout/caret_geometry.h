#pragma once

#include <optional>

#include "renderer_process/dom/ranges/range.h"
#include "renderer_process/layout/tree/box.h"

// Between places in a text and places on the screen. Here a point whose node is a text control counts in that
// control's text. A `scope` is the element that a result must be in. Each function updates layout first.
namespace bulkhead::layout {

struct Caret {
  const Box* container;
  LayoutRect rect;  // Among the container's items. It has no width.
};

// Absent where nothing is rendered.
std::optional<Caret> CaretAt(const dom::BoundaryPoint& point);
// Scrolls as little as will show it.
void RevealCaret(const dom::BoundaryPoint& point);

// The place that is nearest to a point of the viewport.
std::optional<dom::BoundaryPoint> CaretPositionAt(dom::Element& scope, double x, double y);
// Whether a click there is on a text.
bool IsOverText(dom::Document& document, double x, double y);
dom::BoundaryPoint EdgeOfLine(const dom::BoundaryPoint& point, bool is_right);
// On the nearest line that is more than `distance` below the caret, or above it. `x` is in the document.
std::optional<dom::BoundaryPoint> PositionOnNextLine(dom::Element& scope, const dom::BoundaryPoint& point, LayoutUnit x,
                                                     bool is_below, LayoutUnit distance);

}  // namespace bulkhead::layout
