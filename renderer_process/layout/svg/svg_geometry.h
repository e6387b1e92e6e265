#pragma once

// What script may ask about the size and place of an SVG element. Each brings layout up to date.

#include <optional>

#include "renderer_process/dom/element.h"
#include "renderer_process/platform/affine_transform.h"
#include "renderer_process/platform/path.h"

namespace bulkhead::layout {

struct SvgGeometry {
  RectF bounding_box;         // In the element's own coordinates.
  AffineTransform transform;  // From those to the content box of the outermost <svg>.
  AffineTransform to_client;  // And from there to the viewport.
  float text_length = 0;
};

// Absent unless the element is rendered, in an <svg> that has a box.
std::optional<SvgGeometry> MeasureSvg(dom::Element& element);

// Even if it is not rendered. Empty unless it is a shape.
Path ShapeOfSvg(dom::Element& element);

// The coordinates that an element's parent gives it.
struct SvgSpace {
  AffineTransform transform;  // To the content box of the outermost <svg>.
  SizeF viewport;
};
// `size` is that of that content box. Absent inside <defs> and the like.
std::optional<SvgSpace> SvgSpaceAround(dom::Element& element, SizeF size);

}  // namespace bulkhead::layout
