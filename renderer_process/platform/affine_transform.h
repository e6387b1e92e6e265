#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/geometry.h"

namespace bulkhead {

// The matrix that CSS writes as matrix(a, b, c, d, e, f): x' = ax + cy + e and y' = bx + dy + f.
struct AffineTransform {
  static AffineTransform Translation(float x, float y) { return {.e = x, .f = y}; }

  bool operator==(const AffineTransform&) const = default;
  bool IsIdentity() const { return *this == AffineTransform{}; }
  bool IsTranslation() const { return a == 1 && b == 0 && c == 0 && d == 1; }
  // By how much it stretches a length, on average over all directions.
  float Scale() const { return std::sqrt(std::abs(a * d - b * c)); }

  // The transform that applies `inner` first, and then this one.
  AffineTransform operator*(const AffineTransform& inner) const {
    return {a * inner.a + c * inner.b, b * inner.a + d * inner.b,     a * inner.c + c * inner.d,
            b * inner.c + d * inner.d, a * inner.e + c * inner.f + e, b * inner.e + d * inner.f + f};
  }

  std::optional<AffineTransform> Inverse() const {
    const float det = a * d - b * c;
    if (det == 0) return std::nullopt;
    return AffineTransform{d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det};
  }

  PointF Map(PointF point) const { return {a * point.x + c * point.y + e, b * point.x + d * point.y + f}; }

  // The smallest upright rectangle around the mapped one.
  RectF Map(const RectF& rect) const {
    const PointF origin = Map(PointF{rect.x, rect.y});
    const auto [left_by_x, right_by_x] = std::minmax({0.0f, a * rect.width});
    const auto [left_by_y, right_by_y] = std::minmax({0.0f, c * rect.height});
    const auto [top_by_x, bottom_by_x] = std::minmax({0.0f, b * rect.width});
    const auto [top_by_y, bottom_by_y] = std::minmax({0.0f, d * rect.height});
    return {origin.x + left_by_x + left_by_y, origin.y + top_by_x + top_by_y,
            right_by_x - left_by_x + right_by_y - left_by_y, bottom_by_x - top_by_x + bottom_by_y - top_by_y};
  }

  float a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;
};

}  // namespace bulkhead
