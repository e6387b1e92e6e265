// Most paths are small and simple: an icon, a rounded button, a dot on a chart. Cairo's general scan converter costs
// several times what FreeType's does on those, as FreeType's is made for shapes of a glyph's size.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "renderer_process/paint/display_list.h"

namespace bulkhead::compositor {

// In pixels.
struct SmallShape {
  // Absent if the item is one for Cairo. That does not depend on the tile, so a shape has no seams.
  static std::optional<SmallShape> Of(const paint::FillPath& fill, const AffineTransform& transform);
  static std::optional<SmallShape> Of(const paint::StrokePath& stroke, const AffineTransform& transform);

  // Blends `color` into the part of `pixels` that lies inside both the shape and `clip`.
  void Fill(uint32_t color, std::span<uint32_t> pixels, int width, const Rect& clip) const;

  std::vector<PointF> polygon;
};

}  // namespace bulkhead::compositor
