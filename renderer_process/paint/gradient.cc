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

// The display list mixes in sRGB, so the way through another space is given as short steps.
std::vector<GradientStop> StepsThrough(css::ColorSpace space, css::HuePath path,
                                       const std::vector<GradientStop>& stops) {
  constexpr int kSteps = 12;
  std::vector<GradientStop> steps = {stops.front()};
  for (size_t i = 1; i < stops.size(); ++i) {
    const auto from = css::AbsoluteColor::From(stops[i - 1].color);
    const auto to = css::AbsoluteColor::From(stops[i].color);
    for (int step = 1; step < kSteps; ++step) {
      const float share = static_cast<float>(step) / kSteps;
      steps.push_back({std::lerp(stops[i - 1].offset, stops[i].offset, share),
                       css::Interpolate(from, to, share, space, path).ToColor()});
    }
    steps.push_back(stops[i]);
  }
  return steps;
}

}  // namespace

Shader ResolveGradient(const css::Gradient& gradient, const RectF& box, const css::ComputedStyle& style) {
  using enum Gradient::Type;
  constexpr float kTiny = 1e-3f;
  Gradient result{.type = static_cast<Gradient::Type>(gradient.type),
                  .spread = gradient.repeating ? Spread::kRepeat : Spread::kPad};
  const PointF center{gradient.center.x.Resolve(box.width), gradient.center.y.Resolve(box.height)};
  // The gradient is made around the origin, and this puts it in place.
  AffineTransform place = AffineTransform::Translation(box.x + center.x, box.y + center.y);
  const PointF half = HalfLine(gradient, box.GetSize());
  float length = result.type == kLinear ? 2 * std::hypot(half.x, half.y) : 360;
  if (result.type == kRadial) {
    const PointF radii = Radii(gradient, box.GetSize(), center);
    length = std::max(radii.x, kTiny);
    place.d = std::max(radii.y, kTiny) / length;
  }
  result.stops = ResolveStops(gradient, length, style);
  if (gradient.space != css::ColorSpace::kSrgb)
    result.stops = StepsThrough(gradient.space, gradient.hue_path, result.stops);

  // The display list wants offsets from 0 to 1, so the ends are moved to the first and the last stop. A radius is
  // never negative, and a cone that does not repeat has its seam where it starts.
  float first = result.stops.front().offset;
  if (result.type == kRadial) first = std::max(first, 0.0f);
  if (result.type == kConic && !gradient.repeating) first = 0;
  const float span = std::max(result.stops.back().offset - first, kTiny);
  for (GradientStop& stop : result.stops) stop.offset = std::clamp((stop.offset - first) / span, 0.0f, 1.0f);
  if (result.type == kLinear) {
    const auto at = [&](float offset) { return PointF{half.x * (2 * offset - 1), half.y * (2 * offset - 1)}; };
    result.start = at(first);
    result.end = at(first + span);
  } else if (result.type == kRadial) {
    result.start_radius = length * first;
    result.end_radius = length * (first + span);
  } else {
    result.start_angle = gradient.angle + length * first;
    result.sweep = length * span;
  }
  return {std::move(result), place};
}

}  // namespace bulkhead::paint
