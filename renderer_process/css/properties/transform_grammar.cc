// https://drafts.csswg.org/css-transforms-2/#transform-functions
#include <algorithm>
#include <cmath>

#include "renderer_process/css/properties/effect_grammar.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css {
namespace {

using StepType = TransformOperation::Type;
using MaybeSteps = std::optional<TransformSteps>;

// Which of the operation's values a function's first argument sets, and how many arguments it takes.
struct TransformSignature {
  std::string_view name;
  StepType type;
  size_t first;
  size_t least;
  size_t most;
  bool is_3d = false;
  std::array<float, 3> defaults = {};
};

constexpr TransformSignature kTransformSignatures[] = {
    {"translate", StepType::kTranslate, 0, 1, 2},
    {"translatex", StepType::kTranslate, 0, 1, 1},
    {"translatey", StepType::kTranslate, 1, 1, 1},
    {"translatez", StepType::kTranslate, 2, 1, 1, true},
    {"translate3d", StepType::kTranslate, 0, 3, 3, true},
    {"scale", StepType::kScale, 0, 1, 2, false, {1, 1, 1}},
    {"scalex", StepType::kScale, 0, 1, 1, false, {1, 1, 1}},
    {"scaley", StepType::kScale, 1, 1, 1, false, {1, 1, 1}},
    {"scalez", StepType::kScale, 2, 1, 1, true, {1, 1, 1}},
    {"scale3d", StepType::kScale, 0, 3, 3, true},
    {"rotate", StepType::kRotate, 3, 1, 1, false, {0, 0, 1}},
    {"rotatex", StepType::kRotate, 3, 1, 1, true, {1, 0, 0}},
    {"rotatey", StepType::kRotate, 3, 1, 1, true, {0, 1, 0}},
    {"rotatez", StepType::kRotate, 3, 1, 1, false, {0, 0, 1}},
    {"rotate3d", StepType::kRotate, 0, 4, 4, true},
    {"skew", StepType::kSkew, 0, 1, 2},
    {"skewx", StepType::kSkew, 0, 1, 1},
    {"skewy", StepType::kSkew, 1, 1, 1},
    {"perspective", StepType::kPerspective, 0, 1, 1, true},
    {"matrix", StepType::kMatrix, 0, 6, 6},
    {"matrix3d", StepType::kMatrix, 0, 16, 16, true},
};

// Sets the value at `index`, which is of the type that the step's kind has there.
bool ConsumeTransformValue(TokenStream& stream, ValueContext& context, size_t index, TransformStep& step) {
  auto& [type, is_3d, values] = step.operation;
  std::optional<double> number;
  if (type == StepType::kTranslate && index < 2) {
    const std::optional<Length> length = ConsumeLengthPercentage(stream, context);
    if (!length) return false;
    if (!length->steps.empty()) (index == 0 ? step.comparison.x : step.comparison.y) = *length;
    number = length->steps.empty() ? length->px : 0;
    values[3 + index] = length->steps.empty() ? length->percent : 0;
  } else if (type == StepType::kTranslate) {
    number = ConsumeLength(stream, context);
  } else if (type == StepType::kPerspective) {
    if (const auto distance = grammar::kPerspective.parse(stream, context))
      number = *distance ? 1 / std::max(**distance, 1.0f) : 0;
  } else if (type == StepType::kScale) {
    number = ConsumeNumberOrPercentage(stream, context);
  } else if (type == StepType::kSkew || (type == StepType::kRotate && index == 3)) {
    number = ConsumeAngleOrZero(stream, context);
  } else {
    number = ConsumeNumber(stream, context);
  }
  if (number) values[index] = static_cast<float>(*number);
  return number.has_value();
}

std::optional<TransformStep> ParseTransformStep(const TransformSignature& signature, TokenStream contents,
                                                ValueContext& context) {
  std::vector<TokenStream> arguments = contents.SplitAtCommas();
  if (arguments.size() < signature.least || arguments.size() > signature.most) return std::nullopt;
  TransformStep step{.operation = {signature.type, signature.is_3d}};
  auto& v = step.operation.values;
  std::ranges::copy(signature.defaults, v.begin());
  size_t index = signature.first;
  for (TokenStream& argument : arguments) {
    if (!ConsumeTransformValue(argument, context, index++, step) || !argument.AtEnd()) return std::nullopt;
  }
  if (signature.type == StepType::kScale && arguments.size() < signature.most) v[1] = v[0];
  if (signature.name == "matrix")
    step.operation = TransformOperation::FromMatrix(ToMatrix4({v[0], v[1], v[2], v[3], v[4], v[5]}));
  return step;
}

MaybeSteps ParseTransformList(TokenStream& stream, ValueContext& context) {
  if (stream.TakeIdent("none")) return TransformSteps();
  std::vector<TransformStep> steps;
  do {
    const Token& function = stream.Next();
    const auto* signature = std::ranges::find_if(
        kTransformSignatures, [&](const TransformSignature& known) { return function.IsFunction(known.name); });
    if (signature == std::end(kTransformSignatures)) return std::nullopt;
    std::optional<TransformStep> step = ParseTransformStep(*signature, TokenStream::ContentsOf(function), context);
    if (!step) return std::nullopt;
    steps.push_back(*std::move(step));
  } while (!stream.AtEnd());
  return TransformSteps(std::move(steps));
}

// `translate` and `scale`: one to three values. https://drafts.csswg.org/css-transforms-2/#individual-transforms
template <StepType kType>
MaybeSteps ParseIndividualTransform(TokenStream& stream, ValueContext& context) {
  if (stream.TakeIdent("none")) return TransformSteps();
  constexpr float kNeutral = kType == StepType::kScale ? 1 : 0;
  TransformStep step{.operation = {kType, false, {kNeutral, kNeutral, kNeutral}}};
  size_t count = 0;
  while (count < 3 && ConsumeTransformValue(stream, context, count, step)) ++count;
  if (count == 0) return std::nullopt;
  if (kType == StepType::kScale && count == 1) step.operation.values[1] = step.operation.values[0];
  step.operation.is_3d = step.operation.values[2] != kNeutral;
  return TransformSteps({step});
}

MaybeSteps ParseIndividualRotation(TokenStream& stream, ValueContext& context) {
  if (stream.TakeIdent("none")) return TransformSteps();
  TransformStep step{.operation = {StepType::kRotate}};
  auto& v = step.operation.values;
  std::optional<double> angle = ConsumeAngle(stream, context);
  if (ConsumeTransformValue(stream, context, 0, step)) {
    if (!ConsumeTransformValue(stream, context, 1, step) || !ConsumeTransformValue(stream, context, 2, step)) return {};
  } else {
    v[ConsumeOneOf(stream, "x y z").value_or(2)] = 1;
  }
  if (!angle) angle = ConsumeAngle(stream, context);
  if (!angle) return std::nullopt;
  v[3] = static_cast<float>(*angle);
  step.operation.is_3d = v[0] != 0 || v[1] != 0;
  return TransformSteps({step});
}

std::string SerializeIndividualTransform(const TransformSteps& steps, const ComputedStyle&) {
  if (steps.empty()) return "none";
  const auto& [type, is_3d, v] = steps[0].operation;
  std::string text;
  if (type == StepType::kRotate) {
    if (is_3d && v[2] == 0 && (v[0] == 0 || v[1] == 0)) text = v[0] != 0 ? "x" : "y";
    for (size_t i = 0; i < 3 && is_3d && text != "x" && text != "y"; ++i) AppendPart(text, SerializeNumber(v[i]));
    AppendPart(text, SerializeNumber(v[3]) + "deg");
  } else if (type == StepType::kScale) {
    for (size_t i = 0; i < (is_3d ? 3u : v[0] != v[1] ? 2u : 1u); ++i) AppendPart(text, SerializeNumber(v[i]));
  } else if (type == StepType::kTranslate) {
    const auto along = [&](size_t i, const Length& comparison) {
      if (!comparison.steps.empty()) return Serialize(comparison);
      const auto kind = v[3 + i] == 0 ? Length::Type::kFixed : v[i] == 0 ? Length::Type::kPercent : Length::Type::kCalc;
      return Serialize(Length{.type = kind, .px = v[i], .percent = v[3 + i]});
    };
    text = along(0, steps[0].comparison.x);
    if (const std::string y = along(1, steps[0].comparison.y); is_3d || y != "0px") AppendPart(text, y);
    if (is_3d) AppendPart(text, SerializePx(v[2]));
  } else {
    text = SerializeTransform(steps, {});
  }
  return text;
}

}  // namespace

