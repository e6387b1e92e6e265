#pragma once

#include <algorithm>
#include <cstdint>

#include "renderer_process/css/style/shared_list.h"

namespace bulkhead::css {

// One step of a min(), max() or clamp() that waits for the size its percentages refer to. The steps are in postfix
// order: a term pushes `px + percent`, kScale multiplies the top value by `px`, the others combine the top two.
struct CalcStep {
  enum class Op : uint8_t { kTerm, kAdd, kMin, kMax, kScale };
  static double Combine(Op op, double left, double right) {
    if (op == Op::kAdd) return left + right;
    return op == Op::kMin ? std::min(left, right) : std::max(left, right);
  }

  Op op = Op::kTerm;
  float px = 0;
  float percent = 0;
  bool operator==(const CalcStep&) const = default;
};

// A computed <length-percentage>, or one of the keywords that sizes take. Font and viewport units are gone by now.
struct Length {
  enum class Type : uint8_t {
    kFixed,    // `px` alone
    kPercent,  // `percent` alone
    kCalc,     // `px` plus `percent`, or `steps` if there are any
    kAuto,     // also `normal` in gaps
    kNone,     // max-width and max-height
    kMinContent,
    kMaxContent,
    kFitContent,
    kStretch,
    kContent,  // flex-basis
  };

  static Length Px(float px) { return {.type = Type::kFixed, .px = px}; }
  static Length Percent(float percent) { return {.type = Type::kPercent, .percent = percent}; }
  static Length Auto() { return {.type = Type::kAuto}; }
  static Length None() { return {.type = Type::kNone}; }

  bool IsAuto() const { return type == Type::kAuto; }
  bool IsNone() const { return type == Type::kNone; }
  bool IsFixed() const { return type == Type::kFixed; }
  bool IsPercent() const { return type == Type::kPercent; }
  bool HasPercent() const { return type == Type::kPercent || type == Type::kCalc; }
  bool IsKeyword() const { return type >= Type::kAuto; }
  bool IsIntrinsic() const { return type >= Type::kMinContent && type <= Type::kFitContent; }
  bool IsZero() const { return !IsKeyword() && px == 0 && percent == 0 && steps.empty(); }

  // The length in pixels where 100% is `basis`. Keywords give 0.
  float Resolve(float basis) const {
    if (type == Type::kCalc) return ResolveCalc(basis);
    return type == Type::kPercent ? percent * basis / 100 : px;
  }
  float ResolveCalc(float basis) const;

  bool operator==(const Length&) const = default;

  Type type = Type::kFixed;
  bool non_negative = false;  // A calc() in a property such as width is clamped once it is resolved.
  float px = 0;
  float percent = 0;  // 0 to 100
  SharedList<CalcStep> steps = {};
};

// A position, a corner's two radii, or a background's width and height.
struct LengthPair {
  Length x = {};
  Length y = {};
  bool operator==(const LengthPair&) const = default;
};

template <typename T>
struct Sides {
  T top = {};
  T right = {};
  T bottom = {};
  T left = {};
  bool operator==(const Sides&) const = default;
};

template <typename T>
struct Corners {
  T top_left = {};
  T top_right = {};
  T bottom_right = {};
  T bottom_left = {};
  bool operator==(const Corners&) const = default;
};

}  // namespace bulkhead::css
