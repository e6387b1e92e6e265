#pragma once

// https://drafts.fxtf.org/geometry/

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/graphics/matrix4.h"
#include "renderer_process/platform/affine_transform.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

struct DomPointInit {
  HomogeneousPoint values = {0, 0, 0, 1};
};

struct DomMatrixInit {
  Matrix4 matrix = {};
};

// https://drafts.fxtf.org/geometry/#DOMPoint
class DomPoint final : public ScriptObject {
 public:
  static DomPoint& Create(std::optional<double> x, std::optional<double> y, std::optional<double> z,
                          std::optional<double> w) {
    return FromPoint({{x.value_or(0), y.value_or(0), z.value_or(0), w.value_or(1)}});
  }
  static DomPoint& FromPoint(const DomPointInit& init) { return *Make<DomPoint>(init.values); }

  explicit DomPoint(const HomogeneousPoint& values) : values_(values) {}
  std::string_view InterfaceName() const override { return "DOMPoint"; }

  template <size_t kIndex>
  double Get() const {
    return values_[kIndex];
  }
  template <size_t kIndex>
  void Set(double value) {
    values_[kIndex] = value;
  }
  const HomogeneousPoint& Values() const { return values_; }
  DomPoint& MatrixTransform(const DomMatrixInit& init) const { return FromPoint({init.matrix.Map(values_)}); }

 private:
  HomogeneousPoint values_;
};

// https://drafts.fxtf.org/geometry/#DOMMatrix
class DomMatrix final : public ScriptObject {
 public:
  using Number = std::optional<double>;

  static DomResult<DomMatrix*> FromNumbers(const std::vector<double>& numbers);
  // A value of the `transform` property, with absolute lengths.
  static DomResult<DomMatrix*> FromText(const std::string& text);
  static DomMatrix& FromMatrix(const DomMatrixInit& init) { return *Make<DomMatrix>(init.matrix); }
  static DomMatrix& FromAffine(const AffineTransform& transform);

  explicit DomMatrix(const Matrix4& matrix) : matrix_(matrix) {}
  std::string_view InterfaceName() const override { return "DOMMatrix"; }

  template <size_t kIndex>
  double Get() const {
    return matrix_.values[kIndex];
  }
  template <size_t kIndex>
  void Set(double value) {
    matrix_.values[kIndex] = value;
  }
  const std::array<double, 16>& Values() const { return matrix_.values; }
  bool Is2d() const { return matrix_.Is2d(); }
  bool IsIdentity() const { return matrix_ == Matrix4(); }
  DomMatrix& Copy() const { return *Make<DomMatrix>(matrix_); }
  DomPoint& TransformPoint(const DomPointInit& point) const { return DomPoint::FromPoint({matrix_.Map(point.values)}); }
  std::string ToString() const;

  // These change it, and return it.
  DomMatrix& Multiply(const DomMatrixInit& other);
  DomMatrix& PreMultiply(const DomMatrixInit& other);
  DomMatrix& Translate(Number x, Number y, Number z);
  DomMatrix& Scale(Number x, Number y, Number z, Number origin_x, Number origin_y, Number origin_z);
  DomMatrix& Rotate(Number x, Number y, Number z);
  DomMatrix& Invert();

 private:
  Matrix4 matrix_;
};

}  // namespace bulkhead::web
