#include "base/graphics/matrix4.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace bulkhead {

Matrix4 Matrix4::Translation(double x, double y, double z) {
  return {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1}};
}

Matrix4 Matrix4::Scaling(double x, double y, double z) { return {{x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1}}; }

Matrix4 Matrix4::Rotation(double x, double y, double z, double degrees) {
  const double length = std::hypot(x, y, z);
  if (!(length > 0)) return {};
  const std::array<double, 3> axis = {x / length, y / length, z / length};
  // A right angle's cosine should be 0, not 6e-17.
  const auto exact = [](double value) { return std::abs(value) < 1e-12 ? 0 : value; };
  const double angle = std::fmod(degrees, 360) * std::numbers::pi / 180;
  const double sine = exact(std::sin(angle));
  const double cosine = exact(std::cos(angle));
  Matrix4 result;
  for (size_t i = 0; i < 3; ++i) {
    const size_t j = (i + 1) % 3;
    const size_t k = (i + 2) % 3;
    result.At(i, i) = axis[i] * axis[i] + (1 - axis[i] * axis[i]) * cosine;
    result.At(j, i) = axis[i] * axis[j] * (1 - cosine) + axis[k] * sine;
    result.At(i, j) = axis[i] * axis[j] * (1 - cosine) - axis[k] * sine;
  }
  return result;
}

Matrix4 Matrix4::Perspective(double nearness) {
  Matrix4 result;
  result.At(3, 2) = -nearness;
  return result;
}

bool Matrix4::Is2d() const { return *this == Flattened() && At(3, 0) == 0 && At(3, 1) == 0 && At(3, 3) == 1; }

Matrix4 Matrix4::Flattened() const {
  Matrix4 flat = *this;
  for (size_t i = 0; i < 4; ++i) flat.At(2, i) = flat.At(i, 2) = i == 2 ? 1 : 0;
  return flat;
}

bool Matrix4::ShowsBackFace() const {
  const std::optional<Matrix4> inverse = Inverse();
  return inverse && inverse->At(2, 2) < 0;
}

Matrix4 Matrix4::operator*(const Matrix4& inner) const {
  Matrix4 product;
  for (size_t column = 0; column < 4; ++column) {
    const double* in = &inner.values[column * 4];
    std::ranges::copy(Map(HomogeneousPoint{in[0], in[1], in[2], in[3]}), &product.values[column * 4]);
  }
  return product;
}

// Gauss-Jordan elimination.
std::optional<Matrix4> Matrix4::Inverse() const {
  Matrix4 left = *this;
  Matrix4 right;
  for (size_t step = 0; step < 4; ++step) {
    size_t best = step;
    for (size_t row = step + 1; row < 4; ++row) {
      if (std::abs(left.At(row, step)) > std::abs(left.At(best, step))) best = row;
    }
    const double pivot = left.At(best, step);
    if (!std::isfinite(pivot) || std::abs(pivot) < 1e-12) return std::nullopt;
    for (Matrix4* side : {&left, &right}) {
      for (size_t column = 0; column < 4; ++column) {
        std::swap(side->At(step, column), side->At(best, column));
        side->At(step, column) /= pivot;
      }
    }
    for (size_t row = 0; row < 4; ++row) {
      const double factor = row == step ? 0 : left.At(row, step);
      for (size_t column = 0; column < 4; ++column) {
        left.At(row, column) -= factor * left.At(step, column);
        right.At(row, column) -= factor * right.At(step, column);
      }
    }
  }
  return right;
}

HomogeneousPoint Matrix4::Map(const HomogeneousPoint& point) const {
  HomogeneousPoint mapped = {};
  for (size_t i = 0; i < 16; ++i) mapped[i % 4] += values[i] * point[i / 4];
  return mapped;
}

RectF Matrix4::Map(const RectF& rect) const {
  // What is behind the viewer is cut off, just in front of the eye, where it is seen very far to one side.
  constexpr double kNearest = 1e-7;
  constexpr double kFarthest = 1 << 23;
  if (rect.IsEmpty()) return {};
  const auto corner = [&](size_t i) {
    return Map(HomogeneousPoint{i == 1 || i == 2 ? rect.Right() : rect.x, i >= 2 ? rect.Bottom() : rect.y, 0, 1});
  };
  BasicPoint<double> least = {kFarthest, kFarthest};
  BasicPoint<double> most = {-kFarthest, -kFarthest};
  const auto include = [&](double x, double y) {
    least = {std::fmax(std::fmin(least.x, x), -kFarthest * 8), std::fmax(std::fmin(least.y, y), -kFarthest * 8)};
    most = {std::fmin(std::fmax(most.x, x), kFarthest * 8), std::fmin(std::fmax(most.y, y), kFarthest * 8)};
  };
  for (size_t i = 0; i < 4; ++i) {
    const HomogeneousPoint a = corner(i);
    const HomogeneousPoint b = corner((i + 1) % 4);
    if (a[3] > kNearest) include(a[0] / a[3], a[1] / a[3]);
    if ((a[3] > kNearest) == (b[3] > kNearest)) continue;
    const double share = (kNearest - a[3]) / (b[3] - a[3]);
    const auto far_out = [&](size_t axis) {
      return std::clamp(std::lerp(a[axis], b[axis], share) / kNearest, -kFarthest, kFarthest);
    };
    include(far_out(0), far_out(1));
  }
  return least.x < most.x ? RectF::FromEdges(least.x, least.y, most.x, most.y) : RectF{};
}

RectF Matrix4::Unmap(const RectF& seen) const {
  const std::optional<Matrix4> inverse = Flattened().Inverse();
  return inverse ? inverse->Map(seen) : RectF{};
}

}  // namespace bulkhead
