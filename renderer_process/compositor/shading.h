#pragma once

#include "renderer_process/compositor/cairo_support.h"
#include "renderer_process/compositor/glyph_cache.h"
#include "renderer_process/paint/shader.h"

namespace bulkhead::compositor {

// Makes `shader` the context's source. `transform` leads from the shape's coordinates to pixels, of which only `area`
// will be drawn. It may narrow the clip.
void SetSourceShader(cairo_t* context, const paint::Shader& shader, const AffineTransform& transform, const Rect& area,
                     GlyphCache& glyphs);

}  // namespace bulkhead::compositor
