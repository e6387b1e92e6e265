#include "renderer_process/platform/path_geometry.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace bulkhead {
namespace {

constexpr double kQuarterTurn = std::numbers::pi / 2;
constexpr float kMaxLinesPerCurve = 32;

PointF Between(PointF from, PointF to, float share) {
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

float LengthOf(PointF vector) { return std::hypot(vector.x, vector.y); }

// Wang's formula, from how sharply the control polygon bends.
int LinesForCurve(PointF from, const PointF* rest, float tolerance) {
  const float bend =
      std::max(LengthOf(from - rest[0] - (rest[0] - rest[1])), LengthOf(rest[0] - rest[1] - (rest[1] - rest[2])));
  return static_cast<int>(std::fmin(std::floor(std::sqrt(0.75f * bend / tolerance)) + 1, kMaxLinesPerCurve));
}

PointF OnCurve(PointF from, const PointF* rest, float t) {
  const float s = 1 - t;
  const auto blend = [&](float PointF::* axis) {
    const float start = from.*axis;
    return start + 3 * s * t * (s * (rest[0].*axis - start) + t * (rest[1].*axis - start)) +
           t * t * t * (rest[2].*axis - start);
  };
  return {blend(&PointF::x), blend(&PointF::y)};
}

}  // namespace

PointF EllipseArc::At(double angle) const {
  const double x = radii.width * std::cos(angle);
  const double y = radii.height * std::sin(angle);
  return {static_cast<float>(center.x + x * std::cos(rotation) - y * std::sin(rotation)),
          static_cast<float>(center.y + x * std::sin(rotation) + y * std::cos(rotation))};
}

PointF PathBuilder::CurrentPoint() const {
  return path_.points.empty() ? PointF() : transform_.Inverse().value_or(AffineTransform()).Map(path_.points.back());
}

void PathBuilder::LineTo(PointF point) { path_.IsEmpty() ? MoveTo(point) : path_.LineTo(transform_.Map(point)); }

void PathBuilder::QuadraticTo(PointF control, PointF end) {
  if (path_.IsEmpty()) MoveTo(control);
  CubicTo(Between(CurrentPoint(), control, 2.0f / 3), Between(end, control, 2.0f / 3), end);
}

void PathBuilder::CubicTo(PointF first_control, PointF second_control, PointF end) {
  if (path_.IsEmpty()) MoveTo(first_control);
  path_.CubicTo(transform_.Map(first_control), transform_.Map(second_control), transform_.Map(end));
}

// One cubic curve is near enough to a quarter of an ellipse.
void PathBuilder::AddArc(const EllipseArc& arc) {
  const PointF first = transform_.Map(arc.At(arc.start));
  if (path_.IsEmpty() || LengthOf(first - path_.points.back()) > 1e-4f) LineTo(arc.At(arc.start));
  const int count = static_cast<int>(std::fmin(std::ceil(std::abs(arc.sweep) / kQuarterTurn - 1e-6), 4));
  const double step = arc.sweep / count;
  const auto reach = static_cast<float>(std::tan(step / 4) * 4 / 3);
  const auto tangent = [&](double angle) { return Between({}, arc.At(angle + kQuarterTurn) - arc.center, reach); };
  for (int index = 0; index < count; ++index) {
    const double from = arc.start + step * index;
    CubicTo(arc.At(from) + tangent(from), arc.At(from + step) - tangent(from + step), arc.At(from + step));
  }
}

void PathBuilder::ArcTo(SizeF radii, double degrees, bool is_large, bool is_clockwise, PointF end) {
  const PointF start = CurrentPoint();
  if (start == end) return;
  if (radii.width == 0 || radii.height == 0) return LineTo(end);
  // In a space where the ellipse is the unit circle, and the chord's middle is the origin.
  const double rotation = degrees * std::numbers::pi / 180;
  const PointF half = Between({}, start - end, 0.5f);
  double x = (half.x * std::cos(rotation) + half.y * std::sin(rotation)) / std::abs(radii.width);
  double y = (half.y * std::cos(rotation) - half.x * std::sin(rotation)) / std::abs(radii.height);
  const double growth = std::max(std::hypot(x, y), 1.0);
  x /= growth;
  y /= growth;
  const double reach = std::sqrt(std::max(1 / (x * x + y * y) - 1, 0.0)) * (is_large == is_clockwise ? -1 : 1);
  const double center_x = reach * y;
  const double center_y = -reach * x;

  EllipseArc arc = {
      Between(start, end, 0.5f),
      {static_cast<float>(std::abs(radii.width) * growth), static_cast<float>(std::abs(radii.height) * growth)},
      rotation};
  arc.center =
      Between(arc.center, arc.At(std::atan2(center_y, center_x)), static_cast<float>(std::hypot(center_x, center_y)));
  arc.start = std::atan2(y - center_y, x - center_x);
  arc.sweep = std::atan2(-y - center_y, -x - center_x) - arc.start;
  if (is_clockwise != (arc.sweep > 0)) arc.sweep += (is_clockwise ? 4 : -4) * kQuarterTurn;
  AddArc(arc);
  path_.points.back() = transform_.Map(end);
}

void PathBuilder::AddRect(const RectF& rect, const std::array<SizeF, 4>& radii) {
  const std::array<PointF, 4> corners = {
      {rect.Origin(), {rect.Right(), rect.y}, {rect.Right(), rect.Bottom()}, {rect.x, rect.Bottom()}}};
  MoveTo(corners[0] + PointF{radii[0].width, 0});
  for (const size_t index : {1, 2, 3, 0}) {
    const SizeF radius = radii[index];
    const PointF inward = {index == 1 || index == 2 ? -radius.width : radius.width,
                           index >= 2 ? -radius.height : radius.height};
    if (!radius.IsEmpty()) {
      AddArc({corners[index] + inward, radius, 0, static_cast<double>(index + 2) * kQuarterTurn, kQuarterTurn});
    } else if (index != 0) {
      LineTo(corners[index]);
    }
  }
  Close();
}

// The next segment starts where this subpath did.
void PathBuilder::Close() {
  if (path_.IsEmpty() || path_.verbs.back() == Path::Verb::kMove) return;
  size_t first = path_.points.size() - 1;
  for (auto verb = path_.verbs.rbegin(); *verb != Path::Verb::kMove; ++verb)
    first -= *verb == Path::Verb::kCubic ? 3 : 1;
  path_.Close();
  path_.MoveTo(path_.points[first]);
}

Path Transformed(Path path, const AffineTransform& transform) {
  for (PointF& point : path.points) point = transform.Map(point);
  return path;
}

std::vector<std::vector<PointF>> Flatten(const Path& path, float tolerance) {
  std::vector<std::vector<PointF>> subpaths;
  const PointF* next = path.points.data();
  for (const Path::Verb verb : path.verbs) {
    if (verb == Path::Verb::kMove) subpaths.emplace_back();
    std::vector<PointF>& points = subpaths.back();
    if (verb != Path::Verb::kCubic) {
      points.push_back(verb == Path::Verb::kClose ? points.front() : *next++);
      continue;
    }
    const PointF from = points.back();
    const int lines = LinesForCurve(from, next, tolerance);
    for (int step = 1; step < lines; ++step) points.push_back(OnCurve(from, next, static_cast<float>(step) / lines));
    points.push_back(next[2]);
    next += 3;
  }
  std::erase_if(subpaths, [](const std::vector<PointF>& points) { return points.size() < 2; });
  return subpaths;
}

RectF TightBounds(const Path& path) {
  constexpr float kFar = std::numeric_limits<float>::max();
  PointF least = {kFar, kFar};
  PointF most = -least;
  for (const std::vector<PointF>& points : Flatten(path)) {
    for (const PointF point : points) {
      least = {std::min(least.x, point.x), std::min(least.y, point.y)};
      most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
  }
  return least.x <= most.x ? RectF::FromEdges(least.x, least.y, most.x, most.y) : RectF();
}

int WindingNumber(const Path& path, PointF point) {
  int winding = 0;
  for (const std::vector<PointF>& points : Flatten(path)) {
    PointF from = points.back() - point;
    for (const PointF end : points) {
      const PointF to = end - point;
      if ((from.y > 0) != (to.y > 0) && (from.x * to.y - to.x * from.y > 0) == (to.y > 0)) winding += to.y > 0 ? 1 : -1;
      from = to;
    }
  }
  return winding;
}

float DistanceToOutline(const Path& path, PointF point) {
  float least = std::numeric_limits<float>::infinity();
  for (const std::vector<PointF>& points : Flatten(path)) {
    for (size_t index = 1; index < points.size(); ++index) {
      const PointF line = points[index] - points[index - 1];
      const PointF offset = point - points[index - 1];
      const float share = (offset.x * line.x + offset.y * line.y) / std::max(line.x * line.x + line.y * line.y, 1e-12f);
      least = std::min(least, LengthOf(offset - Between({}, line, std::clamp(share, 0.0f, 1.0f))));
    }
  }
  return least;
}

PathPosition WalkAlong(const Path& path, float distance) {
  PathPosition at = {path.points.empty() ? PointF() : path.points.front()};
  for (const std::vector<PointF>& points : Flatten(path)) {
    for (size_t index = 1; index < points.size(); ++index) {
      const float length = LengthOf(points[index] - points[index - 1]);
      if (length > 0 && at.distance + length >= distance) {
        return {Between(points[index - 1], points[index], std::max(distance - at.distance, 0.0f) / length), distance};
      }
      at = {points[index], at.distance + length};
    }
  }
  return at;
}

}  // namespace bulkhead
