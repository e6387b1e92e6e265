#include "renderer_process/canvas/canvas_path.h"

#include <algorithm>
#include <numbers>

#include "renderer_process/platform/svg_syntax.h"

namespace bulkhead::canvas {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;

std::unexpected<DomError> NegativeRadius(DomError::Kind kind = DomError::kIndexSize) {
  return Fail(kind, "The radius is negative.");
}

}  // namespace

std::optional<AffineTransform> AffineOf(const web::DomMatrixInit& init) {
  const auto at = [&](size_t index) { return static_cast<float>(init.matrix.values[index]); };
  if (!AreFinite(at(0), at(1), at(4), at(5), at(12), at(13))) return std::nullopt;
  return AffineTransform{at(0), at(1), at(4), at(5), at(12), at(13)};
}

void CanvasPath::MoveTo(float x, float y) {
  if (AreFinite(x, y)) builder_.MoveTo({x, y});
}

void CanvasPath::LineTo(float x, float y) {
  if (AreFinite(x, y)) builder_.LineTo({x, y});
}

void CanvasPath::QuadraticCurveTo(float control_x, float control_y, float x, float y) {
  if (AreFinite(control_x, control_y, x, y)) builder_.QuadraticTo({control_x, control_y}, {x, y});
}

void CanvasPath::BezierCurveTo(float x1, float y1, float x2, float y2, float x, float y) {
  if (AreFinite(x1, y1, x2, y2, x, y)) builder_.CubicTo({x1, y1}, {x2, y2}, {x, y});
}

// https://html.spec.whatwg.org/multipage/canvas.html#dom-context-2d-arcto
DomResult<void> CanvasPath::ArcTo(float x1, float y1, float x2, float y2, float radius) {
  if (!AreFinite(x1, y1, x2, y2, radius)) return {};
  if (radius < 0) return NegativeRadius();
  const PointF corner = {x1, y1};
  const PointF back = (path_.IsEmpty() ? corner : builder_.CurrentPoint()) - corner;
  const PointF on = PointF{x2, y2} - corner;
  // The turn from the way back to the way on. With none, or half a turn, there is no corner to round.
  const double turn =
      std::atan2(double{back.x} * on.y - double{back.y} * on.x, double{back.x} * on.x + double{back.y} * on.y);
  if (radius == 0 || std::abs(std::sin(turn)) < 1e-6) {
    builder_.LineTo(corner);
    return {};
  }
  const double reach = radius / std::tan(std::abs(turn) / 2);
  const auto along = [&](PointF way) {
    const auto share = static_cast<float>(reach / std::hypot(way.x, way.y));
    return corner + PointF{way.x * share, way.y * share};
  };
  builder_.LineTo(along(back));
  builder_.ArcTo({radius, radius}, 0, /*is_large=*/false, /*is_clockwise=*/turn < 0, along(on));
  return {};
}

void CanvasPath::Rect(float x, float y, float width, float height) {
  if (AreFinite(x, y, width, height)) builder_.AddRect({x, y, width, height});
}

// https://html.spec.whatwg.org/multipage/canvas.html#dom-context-2d-roundrect
DomResult<void> CanvasPath::RoundRect(float x, float y, float width, float height, std::vector<SizeF> radii) {
  if (!AreFinite(x, y, width, height)) return {};
  if (radii.empty() || radii.size() > 4) return Fail(DomError::kRangeError, "There must be from 1 to 4 radii.");
  for (const SizeF radius : radii) {
    if (!AreFinite(radius.width, radius.height)) return {};
    if (radius.width < 0 || radius.height < 0) return NegativeRadius(DomError::kRangeError);
  }
  while (radii.size() < 4) radii.push_back(radii[radii.size() == 3 ? 1 : 0]);
  std::array<SizeF, 4> corners = {radii[0], radii[1], radii[2], radii[3]};
  // A negative size flips the corners with it.
  if (width < 0) corners = {corners[1], corners[0], corners[3], corners[2]};
  if (height < 0) std::ranges::reverse(corners);
  const RectF rect = {std::min(x, x + width), std::min(y, y + height), std::abs(width), std::abs(height)};
  const float scale = std::min(
      {1.0f, rect.width / std::max({corners[0].width + corners[1].width, corners[2].width + corners[3].width, 1e-9f}),
       rect.height / std::max({corners[0].height + corners[3].height, corners[1].height + corners[2].height, 1e-9f})});
  for (SizeF& corner : corners)
    corner = corner.IsEmpty() ? SizeF() : SizeF{corner.width * scale, corner.height * scale};
  builder_.AddRect(rect, corners);
  return {};
}

// https://html.spec.whatwg.org/multipage/canvas.html#ellipse-method-steps
DomResult<void> CanvasPath::Ellipse(float x, float y, float radius_x, float radius_y, double rotation, double start,
                                    double end, std::optional<bool> counterclockwise) {
  if (!AreFinite(x, y, radius_x, radius_y, rotation, start, end)) return {};
  if (radius_x < 0 || radius_y < 0) return NegativeRadius();
  const double direction = counterclockwise.value_or(false) ? -1 : 1;
  const double turn = (end - start) * direction;
  // Pages draw circles with arc(x, y, r, 0, 2 * Math.PI, true), so a whole turn the wrong way is a whole turn too.
  const double sweep = turn >= 0 ? std::min(turn, kFullTurn) : kFullTurn - std::fmod(-turn, kFullTurn);
  builder_.AddArc({{x, y}, {radius_x, radius_y}, rotation, start, sweep * direction});
  return {};
}

Path2d& Path2d::Create(const std::optional<std::variant<Path2d*, std::string>>& source) {
  if (!source) return *Make<Path2d>(Path());
  const auto* data = std::get_if<std::string>(&*source);
  return *Make<Path2d>(data ? ParsePathData(*data) : std::get<Path2d*>(*source)->path_);
}

void Path2d::AddPath(const Path2d& other, const web::DomMatrixInit& transform) {
  const std::optional<AffineTransform> affine = AffineOf(transform);
  if (!affine) return;
  const Path added = Transformed(other.path_, *affine);
  path_.verbs.insert(path_.verbs.end(), added.verbs.begin(), added.verbs.end());
  path_.points.insert(path_.points.end(), added.points.begin(), added.points.end());
}

}  // namespace bulkhead::canvas
