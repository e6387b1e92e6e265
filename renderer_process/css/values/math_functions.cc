#include "renderer_process/css/values/math_functions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bulkhead::css {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

struct MathFunction {
  enum class Takes : uint8_t { kAnyType, kNumbers, kAngleOrRadians };
  enum class Gives : uint8_t { kSameType, kNumber, kAngle };

  std::string_view name;
  size_t arity;
  Takes takes;
  Gives gives;
  double (*apply)(double a, double b);
  std::optional<double> default_second = std::nullopt;
};

using Takes = MathFunction::Takes;
using Gives = MathFunction::Gives;

// In the order of RoundingStrategy.
constexpr double (*kRounders[])(double) = {
    [](double x) { return std::floor(x + 0.5); }, [](double x) { return std::ceil(x); },
    [](double x) { return std::floor(x); }, [](double x) { return std::trunc(x); }};

constexpr MathFunction kMathFunctions[] = {
    {"round", 2, Takes::kAnyType, Gives::kSameType, nullptr, 1},
    {"mod", 2, Takes::kAnyType, Gives::kSameType, [](double a, double b) { return a - b * std::floor(a / b); }},
    {"rem", 2, Takes::kAnyType, Gives::kSameType, [](double a, double b) { return std::fmod(a, b); }},
    {"hypot", 2, Takes::kAnyType, Gives::kSameType, [](double a, double b) { return std::hypot(a, b); }, 0},
    {"sign", 1, Takes::kAnyType, Gives::kNumber, [](double a, double) { return a == 0 ? a : std::copysign(1, a); }},
    {"sin", 1, Takes::kAngleOrRadians, Gives::kNumber, [](double a, double) { return std::sin(a); }},
    {"cos", 1, Takes::kAngleOrRadians, Gives::kNumber, [](double a, double) { return std::cos(a); }},
    {"tan", 1, Takes::kAngleOrRadians, Gives::kNumber, [](double a, double) { return std::tan(a); }},
    {"asin", 1, Takes::kNumbers, Gives::kAngle, [](double a, double) { return std::asin(a); }},
    {"acos", 1, Takes::kNumbers, Gives::kAngle, [](double a, double) { return std::acos(a); }},
    {"atan", 1, Takes::kNumbers, Gives::kAngle, [](double a, double) { return std::atan(a); }},
    {"atan2", 2, Takes::kAnyType, Gives::kAngle, [](double a, double b) { return std::atan2(a, b); }},
    {"pow", 2, Takes::kNumbers, Gives::kNumber, [](double a, double b) { return std::pow(a, b); }},
    {"sqrt", 1, Takes::kNumbers, Gives::kNumber, [](double a, double) { return std::sqrt(a); }},
    {"exp", 1, Takes::kNumbers, Gives::kNumber, [](double a, double) { return std::exp(a); }},
    {"log", 2, Takes::kNumbers, Gives::kNumber, [](double a, double b) { return std::log(a) / std::log(b); },
     std::numbers::e},
};

}  // namespace

bool IsPlainMathFunction(std::string_view name) {
  return std::ranges::contains(kMathFunctions, name, &MathFunction::name);
}

std::optional<Quantity> EvaluateMathFunction(std::string_view name, std::span<const Quantity> arguments,
                                             RoundingStrategy strategy) {
  using Type = Quantity::Type;
  const MathFunction& function = *std::ranges::find(kMathFunctions, name, &MathFunction::name);
  const Type type = arguments.front().type;
  const bool is_round = !function.apply;
  const bool may_omit = function.default_second && (!is_round || type == Type::kNumber);
  const bool has_arity = arguments.size() == function.arity || (may_omit && arguments.size() == 1);
  const bool is_angle = function.takes == Takes::kAngleOrRadians && type == Type::kAngle;
  const bool has_type =
      function.takes == Takes::kAnyType ? type != Type::kLengthPercentage : type == Type::kNumber || is_angle;
  if (!has_arity || !has_type || arguments.back().type != type) return std::nullopt;

  const double a = (arguments[0].value + arguments[0].percent) * (is_angle ? kRadiansPerDegree : 1);
  const double b =
      arguments.size() > 1 ? arguments[1].value + arguments[1].percent : function.default_second.value_or(0);
  const double result =
      is_round ? kRounders[static_cast<size_t>(strategy)](a / std::abs(b)) * std::abs(b) : function.apply(a, b);
  if (function.gives == Gives::kNumber) return Quantity{.value = result};
  if (function.gives == Gives::kAngle) return Quantity{.type = Type::kAngle, .value = result / kRadiansPerDegree};
  return type == Type::kPercentage ? Quantity{.type = type, .percent = result}
                                   : Quantity{.type = type, .value = result};
}

}  // namespace bulkhead::css
