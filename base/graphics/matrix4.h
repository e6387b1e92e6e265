// https://drafts.csswg.org/css-transforms-2/#mathematical-description
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "base/geometry.h"

namespace bulkhead {

// A point in space is (x / w, y / w, z / w). It is behind the viewer unless w is positive.
using HomogeneousPoint = std::array<double, 4>;

// A 3D transform with perspective. The viewer looks down the z axis, from its positive end.
struct Matrix4 {
  static Matrix4 Translation(double x, double y, double z = 0);
  static Matrix4 Scaling(double x, double y, double z = 1);
  static Matrix4 Rotation(double x, double y, double z, double degrees);
  // `nearness` is 1 over the viewer's distance.
  static Matrix4 Perspective(double nearness);

  bool operator==(const Matrix4&) const = default;
  double& At(size_t row, size_t column) { return values[column * 4 + row]; }
  double At(size_t row, size_t column) const { return values[column * 4 + row]; }

  // Whether matrix() can write it.
  bool Is2d() const;
  bool IsTranslation2d() const { return *this == Translation(At(0, 3), At(1, 3)); }
  // What it does to the plane z = 0, as the viewer sees that.
  Matrix4 Flattened() const;
  // https://drafts.csswg.org/css-transforms-2/#backface-visibility-property
  bool ShowsBackFace() const;

  // The transform that applies `inner` first, and then this one.
  Matrix4 operator*(const Matrix4& inner) const;
  std::optional<Matrix4> Inverse() const;

  HomogeneousPoint Map(const HomogeneousPoint& point) const;
  // The smallest upright rectangle around what the viewer sees of a rectangle in the plane z = 0.
  RectF Map(const RectF& rect) const;
  // The reverse: around the part of that plane which is seen in `seen`.
  RectF Unmap(const RectF& seen) const;

  std::array<double, 16> values = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};  // As matrix3d() lists them.
};

// Mixes the translations, scales, skews and rotations that the two are made of. Absent if either cannot be taken apart.
// https://drafts.csswg.org/css-transforms-2/#interpolation-of-3d-matrices
std::optional<Matrix4> InterpolateMatrices(const Matrix4& from, const Matrix4& to, double share);

}  // namespace bulkhead
