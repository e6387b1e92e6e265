#include "renderer_process/paint/gradient.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bulkhead::paint {
namespace {

// Offsets are shares of `length`, and may lie outside 0 to 1. https://drafts.csswg.org/css-images-3/#color-stop-fixup
std::vector<GradientStop> ResolveStops(const css::Gradient& gradient, float length, const css::ComputedStyle& style) {
  std::vector<GradientStop> stops;
  size_t last_placed = 0;
  for (const css::GradientStop& stop : gradient.stops) {
    const size_t index = stops.size();
    stops.push_back({index == 0 ? 0.0f : 1.0f, style.Resolve(stop.color)});
    if (!stop.position.IsAuto()) {
      stops[index].offset = stop.position.Resolve(length) / length;
    } else if (index > 0 && index + 1 < gradient.stops.size()) {
      continue;
    }
    const float from = stops[last_placed].offset;
    const float to = stops[index].offset = std::max(stops[index].offset, from);
    for (size_t i = last_placed + 1; i < index; ++i)
      stops[i].offset = from + (to - from) * (i - last_placed) / (index - last_placed);
    last_placed = index;
  }
  return stops;
}

// Half of the gradient line, from the centre to its end. https://drafts.csswg.org/css-images-3/#linear-gradient-syntax
PointF HalfLine(const css::Gradient& gradient, SizeF box) {
  float angle = gradient.angle * std::numbers::pi_v<float> / 180;
  if (gradient.corner_x != 0) angle = std::atan2(gradient.corner_x * box.height, -gradient.corner_y * box.width);
  const PointF direction{std::sin(angle), -std::cos(angle)};
  const float half = (std::abs(box.width * direction.x) + std::abs(box.height * direction.y)) / 2;
  return {direction.x * half, direction.y * half};
}

// https://drafts.csswg.org/css-images-3/#valdef-radial-gradient-radial-size
PointF Radii(const css::Gradient& gradient, SizeF box, PointF center) {
  using Extent = css::Gradient::Extent;
  if (gradient.extent == Extent::kExplicit) {
    const float x = gradient.radii.x.Resolve(box.width);
    return {x, gradient.is_circle ? x : gradient.radii.y.Resolve(box.height)};
  }
  const bool closest = gradient.extent == Extent::kClosestSide || gradient.extent == Extent::kClosestCorner;
  const auto pick = [&](float a, float b) {
    return closest ? std::min(std::abs(a), std::abs(b)) : std::max(std::abs(a), std::abs(b));
  };
  const PointF sides{pick(center.x, box.width - center.x), pick(center.y, box.height - center.y)};
  const bool to_corner = gradient.extent == Extent::kClosestCorner || gradient.extent == Extent::kFarthestCorner;
  if (gradient.is_circle) {
    const float radius = to_corner ? std::hypot(sides.x, sides.y) : pick(sides.x, sides.y);
    return {radius, radius};
  }
  const float scale = to_corner ? std::numbers::sqrt2_v<float> : 1;
  return {sides.x * scale, sides.y * scale};
}

}  // namespace

DrawGradient ResolveGradient(const css::Gradient& gradient, const RectF& box, const css::ComputedStyle& style) {
  constexpr float kTiny = 1e-3f;
  DrawGradient result;
  result.radial = gradient.type == css::Gradient::Type::kRadial;
  result.repeats = gradient.repeating;
  PointF line;  // From offset 0 to offset 1.
  if (result.radial) {
    const PointF center{gradient.center.x.Resolve(box.width), gradient.center.y.Resolve(box.height)};
    const PointF radii = Radii(gradient, box.GetSize(), center);
    line = {std::max(radii.x, kTiny), std::max(radii.y, kTiny)};
    result.start = box.Origin() + center;
  } else {
    const PointF half = HalfLine(gradient, box.GetSize());
    line = half + half;
    result.start = box.Origin() + PointF{box.width / 2, box.height / 2} - half;
  }
  result.stops = ResolveStops(gradient, result.radial ? line.x : std::hypot(line.x, line.y), style);

  // The display list wants offsets from 0 to 1, so the line is moved to span the stops. A radius starts at 0.
  const float first = result.radial ? 0 : result.stops.front().offset;
  const float span = std::max(result.stops.back().offset - first, kTiny);
  for (GradientStop& stop : result.stops) stop.offset = std::clamp((stop.offset - first) / span, 0.0f, 1.0f);
  result.start += {line.x * first, line.y * first};
  result.end = result.start + PointF{line.x * span, line.y * span};
  return result;
}

}  // namespace bulkhead::paint
