#pragma once

#include <cstdint>
#include <span>

#include "renderer_process/compositor/glyph_cache.h"
#include "renderer_process/compositor/tiling.h"

namespace bulkhead::compositor {

// Fills all the pixels of `plan.rect`, row after row with no gaps.
void RasterTile(const TilePlan& plan, std::span<uint32_t> pixels, GlyphCache& glyphs);

// Draws a whole list over what `pixels` holds, on the calling thread. `transform` leads from the list's coordinates
// to the pixels.
void RasterInto(const paint::DisplayList& list, std::span<uint32_t> pixels, Size size, const AffineTransform& transform,
                GlyphCache& glyphs);

}  // namespace bulkhead::compositor
