#include "renderer_process/platform/transform_operation.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace bulkhead {
namespace {

using OperationType = TransformOperation::Type;

// The function of the same kind that changes nothing.
TransformOperation NeutralOperation(const TransformOperation& like) {
  TransformOperation neutral{.type = like.type};
  if (like.type == OperationType::kScale) neutral.values = {1, 1, 1};
  if (like.type == OperationType::kRotate) std::copy_n(like.values.begin(), 3, neutral.values.begin());
  return like.type == OperationType::kMatrix ? TransformOperation::FromMatrix({}) : neutral;
}

// Gives two rotations one axis, if they have one or either is by no angle.
bool ShareAxis(TransformOperation& a, TransformOperation& b) {
  for (TransformOperation* rotation : {&a, &b}) {
    const float length = std::hypot(rotation->values[0], rotation->values[1], rotation->values[2]);
    for (size_t i = 0; i < 3 && length > 0; ++i) rotation->values[i] /= length;
  }
  if (a.values[3] == 0) std::copy_n(b.values.begin(), 3, a.values.begin());
  if (b.values[3] == 0) std::copy_n(a.values.begin(), 3, b.values.begin());
  return std::hypot(a.values[0] - b.values[0], a.values[1] - b.values[1], a.values[2] - b.values[2]) < 1e-4f;
}

std::optional<TransformOperation> InterpolatePair(TransformOperation a, TransformOperation b, double share) {
  if (a.type == OperationType::kMatrix || (a.type == OperationType::kRotate && !ShareAxis(a, b))) {
    return InterpolateMatrices(a.ToMatrix({}), b.ToMatrix({}), share).transform(TransformOperation::FromMatrix);
  }
  a.is_3d |= b.is_3d;
  for (size_t i = 0; i < a.values.size(); ++i) a.values[i] = std::lerp(a.values[i], b.values[i], share);
  return a;
}

}  // namespace

TransformOperation TransformOperation::FromMatrix(const Matrix4& matrix) {
  TransformOperation operation{.type = Type::kMatrix, .is_3d = !matrix.Is2d()};
  std::ranges::copy(matrix.values, operation.values.begin());
  return operation;
}

Matrix4 TransformOperation::ToMatrix(SizeF box) const {
  const auto& v = values;
  Matrix4 matrix;
  switch (type) {
    case Type::kTranslate:
      return Matrix4::Translation(v[0] + v[3] * box.width / 100, v[1] + v[4] * box.height / 100, v[2]);
    case Type::kScale: return Matrix4::Scaling(v[0], v[1], v[2]);
    case Type::kRotate: return Matrix4::Rotation(v[0], v[1], v[2], v[3]);
    case Type::kPerspective: return Matrix4::Perspective(std::max(v[0], 0.0f));
    case Type::kSkew:
      matrix.At(0, 1) = static_cast<float>(std::tan(std::fmod(v[0], 180) * std::numbers::pi / 180));
      matrix.At(1, 0) = static_cast<float>(std::tan(std::fmod(v[1], 180) * std::numbers::pi / 180));
      break;
    case Type::kMatrix: std::ranges::copy(v, matrix.values.begin()); break;
  }
  return matrix;
}

Matrix4 MatrixOf(const TransformList& list, SizeF box) {
  Matrix4 product;
  for (const TransformOperation& operation : list) product = product * operation.ToMatrix(box);
  return product;
}

TransformList InterpolateTransforms(const TransformList& from, const TransformList& to, double share, SizeF box) {
  const TransformList& nearer = share < 0.5 ? from : to;
  TransformList mixed;
  for (size_t i = 0; i < std::max(from.size(), to.size()); ++i) {
    const TransformOperation a = i < from.size() ? from[i] : NeutralOperation(to[i]);
    const TransformOperation b = i < to.size() ? to[i] : NeutralOperation(from[i]);
    // From the first pair that differs in kind, the rest of each list is one matrix.
    const auto rest = [&](const TransformList& list) {
      return TransformOperation::FromMatrix(MatrixOf({list.begin() + i, list.end()}, box));
    };
    const std::optional<TransformOperation> pair =
        a.type == b.type ? InterpolatePair(a, b, share) : InterpolatePair(rest(from), rest(to), share);
    if (!pair) return nearer;
    mixed.push_back(*pair);
    if (a.type != b.type) break;
  }
  return mixed;
}

Matrix4 ToMatrix4(const AffineTransform& t) { return {{t.a, t.b, 0, 0, t.c, t.d, 0, 0, 0, 0, 1, 0, t.e, t.f, 0, 1}}; }

AffineTransform ToAffine(const Matrix4& matrix, SizeF box) {
  if (box.IsEmpty()) box = {1, 1};
  const auto seen = [&](double x, double y) {
    const HomogeneousPoint point = matrix.Map(HomogeneousPoint{x, y, 0, 1});
    const double w = std::max(point[3], 1e-3);
    return BasicPoint<double>{point[0] / w, point[1] / w};
  };
  const auto number = [](double value) { return static_cast<float>(value); };
  if (matrix.At(3, 0) == 0 && matrix.At(3, 1) == 0 && matrix.At(3, 3) == 1) {
    const auto& m = matrix.values;
    return {number(m[0]), number(m[1]), number(m[4]), number(m[5]), number(m[12]), number(m[13])};
  }
  const auto corner = seen(0, 0);
  const auto across = seen(box.width, 0) - corner;
  const auto down = seen(0, box.height) - corner;
  return {number(across.x / box.width),
          number(across.y / box.width),
          number(down.x / box.height),
          number(down.y / box.height),
          number(corner.x),
          number(corner.y)};
}

}  // namespace bulkhead
