#pragma once

#include <cstdint>
#include <span>

#include "renderer_process/compositor/glyph_cache.h"
#include "renderer_process/compositor/tiling.h"

namespace bulkhead::compositor {

// Fills all of a tile's kTilePixels, which end up opaque.
void RasterTile(const paint::DisplayList& list, const TilePlan& plan, std::span<uint32_t> pixels, GlyphCache& glyphs);

}  // namespace bulkhead::compositor
