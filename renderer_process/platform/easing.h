// https://drafts.csswg.org/css-easing-2/
#pragma once

#include <cstdint>
#include <vector>

#include "base/geometry.h"

namespace bulkhead {

struct Easing {
  enum class Type : uint8_t { kLinear, kCubicBezier, kSteps };
  enum class Jump : uint8_t { kStart, kEnd, kNone, kBoth };

  static Easing CubicBezier(float x1, float y1, float x2, float y2) {
    return {.type = Type::kCubicBezier, .points = {{x1, y1}, {x2, y2}}};
  }
  static Easing Ease() { return CubicBezier(0.25, 0.1, 0.25, 1); }

  bool operator==(const Easing&) const = default;
  // `before` says that the animation has yet to start, so that a step which is due at `progress` is not taken.
  double At(double progress, bool before = false) const;

  Type type = Type::kLinear;
  Jump jump = Jump::kEnd;
  int steps = 1;
  std::vector<PointF> points = {};  // A curve's two control points, or the corners of linear(). None for `linear`.
};

}  // namespace bulkhead
