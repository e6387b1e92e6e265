// https://drafts.csswg.org/css-transforms-2/#decomposing-a-3d-matrix
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/graphics/matrix4.h"

namespace bulkhead {
namespace {

using Vector3 = std::array<double, 3>;
using Quaternion = std::array<double, 4>;

// A matrix is the product of these, in this order.
struct MatrixParts {
  std::array<double, 4> perspective = {0, 0, 0, 1};
  Vector3 translation = {};
  Quaternion rotation = {};
  Vector3 skew = {};  // xy, xz and yz.
  Vector3 scale = {};
};

double DotProduct(const auto& a, const auto& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

template <size_t kSize>
std::array<double, kSize> WeightedSum(std::array<double, kSize> a, double of_a, const std::array<double, kSize>& b,
                                      double of_b) {
  for (size_t i = 0; i < kSize; ++i) a[i] = a[i] * of_a + b[i] * of_b;
  return a;
}

// Starts from the largest of the four numbers, so that nothing is divided by 0.
Quaternion RotationOfAxes(const std::array<Vector3, 3>& axes) {
  const double xx = axes[0][0];
  const double yy = axes[1][1];
  const double zz = axes[2][2];
  const Vector3 sums = {axes[1][2] + axes[2][1], axes[2][0] + axes[0][2], axes[0][1] + axes[1][0]};
  const Vector3 turns = {axes[1][2] - axes[2][1], axes[2][0] - axes[0][2], axes[0][1] - axes[1][0]};
  const std::array<Quaternion, 4> multiples = {{{1 + xx - yy - zz, sums[2], sums[1], turns[0]},
                                                {sums[2], 1 - xx + yy - zz, sums[0], turns[1]},
                                                {sums[1], sums[0], 1 - xx - yy + zz, turns[2]},
                                                {turns[0], turns[1], turns[2], 1 + xx + yy + zz}}};
  const Quaternion best = std::ranges::max(multiples, {}, [](const Quaternion& q) { return DotProduct(q, q); });
  return WeightedSum(best, (best[3] < 0 ? -1 : 1) / std::sqrt(DotProduct(best, best)), best, 0);
}

std::optional<MatrixParts> Decompose(Matrix4 matrix) {
  const double weight = matrix.At(3, 3);
  if (weight == 0) return std::nullopt;
  for (double& value : matrix.values) value /= weight;
  Matrix4 affine = matrix;
  for (size_t i = 0; i < 3; ++i) affine.At(3, i) = 0;
  const std::optional<Matrix4> inverse = affine.Inverse();
  if (!inverse) return std::nullopt;

  MatrixParts parts;
  const Matrix4 perspective = matrix * *inverse;
  for (size_t i = 0; i < 4; ++i) parts.perspective[i] = perspective.At(3, i);
  std::array<Vector3, 3> axes;
  for (size_t i = 0; i < 3; ++i) {
    parts.translation[i] = matrix.At(i, 3);
    axes[i] = {matrix.At(0, i), matrix.At(1, i), matrix.At(2, i)};
  }
  // A mirror image is a negative scale along the axis that is turned round the most.
  const Vector3 normal = {axes[1][1] * axes[2][2] - axes[1][2] * axes[2][1],
                          axes[1][2] * axes[2][0] - axes[1][0] * axes[2][2],
                          axes[1][0] * axes[2][1] - axes[1][1] * axes[2][0]};
  const size_t mirrored = DotProduct(axes[0], normal) >= 0 ? 3 : axes[0][0] < axes[1][1] ? 0 : 1;
  // Gram-Schmidt: what each axis has of those before it is skew.
  for (size_t i = 0; i < 3; ++i) {
    for (size_t before = 0; before < i; ++before) {
      const double along = parts.skew[i + before - 1] = DotProduct(axes[i], axes[before]);
      axes[i] = WeightedSum(axes[i], 1, axes[before], -along);
    }
    parts.scale[i] = std::sqrt(DotProduct(axes[i], axes[i])) * (i == mirrored ? -1 : 1);
    axes[i] = WeightedSum(axes[i], 1 / parts.scale[i], axes[i], 0);
    for (size_t before = 0; before < i; ++before) parts.skew[i + before - 1] /= parts.scale[i];
  }
  parts.rotation = RotationOfAxes(axes);
  return parts;
}

Matrix4 Recompose(const MatrixParts& parts) {
  Matrix4 perspective;
  for (size_t i = 0; i < 4; ++i) perspective.At(3, i) = parts.perspective[i];
  Matrix4 skew;
  skew.At(0, 1) = parts.skew[0];
  skew.At(0, 2) = parts.skew[1];
  skew.At(1, 2) = parts.skew[2];
  const auto [x, y, z, w] = parts.rotation;
  return perspective * Matrix4::Translation(parts.translation[0], parts.translation[1], parts.translation[2]) *
         Matrix4::Rotation(x, y, z, std::atan2(std::hypot(x, y, z), w) * 360 / std::numbers::pi) * skew *
         Matrix4::Scaling(parts.scale[0], parts.scale[1], parts.scale[2]);
}

// Turns at an even speed, the short way round.
Quaternion Slerp(const Quaternion& from, const Quaternion& to, double share) {
  const double product = DotProduct(from, to);
  const double angle = std::acos(std::min(std::abs(product), 1.0));
  if (angle < 1e-6) return from;
  return WeightedSum(from, std::sin((1 - share) * angle) / std::sin(angle), to,
                     std::sin(share * angle) / std::sin(angle) * (product < 0 ? -1 : 1));
}

}  // namespace

std::optional<Matrix4> InterpolateMatrices(const Matrix4& from, const Matrix4& to, double share) {
  const std::optional<MatrixParts> a = Decompose(from);
  const std::optional<MatrixParts> b = Decompose(to);
  if (!a || !b) return std::nullopt;
  const auto mix = [&](auto member) { return WeightedSum((*a).*member, 1 - share, (*b).*member, share); };
  const Matrix4 mixed =
      Recompose({mix(&MatrixParts::perspective), mix(&MatrixParts::translation), Slerp(a->rotation, b->rotation, share),
                 mix(&MatrixParts::skew), mix(&MatrixParts::scale)});
  if (!from.Is2d() || !to.Is2d()) return mixed;
  // Rounding must not take it out of the plane.
  const auto& m = mixed.values;
  return Matrix4{{m[0], m[1], 0, 0, m[4], m[5], 0, 0, 0, 0, 1, 0, m[12], m[13], 0, 1}};
}

}  // namespace bulkhead
