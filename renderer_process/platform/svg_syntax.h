#pragma once

// The little languages of SVG's attributes. Images and canvases use some of them too.

#include <optional>
#include <string_view>
#include <vector>

#include "renderer_process/platform/affine_transform.h"
#include "renderer_process/platform/path.h"

namespace bulkhead {

struct SvgLength {
  enum class Unit : uint8_t { kPx, kPercent, kEm };

  float Resolve(float whole, float font_size) const {
    return unit == Unit::kPx ? value : value * (unit == Unit::kEm ? font_size : whole / 100);
  }

  float value = 0;
  Unit unit = Unit::kPx;
};

// These lists end at the first thing that does not belong.
std::vector<float> ParseSvgNumbers(std::string_view text);
std::vector<SvgLength> ParseSvgLengths(std::string_view text);
// Absent unless it has an area.
std::optional<RectF> ParseViewBox(std::string_view text);
// Up to the first error. https://svgwg.org/svg2-draft/paths.html#PathData
Path ParsePathData(std::string_view text);
// The identity if it has an error. https://drafts.csswg.org/css-transforms/#svg-syntax
AffineTransform ParseTransformList(std::string_view text);
// From the view box's coordinates to the viewport's.
// https://svgwg.org/svg2-draft/coords.html#ComputingAViewportsTransform
AffineTransform FitViewBox(const RectF& view_box, std::string_view preserve_aspect_ratio, SizeF viewport);

}  // namespace bulkhead
