#pragma once

#include <optional>

#include "base/geometry.h"
#include "renderer_process/css/style/length.h"
#include "renderer_process/dom/element.h"

// What ResizeObserver and IntersectionObserver measure. Each function updates layout first.
namespace bulkhead::layout {

// All zero for an element with no box of its own. https://drafts.csswg.org/resize-observer/#calculate-box-size
struct ObservedSizes {
  RectF content_rect = {};  // From the corner of the padding box.
  SizeF border_box = {};
};
ObservedSizes MeasureSizes(dom::Element& element);

// In the viewport's coordinates. https://w3c.github.io/IntersectionObserver/#calculate-intersection-rect-algo
struct Intersection {
  RectF target = {};
  RectF root = {};
  std::optional<RectF> overlap = {};  // It may have no area, where the two only touch.
};
// `root` is null for the viewport of the target's document.
Intersection MeasureIntersection(dom::Element& target, dom::Element* root, const css::Sides<css::Length>& root_margin);

}  // namespace bulkhead::layout
