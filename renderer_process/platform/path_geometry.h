#pragma once

// Making and measuring paths, for SVG and for canvases.

#include <array>
#include <vector>

#include "renderer_process/platform/affine_transform.h"
#include "renderer_process/platform/path.h"

namespace bulkhead {

struct EllipseArc {
  PointF At(double angle) const;

  PointF center;
  SizeF radii;
  double rotation = 0;  // These three are in radians, clockwise.
  double start = 0;
  double sweep = 0;
};

// Adds to a path, through a transform. A segment with nowhere to start from begins a subpath.
class PathBuilder {
 public:
  explicit PathBuilder(Path& path, const AffineTransform& transform = {}) : path_(path), transform_(transform) {}

  // Before the transform.
  PointF CurrentPoint() const;

  void MoveTo(PointF point) { path_.MoveTo(transform_.Map(point)); }
  void LineTo(PointF point);
  void QuadraticTo(PointF control, PointF end);
  void CubicTo(PointF first_control, PointF second_control, PointF end);
  // With a line to where the arc starts.
  void AddArc(const EllipseArc& arc);
  // https://svgwg.org/svg2-draft/implnote.html#ArcImplementationNotes
  void ArcTo(SizeF radii, double degrees, bool is_large, bool is_clockwise, PointF end);
  // The radii go clockwise from the top left.
  void AddRect(const RectF& rect, const std::array<SizeF, 4>& radii = {});
  void Close();

 private:
  Path& path_;
  AffineTransform transform_;
};

Path Transformed(Path path, const AffineTransform& transform);

// Each subpath as the ends of short lines. A closed one ends where it starts. A curve becomes as few lines as keep
// within `tolerance` of it, and 32 at most.
std::vector<std::vector<PointF>> Flatten(const Path& path, float tolerance = 0);
// Around the curves themselves, and not their control points.
RectF TightBounds(const Path& path);
// How many times the path goes clockwise around the point.
int WindingNumber(const Path& path, PointF point);
float DistanceToOutline(const Path& path, PointF point);

struct PathPosition {
  PointF point;
  float distance = 0;
};
// The point at that distance along the path, or its end.
PathPosition WalkAlong(const Path& path, float distance);

}  // namespace bulkhead
