// The math functions that have one result whatever 100% turns out to be. https://drafts.csswg.org/css-values-4/#math
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "renderer_process/css/values/quantity.h"

namespace bulkhead::css {

enum class RoundingStrategy : uint8_t { kNearest, kUp, kDown, kToZero };

bool IsPlainMathFunction(std::string_view name);
// `name` is in lower case. Absent if the arguments do not suit it, or mix lengths with percentages.
std::optional<Quantity> EvaluateMathFunction(std::string_view name, std::span<const Quantity> arguments,
                                             RoundingStrategy strategy);

}  // namespace bulkhead::css