std::string SerializeTransform(const TransformSteps& steps, SizeF box) {
  if (steps.empty()) return "none";
  const Matrix4 matrix = MatrixOf(ResolveTransform(steps, box), box);
  const bool is_2d = matrix.Is2d();
  std::string text;
  for (size_t i = 0; i < 16; ++i) {
    if (!is_2d || (i % 4 < 2 && i / 4 != 2)) AppendPart(text, SerializeNumber(matrix.values[i] + 0.0), ", ");
  }
  return (is_2d ? "matrix(" : "matrix3d(") + text + ")";
}

namespace grammar {

constexpr Grammar<TransformSteps> kTransform = {
    ParseTransformList,
    [](const TransformSteps& steps, const ComputedStyle&) { return SerializeTransform(steps, {}); }};
constexpr Grammar<TransformSteps> kTranslate = {ParseIndividualTransform<StepType::kTranslate>,
                                                SerializeIndividualTransform};
constexpr Grammar<TransformSteps> kScale = {ParseIndividualTransform<StepType::kScale>, SerializeIndividualTransform};
constexpr Grammar<TransformSteps> kRotate = {ParseIndividualRotation, SerializeIndividualTransform};

constexpr Grammar<TransformOrigin> kTransformOrigin = {
    [](TokenStream& stream, ValueContext& context) {
      // A position's three-value form would take the depth for an offset.
      TokenStream rest = stream;
      rest.Next();
      rest.Next();
      TokenStream in_plane = rest.Since(stream);
      const std::optional<LengthPair> position = kPosition.parse(in_plane, context);
      if (!position || !in_plane.AtEnd()) return std::optional<TransformOrigin>();
      stream = rest;
      return std::optional(TransformOrigin{*position, ConsumeLength(stream, context).value_or(0)});
    },
    [](const TransformOrigin& origin, const ComputedStyle& style) {
      return kPosition.serialize(origin.position, style) + (origin.z != 0 ? " " + SerializePx(origin.z) : "");
    }};

constexpr Grammar<std::optional<float>> kPerspective = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<std::optional<float>> {
      if (stream.TakeIdent("none")) return std::make_optional<std::optional<float>>();
      const std::optional<float> distance = ConsumeLength(stream, context, kNonNegative);
      if (!distance) return std::nullopt;
      return distance;
    },
    [](const std::optional<float>& distance, const ComputedStyle&) {
      return distance ? SerializePx(*distance) : "none";
    }};

}  // namespace grammar
}  // namespace bulkhead::css
