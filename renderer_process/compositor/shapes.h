#pragma once

#include "renderer_process/compositor/cairo_support.h"
#include "renderer_process/paint/display_list.h"

// What drawing a path takes, whether into pixels or into a PDF.
namespace bulkhead::compositor {

void SetFillRule(cairo_t* context, paint::FillRule rule);

// With the context's source. `transform` is the context's too.
void Stroke(cairo_t* context, const paint::StrokePath& stroke, const RectF& bounds, const AffineTransform& transform);

}  // namespace bulkhead::compositor
