// Numbers, lengths, percentages and angles, written plainly or with calc() and its kin.
// https://drafts.csswg.org/css-values-4/
// Like every Consume function, these move the stream on only when they succeed.
#pragma once

#include <cfloat>
#include <optional>
#include <string>
#include <vector>

#include "renderer_process/css/style/length.h"
#include "renderer_process/css/syntax/token_stream.h"
#include "renderer_process/css/values/value_context.h"

namespace bulkhead::css {

// A plain value outside its range is invalid, and a calculation's result is clamped to it.
struct Range {
  double min = -FLT_MAX;
  double max = FLT_MAX;
};
inline constexpr Range kNonNegative = {.min = 0};

std::optional<double> ConsumeNumber(TokenStream& stream, ValueContext& context, Range range = {});
std::optional<int> ConsumeInteger(TokenStream& stream, ValueContext& context, Range range = {});
// 50% gives 50.
std::optional<double> ConsumePercentage(TokenStream& stream, ValueContext& context, Range range = {});
// A number, or a percentage of `whole`.
std::optional<double> ConsumeNumberOrPercentage(TokenStream& stream, ValueContext& context, double whole = 1);
// In degrees.
std::optional<double> ConsumeAngle(TokenStream& stream, ValueContext& context);
// Transforms and gradients also take a bare 0.
std::optional<double> ConsumeAngleOrZero(TokenStream& stream, ValueContext& context);
// In seconds.
std::optional<double> ConsumeTime(TokenStream& stream, ValueContext& context, Range range = {});
// In dots per CSS pixel.
std::optional<double> ConsumeResolution(TokenStream& stream, ValueContext& context);
// In pixels.
std::optional<float> ConsumeLength(TokenStream& stream, ValueContext& context, Range range = {});
std::optional<Length> ConsumeLengthPercentage(TokenStream& stream, ValueContext& context, Range range = {});

// `100% - length`, as `right 10px` means in a position.
Length FromFarEdge(const Length& length);

std::string Serialize(const Length& length);

}  // namespace bulkhead::css
