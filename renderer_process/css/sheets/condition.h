// The `not`, `and` and `or` that @media and @supports share. https://drafts.csswg.org/mediaqueries-4/#evaluating
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "renderer_process/css/syntax/token_stream.h"

namespace bulkhead::css {

// In this order `and` is the lesser of two, and `or` the greater.
enum class Truth : uint8_t { kFalse, kUnknown, kTrue };

inline Truth TruthOf(bool value) { return value ? Truth::kTrue : Truth::kFalse; }
inline Truth Negation(Truth value) { return value == Truth::kUnknown ? value : TruthOf(value == Truth::kFalse); }

// Absent on a syntax error. `test(block)` judges a function, or parentheses that hold no further condition.
template <typename Test>
std::optional<Truth> EvaluateCondition(TokenStream stream, const Test& test) {
  const auto operand = [&]() -> std::optional<Truth> {
    const Token& block = stream.Next();
    if (block.type == TokenType::kFunction) return test(block);
    if (block.type != TokenType::kParentheses) return std::nullopt;
    const std::optional<Truth> nested = EvaluateCondition(TokenStream::ContentsOf(block), test);
    return nested ? *nested : test(block);
  };
  const bool negates = stream.TakeIdent("not");
  std::optional<Truth> result = operand();
  const bool is_or = stream.Peek().IsIdent("or");
  while (result && !negates && stream.TakeIdent(is_or ? "or" : "and")) {
    result = operand().transform([&](Truth next) { return is_or ? std::max(*result, next) : std::min(*result, next); });
  }
  if (!result || !stream.AtEnd()) return std::nullopt;
  return negates ? Negation(*result) : *result;
}

}  // namespace bulkhead::css
