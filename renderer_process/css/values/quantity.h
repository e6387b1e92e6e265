#pragma once

#include <optional>
#include <vector>

#include "renderer_process/css/style/length.h"
#include "renderer_process/css/syntax/token.h"
#include "renderer_process/css/values/value_context.h"

namespace bulkhead::css {

// A numeric value in its type's canonical unit: pixels, degrees, seconds or dots per pixel.
struct Quantity {
  enum class Type : uint8_t { kNumber, kPercentage, kLength, kLengthPercentage, kAngle, kTime, kResolution };

  Type type = Type::kNumber;
  double value = 0;
  double percent = 0;
  std::vector<CalcStep> steps = {};  // In place of both, once a min() or max() depends on what 100% is.
};

// The value of a number, a percentage, a dimension or a math function. Absent for any other token, an unknown unit,
// and a calculation whose types do not agree.
std::optional<Quantity> QuantityOf(const Token& token, const ValueContext& context);

}  // namespace bulkhead::css
