// https://drafts.csswg.org/css-values-4/#math
#include "renderer_process/css/values/quantity.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/syntax/token_stream.h"
#include "renderer_process/css/values/math_functions.h"
#include "renderer_process/css/values/units.h"

namespace bulkhead::css {
namespace {

using MaybeQuantity = std::optional<Quantity>;

bool IsLengthOrPercentage(Quantity::Type type) {
  return type >= Quantity::Type::kPercentage && type <= Quantity::Type::kLengthPercentage;
}

std::vector<CalcStep> StepsOf(const Quantity& quantity) {
  if (!quantity.steps.empty()) return quantity.steps;
  return {{.px = static_cast<float>(quantity.value), .percent = static_cast<float>(quantity.percent)}};
}

Quantity Scaled(Quantity quantity, double factor) {
  if (!quantity.steps.empty()) quantity.steps.push_back({.op = CalcStep::Op::kScale, .px = static_cast<float>(factor)});
  // Zero times infinity would spoil the part that is absent.
  if (quantity.type != Quantity::Type::kPercentage) quantity.value *= factor;
  if (quantity.percent != 0) quantity.percent *= factor;
  return quantity;
}

// The sum, the lesser or the greater of two values. What cannot be settled before layout is kept as steps.
MaybeQuantity Combine(CalcStep::Op op, MaybeQuantity left, const MaybeQuantity& right) {
  if (!left || !right) return std::nullopt;
  if (left->type != right->type) {
    if (!IsLengthOrPercentage(left->type) || !IsLengthOrPercentage(right->type)) return std::nullopt;
    left->type = Quantity::Type::kLengthPercentage;
  }
  const bool is_mixed = left->type == Quantity::Type::kLengthPercentage;
  if (!left->steps.empty() || !right->steps.empty() || (is_mixed && op != CalcStep::Op::kAdd)) {
    if (left->steps.empty()) left->steps = StepsOf(*left);
    left->steps.append_range(StepsOf(*right));
    left->steps.push_back({.op = op});
  } else {
    left->value = CalcStep::Combine(op, left->value, right->value);
    left->percent = CalcStep::Combine(op, left->percent, right->percent);
  }
  return left;
}

// Evaluates the inside of a math function. https://drafts.csswg.org/css-values-4/#calc-syntax
class Calculation {
 public:
  explicit Calculation(const ValueContext& context) : context_(context) {}

  MaybeQuantity Function(const Token& function) {
    const std::string name = ToAsciiLower(function.value);
    if (name == "calc" || name == "-webkit-calc") return Sum(TokenStream::ContentsOf(function));
    if (IsPlainMathFunction(name)) return PlainFunction(name, TokenStream::ContentsOf(function));
    if (name != "min" && name != "max" && name != "clamp" && name != "abs") return std::nullopt;

    std::vector<MaybeQuantity> arguments;
    for (const TokenStream& part : TokenStream::ContentsOf(function).SplitAtCommas()) arguments.push_back(Sum(part));
    MaybeQuantity result = arguments[0];
    if (name == "abs") {
      if (arguments.size() != 1 || !result) return std::nullopt;
      return Combine(CalcStep::Op::kMax, result, Scaled(*result, -1));
    }
    if (name == "clamp") {
      if (arguments.size() != 3) return std::nullopt;
      return Combine(CalcStep::Op::kMax, result, Combine(CalcStep::Op::kMin, arguments[1], arguments[2]));
    }
    for (size_t i = 1; i < arguments.size(); ++i) {
      result = Combine(name == "min" ? CalcStep::Op::kMin : CalcStep::Op::kMax, std::move(result), arguments[i]);
    }
    return result;
  }

 private:
  static constexpr size_t kMaxSteps = 1024;

  MaybeQuantity PlainFunction(std::string_view name, TokenStream stream) {
    const std::optional<size_t> strategy =
        name == "round" ? ConsumeOneOf(stream, "nearest up down to-zero") : std::nullopt;
    if (strategy && !stream.TakeDelim(',')) return std::nullopt;
    std::vector<Quantity> arguments;
    for (const TokenStream& part : stream.SplitAtCommas()) {
      MaybeQuantity argument = Sum(part);
      if (!argument) return std::nullopt;
      arguments.push_back(*std::move(argument));
    }
    return EvaluateMathFunction(name, arguments, static_cast<RoundingStrategy>(strategy.value_or(0)));
  }

  MaybeQuantity Sum(TokenStream stream) {
    MaybeQuantity sum = Product(stream);
    while (sum && !stream.AtEnd()) {
      // + and - need white space on both sides.
      const bool spaced = stream.begin()[-1].type == TokenType::kWhitespace;
      const Token& sign = stream.NextRaw();
      if (!spaced || !stream.SkipWhitespace() || (!sign.IsDelim('+') && !sign.IsDelim('-'))) return std::nullopt;
      MaybeQuantity term = Product(stream);
      if (term && sign.IsDelim('-')) term = Scaled(*std::move(term), -1);
      sum = Combine(CalcStep::Op::kAdd, std::move(sum), term);
    }
    if (sum && sum->steps.size() > kMaxSteps) return std::nullopt;
    return sum;
  }

  MaybeQuantity Product(TokenStream& stream) {
    MaybeQuantity left = Value(stream.Next());
    while (left && (stream.Peek().IsDelim('*') || stream.Peek().IsDelim('/'))) {
      const bool divides = stream.Next().IsDelim('/');
      MaybeQuantity right = Value(stream.Next());
      if (!right) return std::nullopt;
      if (right->type == Quantity::Type::kNumber) {
        left = Scaled(*std::move(left), divides ? 1 / right->value : right->value);
      } else if (!divides && left->type == Quantity::Type::kNumber) {
        left = Scaled(*std::move(right), left->value);
      } else if (divides && left->type == right->type && left->type != Quantity::Type::kLengthPercentage) {
        left = Quantity{.value = (left->value + left->percent) / (right->value + right->percent)};
      } else {
        return std::nullopt;
      }
    }
    return left;
  }

  MaybeQuantity Value(const Token& token) {
    if (token.type == TokenType::kParentheses) return Sum(TokenStream::ContentsOf(token));
    if (token.IsIdent("pi")) return Quantity{.value = std::numbers::pi};
    if (token.IsIdent("e")) return Quantity{.value = std::numbers::e};
    if (token.IsIdent("infinity")) return Quantity{.value = std::numeric_limits<double>::infinity()};
    if (token.IsIdent("-infinity")) return Quantity{.value = -std::numeric_limits<double>::infinity()};
    if (token.IsIdent("nan")) return Quantity{.value = std::numeric_limits<double>::quiet_NaN()};
    return QuantityOf(token, context_);
  }

  const ValueContext& context_;
};

}  // namespace

std::optional<Quantity> QuantityOf(const Token& token, const ValueContext& context) {
  switch (token.type) {
    case TokenType::kNumber: return Quantity{.value = token.number};
    case TokenType::kPercentage: return Quantity{.type = Quantity::Type::kPercentage, .percent = token.number};
    case TokenType::kDimension:
      return OneOfUnit(token.value, context).transform([&](const Quantity& one) { return Scaled(one, token.number); });
    case TokenType::kIdent:
      if (!context.channel_values) return std::nullopt;
      return IndexOfName(context.channel_names, token.value).transform([&](size_t index) {
        return Quantity{.value = context.channel_values[index]};
      });
    case TokenType::kFunction: return Calculation(context).Function(token);
    default: return std::nullopt;
  }
}

}  // namespace bulkhead::css
