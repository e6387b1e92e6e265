#pragma once

#include <cstdint>
#include <vector>

#include "base/geometry.h"

namespace bulkhead {

// An outline made of lines and cubic curves: a glyph, a rounded border, a tick mark.
struct Path {
  // kMove and kLine take one point each, kCubic three, and kClose none.
  enum class Verb : uint8_t { kMove, kLine, kCubic, kClose };

  void MoveTo(PointF point) {
    verbs.push_back(Verb::kMove);
    points.push_back(point);
  }
  void LineTo(PointF point) {
    verbs.push_back(Verb::kLine);
    points.push_back(point);
  }
  void CubicTo(PointF first_control, PointF second_control, PointF end) {
    verbs.push_back(Verb::kCubic);
    points.insert(points.end(), {first_control, second_control, end});
  }
  void Close() { verbs.push_back(Verb::kClose); }
  bool operator==(const Path&) const = default;
  bool IsEmpty() const { return verbs.empty(); }

  std::vector<Verb> verbs;
  std::vector<PointF> points;
};

}  // namespace bulkhead
