#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "renderer_process/platform/path_geometry.h"
#include "renderer_process/web/dom_matrix.h"

namespace bulkhead::canvas {

// A canvas ignores a call with any number that is not.
inline bool AreFinite(auto... numbers) { return (std::isfinite(static_cast<float>(numbers)) && ...); }

// Absent unless all six numbers are finite.
std::optional<AffineTransform> AffineOf(const web::DomMatrixInit& init);

// The methods that build a path, for a context and for a Path2D. Points are stored as `transform` maps them.
// https://html.spec.whatwg.org/multipage/canvas.html#building-paths
class CanvasPath {
 public:
  CanvasPath(Path& path, const AffineTransform& transform) : path_(path), builder_(path, transform) {}

  void ClosePath() { builder_.Close(); }
  void MoveTo(float x, float y);
  void LineTo(float x, float y);
  void QuadraticCurveTo(float control_x, float control_y, float x, float y);
  void BezierCurveTo(float x1, float y1, float x2, float y2, float x, float y);
  DomResult<void> ArcTo(float x1, float y1, float x2, float y2, float radius);
  void Rect(float x, float y, float width, float height);
  // One to four radii, as in CSS.
  DomResult<void> RoundRect(float x, float y, float width, float height, std::vector<SizeF> radii);
  DomResult<void> Arc(float x, float y, float radius, double start, double end, std::optional<bool> counterclockwise) {
    return Ellipse(x, y, radius, radius, 0, start, end, counterclockwise);
  }
  DomResult<void> Ellipse(float x, float y, float radius_x, float radius_y, double rotation, double start, double end,
                          std::optional<bool> counterclockwise);

 private:
  Path& path_;
  PathBuilder builder_;
};

// https://html.spec.whatwg.org/multipage/canvas.html#path2d-objects
class Path2d final : public ScriptObject {
 public:
  static Path2d& Create(const std::optional<std::variant<Path2d*, std::string>>& source);

  explicit Path2d(Path path) : path_(std::move(path)) {}
  std::string_view InterfaceName() const override { return "Path2D"; }

  const Path& GetPath() const { return path_; }
  CanvasPath Builder() { return {path_, {}}; }
  void AddPath(const Path2d& other, const web::DomMatrixInit& transform);

 private:
  Path path_;
};

}  // namespace bulkhead::canvas
