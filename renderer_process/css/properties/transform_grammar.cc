// https://drafts.csswg.org/css-transforms-1/#transform-functions
// There is no perspective, so of the 3D functions only those that keep a box in its plane are known.
#include <cmath>
#include <numbers>

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/values/numeric.h"
#include "renderer_process/platform/affine_transform.h"

namespace bulkhead::css {
namespace {

enum class TransformFunction : uint8_t { kTranslate, kScale, kRotate, kSkew, kMatrix };

// Which of x and y a function's first argument sets, and how many arguments it takes.
struct TransformSignature {
  std::string_view name;
  TransformFunction function;
  size_t first_axis;
  size_t least;
  size_t most;
};

constexpr TransformSignature kTransformSignatures[] = {
    {"translate", TransformFunction::kTranslate, 0, 1, 2},
    {"translatex", TransformFunction::kTranslate, 0, 1, 1},
    {"translatey", TransformFunction::kTranslate, 1, 1, 1},
    {"translatez", TransformFunction::kTranslate, 2, 1, 1},
    {"translate3d", TransformFunction::kTranslate, 0, 3, 3},
    {"scale", TransformFunction::kScale, 0, 1, 2},
    {"scalex", TransformFunction::kScale, 0, 1, 1},
    {"scaley", TransformFunction::kScale, 1, 1, 1},
    {"scalez", TransformFunction::kScale, 2, 1, 1},
    {"scale3d", TransformFunction::kScale, 0, 3, 3},
    {"rotate", TransformFunction::kRotate, 0, 1, 1},
    {"rotatez", TransformFunction::kRotate, 0, 1, 1},
    {"skew", TransformFunction::kSkew, 0, 1, 2},
    {"skewx", TransformFunction::kSkew, 0, 1, 1},
    {"skewy", TransformFunction::kSkew, 1, 1, 1},
    {"matrix", TransformFunction::kMatrix, 0, 6, 6},
};

// A right angle's cosine should be 0, not 6e-17.
float WithoutRoundingError(double value) { return std::abs(value) < 1e-12 ? 0 : static_cast<float>(value); }

std::optional<TransformStep> ParseTransformStep(const TransformSignature& signature, TokenStream contents,
                                                ValueContext& context) {
  std::vector<TokenStream> arguments = contents.SplitAtCommas();
  if (arguments.size() < signature.least || arguments.size() > signature.most) return std::nullopt;
  const bool is_scale = signature.function == TransformFunction::kScale;
  std::array<Length, 3> lengths;
  std::array<float, 6> numbers;
  numbers.fill(is_scale ? 1 : 0);
  size_t axis = signature.first_axis;
  for (TokenStream& argument : arguments) {
    std::optional<double> number;
    if (signature.function == TransformFunction::kTranslate) {
      const std::optional<Length> length = ConsumeLengthPercentage(argument, context);
      if (!length) return std::nullopt;
      lengths[axis] = *length;
      number = 0;
    } else if (signature.function == TransformFunction::kMatrix) {
      number = ConsumeNumber(argument, context);
    } else {
      number = is_scale ? ConsumeNumberOrPercentage(argument, context) : ConsumeAngleOrZero(argument, context);
    }
    if (!number || !argument.AtEnd()) return std::nullopt;
    numbers[axis++] = static_cast<float>(*number);
  }

  const auto [a, b, c, d, e, f] = numbers;
  constexpr double kRadians = std::numbers::pi / 180;
  switch (signature.function) {
    case TransformFunction::kTranslate: return TransformStep{.translation = {lengths[0], lengths[1]}};
    case TransformFunction::kScale: return TransformStep{{a, 0, 0, arguments.size() < signature.most ? a : b}};
    case TransformFunction::kRotate: {
      const float cosine = WithoutRoundingError(std::cos(a * kRadians));
      const float sine = WithoutRoundingError(std::sin(a * kRadians));
      return TransformStep{{cosine, sine, -sine, cosine}};
    }
    case TransformFunction::kSkew:
      return TransformStep{
          {1, WithoutRoundingError(std::tan(b * kRadians)), WithoutRoundingError(std::tan(a * kRadians)), 1}};
    case TransformFunction::kMatrix: return TransformStep{{a, b, c, d}, {Length::Px(e), Length::Px(f)}};
  }
  return std::nullopt;
}

std::optional<TransformStep> ConsumeTransformStep(TokenStream& stream, ValueContext& context) {
  for (const TransformSignature& signature : kTransformSignatures) {
    if (const auto contents = stream.TakeFunction(signature.name))
      return ParseTransformStep(signature, *contents, context);
  }
  return std::nullopt;
}

}  // namespace

std::string SerializeTransform(const SharedList<TransformStep>& steps, SizeF box) {
  if (steps.empty()) return "none";
  AffineTransform product;
  for (const auto& [m, shift] : steps) {
    product =
        product * AffineTransform{m[0], m[1], m[2], m[3], shift.x.Resolve(box.width), shift.y.Resolve(box.height)};
  }
  std::string text;
  for (const float value : {product.a, product.b, product.c, product.d, product.e, product.f}) {
    AppendPart(text, SerializeNumber(value), ", ");
  }
  return "matrix(" + text + ")";
}

namespace grammar {

constexpr Grammar<SharedList<TransformStep>> kTransform = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<SharedList<TransformStep>> {
      if (stream.TakeIdent("none")) return SharedList<TransformStep>();
      std::vector<TransformStep> steps;
      do {
        std::optional<TransformStep> step = ConsumeTransformStep(stream, context);
        if (!step) return std::nullopt;
        steps.push_back(*std::move(step));
      } while (!stream.AtEnd());
      return SharedList<TransformStep>(std::move(steps));
    },
    [](const SharedList<TransformStep>& steps, const ComputedStyle&) { return SerializeTransform(steps, {}); }};

constexpr Grammar<LengthPair> kTransformOrigin = {
    [](TokenStream& stream, ValueContext& context) {
      const std::optional<LengthPair> origin = kPosition.parse(stream, context);
      ConsumeLength(stream, context);  // The depth, which has no effect without perspective.
      return origin;
    },
    [](const LengthPair& origin, const ComputedStyle& style) { return kPosition.serialize(origin, style); }};

}  // namespace grammar
}  // namespace bulkhead::css
