#include "renderer_process/css/values/numeric.h"

#include <algorithm>
#include <climits>
#include <cmath>

#include "renderer_process/css/syntax/serialize.h"
#include "renderer_process/css/values/quantity.h"

namespace bulkhead::css {
namespace {

// About what layout can hold. Sums of such lengths stay finite, as the radii of `calc(infinity * 1px)` need.
constexpr double kLongestLength = 33554428;

// https://drafts.csswg.org/css-values-4/#calc-range
std::optional<double> FitToRange(double value, const Token& token, Range range) {
  if (token.type != TokenType::kFunction && (token.number < range.min || token.number > range.max)) return std::nullopt;
  return std::clamp(std::isnan(value) ? 0 : value, range.min, range.max);
}

std::optional<double> ConsumeOfType(Quantity::Type type, TokenStream& stream, ValueContext& context, Range range) {
  const std::optional<Quantity> quantity = QuantityOf(stream.Peek(), context);
  if (!quantity || quantity->type != type) return std::nullopt;
  const std::optional<double> value = FitToRange(quantity->value + quantity->percent, stream.Peek(), range);
  if (value) stream.Next();
  return value;
}

std::string SerializeCalcTerm(float px, float percent) {
  if (percent == 0) return SerializePx(px);
  const std::string text = SerializeNumber(percent) + "%";
  return px == 0 ? text : text + (px < 0 ? " - " : " + ") + SerializePx(std::abs(px));
}

std::string SerializeCalcSteps(const SharedList<CalcStep>& steps) {
  std::vector<std::string> stack;
  for (const CalcStep& step : steps) {
    if (step.op == CalcStep::Op::kTerm) {
      stack.push_back(SerializeCalcTerm(step.px, step.percent));
    } else if (step.op == CalcStep::Op::kScale) {
      stack.back() = SerializeNumber(step.px) + " * (" + stack.back() + ")";
    } else {
      const std::string right = std::move(stack.back());
      stack.pop_back();
      if (step.op == CalcStep::Op::kAdd) {
        stack.back() += " + " + right;
      } else {
        stack.back().insert(0, step.op == CalcStep::Op::kMin ? "min(" : "max(").append(", " + right + ")");
      }
    }
  }
  const CalcStep::Op last = steps.Items().back().op;
  return last == CalcStep::Op::kMin || last == CalcStep::Op::kMax ? stack.back() : "calc(" + stack.back() + ")";
}

}  // namespace

std::optional<double> ConsumeNumber(TokenStream& stream, ValueContext& context, Range range) {
  return ConsumeOfType(Quantity::Type::kNumber, stream, context, range);
}

std::optional<int> ConsumeInteger(TokenStream& stream, ValueContext& context, Range range) {
  if (stream.Peek().type == TokenType::kNumber && !stream.Peek().is_integer) return std::nullopt;
  return ConsumeNumber(stream, context, range).transform([](double number) {
    return static_cast<int>(std::clamp<double>(std::floor(number + 0.5), INT_MIN, INT_MAX));
  });
}

std::optional<double> ConsumePercentage(TokenStream& stream, ValueContext& context, Range range) {
  return ConsumeOfType(Quantity::Type::kPercentage, stream, context, range);
}

std::optional<double> ConsumeTime(TokenStream& stream, ValueContext& context, Range range) {
  return ConsumeOfType(Quantity::Type::kTime, stream, context, range);
}

std::optional<double> ConsumeNumberOrPercentage(TokenStream& stream, ValueContext& context, double whole) {
  if (const std::optional<double> percent = ConsumePercentage(stream, context)) return *percent * whole / 100;
  return ConsumeNumber(stream, context);
}

std::optional<double> ConsumeAngle(TokenStream& stream, ValueContext& context) {
  return ConsumeOfType(Quantity::Type::kAngle, stream, context, {});
}

std::optional<double> ConsumeAngleOrZero(TokenStream& stream, ValueContext& context) {
  if (stream.Peek().type == TokenType::kNumber) return ConsumeNumber(stream, context, {0, 0});
  return ConsumeAngle(stream, context);
}

std::optional<double> ConsumeResolution(TokenStream& stream, ValueContext& context) {
  return ConsumeOfType(Quantity::Type::kResolution, stream, context, kNonNegative);
}

std::optional<float> ConsumeLength(TokenStream& stream, ValueContext& context, Range range) {
  const Token& token = stream.Peek();
  if (token.type == TokenType::kNumber && (token.number == 0 || context.allows_unitless_lengths)) {
    context.saw_unitless_length = true;
    return ConsumeNumber(stream, context, range);
  }
  return ConsumeOfType(Quantity::Type::kLength, stream, context, range).transform([](double px) {
    return std::clamp(px, -kLongestLength, kLongestLength);
  });
}

std::optional<Length> ConsumeLengthPercentage(TokenStream& stream, ValueContext& context, Range range) {
  if (const std::optional<float> px = ConsumeLength(stream, context, range)) return Length::Px(*px);
  if (const std::optional<double> percent = ConsumePercentage(stream, context, range)) {
    return Length::Percent(static_cast<float>(*percent));
  }
  std::optional<Quantity> mixed = QuantityOf(stream.Peek(), context);
  if (!mixed || mixed->type != Quantity::Type::kLengthPercentage) return std::nullopt;
  const Token& function = stream.Next();
  const auto part = [&, has_steps = !mixed->steps.empty()](double value) {
    return has_steps ? 0 : static_cast<float>(*FitToRange(value, function, {}));
  };
  return Length{.type = Length::Type::kCalc,
                .non_negative = range.min == 0,
                .px = part(mixed->value),
                .percent = part(mixed->percent),
                .steps = SharedList<CalcStep>(std::move(mixed->steps))};
}

Length FromFarEdge(const Length& length) {
  if (length.IsPercent() || length.IsZero()) return Length::Percent(100 - length.percent);
  if (length.steps.empty()) return {.type = Length::Type::kCalc, .px = -length.px, .percent = 100 - length.percent};
  std::vector<CalcStep> steps(length.steps.begin(), length.steps.end());
  steps.insert(steps.end(), {{.op = CalcStep::Op::kScale, .px = -1}, {.percent = 100}, {.op = CalcStep::Op::kAdd}});
  return {.type = Length::Type::kCalc, .steps = SharedList<CalcStep>(std::move(steps))};
}

std::string Serialize(const Length& length) {
  switch (length.type) {
    case Length::Type::kFixed: return SerializePx(length.px);
    case Length::Type::kPercent: return SerializeNumber(length.percent) + "%";
    case Length::Type::kCalc:
      if (!length.steps.empty()) return SerializeCalcSteps(length.steps);
      return "calc(" + SerializeCalcTerm(length.px, length.percent) + ")";
    case Length::Type::kAuto: return "auto";
    case Length::Type::kNone: return "none";
    case Length::Type::kMinContent: return "min-content";
    case Length::Type::kMaxContent: return "max-content";
    case Length::Type::kFitContent: return "fit-content";
    case Length::Type::kStretch: return "stretch";
    case Length::Type::kContent: return "content";
  }
  return {};
}

}  // namespace bulkhead::css
