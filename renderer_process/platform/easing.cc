#include "renderer_process/platform/easing.h"

#include <algorithm>
#include <cmath>

namespace bulkhead {
namespace {

// https://drafts.csswg.org/css-easing-2/#linear-easing-function-output
double AlongPolyline(const std::vector<PointF>& points, double x) {
  if (points.size() < 2) return x;
  const auto after = std::ranges::upper_bound(points.begin() + 1, points.end() - 1, x, {}, &PointF::x);
  const PointF a = after[-1];
  const PointF b = *after;
  return a.x == b.x ? b.y : std::lerp(a.y, b.y, (x - a.x) / (b.x - a.x));
}

// https://drafts.csswg.org/css-easing-2/#cubic-bezier-algo
double AlongCubicBezier(PointF first, PointF second, double x) {
  // Outside, the curve goes on along its tangents.
  if (x <= 0) return first.x > 0 ? x * first.y / first.x : second.x > 0 ? x * second.y / second.x : 0;
  if (x >= 1) {
    const PointF control = second.x < 1 ? second : first;
    return control.x < 1 ? 1 + (x - 1) * (1 - control.y) / (1 - control.x) : 1;
  }
  const auto curve = [](double a, double b, double t) { return 3 * (1 - t) * t * ((1 - t) * a + t * b) + t * t * t; };
  double t = 0.5;
  for (int halvings = 2; halvings < 30; ++halvings)
    t += std::ldexp(curve(first.x, second.x, t) < x ? 1 : -1, -halvings);
  return curve(first.y, second.y, t);
}

// https://drafts.csswg.org/css-easing-2/#step-easing-algo
double AlongSteps(double steps, Easing::Jump jump, double x, bool before) {
  using enum Easing::Jump;
  double step = std::floor(x * steps) + (jump == kStart || jump == kBoth ? 1 : 0);
  if (before && x * steps == std::floor(x * steps)) --step;
  const double jumps = steps + (jump == kBoth ? 1 : 0) - (jump == kNone ? 1 : 0);
  if (x >= 0) step = std::max(step, 0.0);
  if (x <= 1) step = std::min(step, jumps);
  return step / jumps;
}

}  // namespace

double Easing::At(double progress, bool before) const {
  if (type == Type::kCubicBezier) return AlongCubicBezier(points[0], points[1], progress);
  return type == Type::kSteps ? AlongSteps(steps, jump, progress, before) : AlongPolyline(points, progress);
}

}  // namespace bulkhead
