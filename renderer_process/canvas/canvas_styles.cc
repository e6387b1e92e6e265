#include "renderer_process/canvas/canvas_styles.h"

#include <algorithm>
#include <format>

#include "renderer_process/canvas/canvas_path.h"
#include "renderer_process/css/values/color.h"

namespace bulkhead::canvas {

std::string SerializeCanvasColor(Color color) {
  return color.IsOpaque() ? std::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b) : css::Serialize(color);
}

bool CanvasShader::IsBlank() const {
  const paint::Gradient* gradient = AsGradient();
  if (!gradient) return !shader_.transform.Inverse();
  return gradient->stops.empty() ||
         (gradient->type != paint::Gradient::Type::kConic && gradient->start == gradient->end &&
          gradient->start_radius == gradient->end_radius);
}

DomResult<void> CanvasShader::AddColorStop(double offset, const std::string& text) {
  if (!std::isfinite(offset)) return Fail(DomError::kTypeError, "The offset is not finite.");
  if (offset < 0 || offset > 1) return Fail(DomError::kIndexSize, "The offset is outside the range from 0 to 1.");
  const std::optional<Color> color = css::ParseColor(text);
  if (!color) return Fail(DomError::kSyntax, "'" + text + "' could not be parsed as a color.");
  std::vector<paint::GradientStop>& stops = std::get<paint::Gradient>(shader_.source).stops;
  const paint::GradientStop stop = {static_cast<float>(offset), *color};
  stops.insert(std::ranges::upper_bound(stops, stop.offset, {}, &paint::GradientStop::offset), stop);
  return {};
}

void CanvasShader::SetTransform(const web::DomMatrixInit& transform) {
  shader_.transform = AffineOf(transform).value_or(shader_.transform);
}

}  // namespace bulkhead::canvas
