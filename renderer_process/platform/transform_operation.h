// Transform functions as plain numbers, so that style and the compositor thread animate them by the same code.
// https://drafts.csswg.org/css-transforms-2/#transform-functions
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/graphics/matrix4.h"
#include "renderer_process/platform/affine_transform.h"

namespace bulkhead {

struct TransformOperation {
  enum class Type : uint8_t {
    kTranslate,    // x, y and z in pixels, and then x and y in percent of the box
    kScale,        // x, y and z
    kRotate,       // the axis's x, y and z, and degrees
    kSkew,         // degrees along x and y
    kPerspective,  // 1 over the distance
    kMatrix,       // as matrix3d() lists them
  };

  static TransformOperation FromMatrix(const Matrix4& matrix);
  bool operator==(const TransformOperation&) const = default;
  Matrix4 ToMatrix(SizeF box) const;

  Type type = Type::kTranslate;
  bool is_3d = false;  // It was written as a 3D function, as in translateZ(0), which asks for a compositing layer.
  std::array<float, 16> values = {};
};
using TransformList = std::vector<TransformOperation>;

Matrix4 MatrixOf(const TransformList& list, SizeF box);

// https://drafts.csswg.org/css-transforms-2/#interpolation-of-transforms
TransformList InterpolateTransforms(const TransformList& from, const TransformList& to, double share, SizeF box);

Matrix4 ToMatrix4(const AffineTransform& transform);
// Exact unless there is perspective. Then it is the transform that agrees at the top left, top right and bottom left
// of `box`.
AffineTransform ToAffine(const Matrix4& matrix, SizeF box = {1, 1});

}  // namespace bulkhead
