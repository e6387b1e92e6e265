#include "renderer_process/web/dom_matrix.h"

#include <algorithm>
#include <limits>

#include "renderer_process/css/properties/effect_grammar.h"
#include "renderer_process/css/syntax/token_list.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::web {
namespace {

// Where a to f stand among the sixteen.
constexpr std::array<size_t, 6> kAffineIndices = {0, 1, 4, 5, 12, 13};

}  // namespace

DomResult<DomMatrix*> DomMatrix::FromNumbers(const std::vector<double>& numbers) {
  if (numbers.size() != 6 && numbers.size() != 16) return Fail(DomError::kTypeError, "A matrix has 6 or 16 numbers.");
  Matrix4 matrix;
  for (size_t index = 0; index < numbers.size(); ++index)
    matrix.values[numbers.size() == 6 ? kAffineIndices[index] : index] = numbers[index];
  return Make<DomMatrix>(matrix);
}

DomResult<DomMatrix*> DomMatrix::FromText(const std::string& text) {
  const css::TokenList tokens(text.empty() ? "none" : text);
  css::TokenStream stream = tokens.Stream();
  css::ValueContext context;
  const std::optional<css::TransformSteps> steps = css::grammar::kTransform.Consume(stream, context);
  if (!steps || !stream.AtEnd() || text.contains('%'))
    return Fail(DomError::kSyntax, "Failed to parse '" + text + "'.");
  return Make<DomMatrix>(MatrixOf(css::ResolveTransform(*steps, {}), {}));
}

DomMatrix& DomMatrix::FromAffine(const AffineTransform& transform) {
  return **FromNumbers({transform.a, transform.b, transform.c, transform.d, transform.e, transform.f});
}

std::string DomMatrix::ToString() const {
  std::string text;
  for (size_t index = 0; index < matrix_.values.size(); ++index) {
    if (!Is2d() || std::ranges::contains(kAffineIndices, index))
      css::AppendPart(text, html::NumberText(matrix_.values[index]).ToUtf8(), ", ");
  }
  return (Is2d() ? "matrix(" : "matrix3d(") + text + ')';
}

DomMatrix& DomMatrix::Multiply(const DomMatrixInit& other) {
  matrix_ = matrix_ * other.matrix;
  return *this;
}

DomMatrix& DomMatrix::PreMultiply(const DomMatrixInit& other) {
  matrix_ = other.matrix * matrix_;
  return *this;
}

DomMatrix& DomMatrix::Translate(Number x, Number y, Number z) {
  return Multiply({Matrix4::Translation(x.value_or(0), y.value_or(0), z.value_or(0))});
}

DomMatrix& DomMatrix::Scale(Number x, Number y, Number z, Number origin_x, Number origin_y, Number origin_z) {
  Translate(origin_x, origin_y, origin_z)
      .Multiply({Matrix4::Scaling(x.value_or(1), y.value_or(x.value_or(1)), z.value_or(1))});
  return Translate(-origin_x.value_or(0), -origin_y.value_or(0), -origin_z.value_or(0));
}

// One angle alone turns it in the plane.
DomMatrix& DomMatrix::Rotate(Number x, Number y, Number z) {
  if (!y && !z) std::swap(x, z);
  if (z.value_or(0) != 0) Multiply({Matrix4::Rotation(0, 0, 1, *z)});
  if (y.value_or(0) != 0) Multiply({Matrix4::Rotation(0, 1, 0, *y)});
  return x.value_or(0) != 0 ? Multiply({Matrix4::Rotation(1, 0, 0, *x)}) : *this;
}

DomMatrix& DomMatrix::Invert() {
  Matrix4 none;
  none.values.fill(std::numeric_limits<double>::quiet_NaN());
  matrix_ = matrix_.Inverse().value_or(none);
  return *this;
}

}  // namespace bulkhead::web
