// The values that size and place boxes.
#include <algorithm>
#include <cmath>

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css::grammar {
namespace {

std::string SerializeLength(const Length& length, const ComputedStyle&) { return Serialize(length); }
std::string SerializePixels(const float& px, const ComputedStyle&) { return SerializePx(px); }
std::string SerializeFloat(const float& number, const ComputedStyle&) { return SerializeNumber(number); }

// https://drafts.csswg.org/css-display-3/#the-display-properties
std::optional<Display> ParseDisplay(TokenStream& stream, ValueContext& context) {
  TokenStream words = stream;
  std::optional<size_t> outside = ConsumeOneOf(words, "block inline");
  const std::optional<size_t> inside = ConsumeOneOf(words, "flow flow-root flex grid table");
  if (!outside) outside = ConsumeOneOf(words, "block inline");
  if (!inside) return kKeyword<Display>.parse(stream, context);
  static constexpr Display kCombinations[2][5] = {
      {Display::kBlock, Display::kFlowRoot, Display::kFlex, Display::kGrid, Display::kTable},
      {Display::kInline, Display::kInlineBlock, Display::kInlineFlex, Display::kInlineGrid, Display::kInlineTable}};
  stream = words;
  return kCombinations[outside.value_or(0)][*inside];
}

// https://drafts.csswg.org/css-sizing-3/#sizing-values
std::optional<Length> ParseSizeValue(TokenStream& stream, ValueContext& context) {
  static constexpr Length::Type kTypes[] = {Length::Type::kMinContent, Length::Type::kMaxContent,
                                            Length::Type::kFitContent, Length::Type::kStretch};
  if (const auto index = ConsumeOneOf(stream,
                                      "min-content|-webkit-min-content max-content|-webkit-max-content "
                                      "fit-content|-webkit-fit-content stretch|-webkit-fill-available")) {
    return Length{.type = kTypes[*index]};
  }
  return ConsumeLengthPercentage(stream, context, kNonNegative);
}

// https://drafts.csswg.org/css-values-4/#snap-a-length-as-a-border-width
std::optional<float> ParseLineWidth(TokenStream& stream, ValueContext& context) {
  if (const auto index = ConsumeOneOf(stream, "thin medium thick")) return 1 + 2 * *index;
  return ConsumeLength(stream, context, kNonNegative).transform([](float px) {
    constexpr float kRoundingError = 0.001f;
    return px > 0 ? std::max(std::floor(px + kRoundingError), 1.0f) : 0;
  });
}

// https://drafts.csswg.org/css-sizing-4/#aspect-ratio
std::optional<AspectRatio> ParseAspectRatio(TokenStream& stream, ValueContext& context) {
  const bool leading_auto = stream.TakeIdent("auto");
  const std::optional<double> width = ConsumeNumber(stream, context, kNonNegative);
  if (!width) return leading_auto ? std::optional(AspectRatio{}) : std::nullopt;
  const std::optional<double> height = stream.TakeDelim('/') ? ConsumeNumber(stream, context, kNonNegative) : 1;
  if (!height) return std::nullopt;
  return AspectRatio{leading_auto || stream.TakeIdent("auto"), static_cast<float>(*width), static_cast<float>(*height)};
}

// https://drafts.fxtf.org/css-masking/#clip-property
std::optional<SharedList<Length>> ParseClip(TokenStream& stream, ValueContext& context) {
  if (stream.TakeIdent("auto")) return SharedList<Length>();
  std::optional<TokenStream> arguments = stream.TakeFunction("rect");
  if (!arguments) return std::nullopt;
  std::vector<Length> sides;
  bool has_commas = false;
  for (int i = 0; i < 4; ++i) {
    if (i == 1) has_commas = arguments->Peek().IsDelim(',');
    if (has_commas && !arguments->TakeDelim(',')) return std::nullopt;
    const std::optional<Length> side = kLengthPercentageOrAuto.parse(*arguments, context);
    if (!side || side->HasPercent()) return std::nullopt;
    sides.push_back(*side);
  }
  if (!arguments->AtEnd()) return std::nullopt;
  return SharedList<Length>(std::move(sides));
}

}  // namespace

constexpr Grammar<Display> kDisplay = {ParseDisplay, kKeyword<Display>.serialize};

constexpr Grammar<Length> kLengthPercentage = {
    [](TokenStream& stream, ValueContext& context) { return ConsumeLengthPercentage(stream, context); },
    SerializeLength};

constexpr Grammar<Length> kLengthPercentageOrAuto = {
    [](TokenStream& stream, ValueContext& context) {
      return stream.TakeIdent("auto") ? Length::Auto() : ConsumeLengthPercentage(stream, context);
    },
    SerializeLength};

constexpr Grammar<Length> kPadding = {
    [](TokenStream& stream, ValueContext& context) { return ConsumeLengthPercentage(stream, context, kNonNegative); },
    SerializeLength};

constexpr Grammar<Length> kSize = {[](TokenStream& stream, ValueContext& context) {
                                     return stream.TakeIdent("auto") ? Length::Auto() : ParseSizeValue(stream, context);
                                   },
                                   SerializeLength};

constexpr Grammar<Length> kMaxSize = {[](TokenStream& stream, ValueContext& context) {
                                        return stream.TakeIdent("none") ? Length::None()
                                                                        : ParseSizeValue(stream, context);
                                      },
                                      SerializeLength};

constexpr Grammar<Length> kFlexBasis = {[](TokenStream& stream, ValueContext& context) {
                                          return stream.TakeIdent("content") ? Length{.type = Length::Type::kContent}
                                                                             : kSize.parse(stream, context);
                                        },
                                        SerializeLength};

constexpr Grammar<Length> kGap = {
    [](TokenStream& stream, ValueContext& context) {
      return stream.TakeIdent("normal") ? Length::Auto() : kPadding.parse(stream, context);
    },
    [](const Length& gap, const ComputedStyle&) { return gap.IsAuto() ? "normal" : Serialize(gap); }};

constexpr Grammar<float> kLength = {
    [](TokenStream& stream, ValueContext& context) { return ConsumeLength(stream, context); }, SerializePixels};

constexpr Grammar<float> kLineWidth = {ParseLineWidth, SerializePixels};

constexpr Grammar<float> kFlexFactor = {[](TokenStream& stream, ValueContext& context) -> std::optional<float> {
                                          return ConsumeNumber(stream, context, kNonNegative);
                                        },
                                        SerializeFloat};

constexpr Grammar<float> kAlpha = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<float> {
      return ConsumeNumberOrPercentage(stream, context).transform([](double a) { return std::clamp(a, 0.0, 1.0); });
    },
    SerializeFloat};

constexpr Grammar<int> kInteger = {
    [](TokenStream& stream, ValueContext& context) { return ConsumeInteger(stream, context); },
    [](const int& value, const ComputedStyle&) { return std::to_string(value); }};

constexpr Grammar<std::optional<int>> kIntegerOrAuto = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<std::optional<int>> {
      const std::optional<int> value = ConsumeInteger(stream, context);
      if (!value && !stream.TakeIdent("auto")) return std::nullopt;
      return std::make_optional(value);
    },
    [](const std::optional<int>& value, const ComputedStyle&) { return value ? std::to_string(*value) : "auto"; }};

constexpr Grammar<LengthPair> kCornerRadius = {
    [](TokenStream& stream, ValueContext& context) {
      return kPadding.parse(stream, context).transform([&](const Length& x) {
        return LengthPair{x, kPadding.parse(stream, context).value_or(x)};
      });
    },
    [](const LengthPair& radius, const ComputedStyle&) {
      return radius.x == radius.y ? Serialize(radius.x) : Serialize(radius.x) + " " + Serialize(radius.y);
    }};

constexpr Grammar<AspectRatio> kAspectRatio = {
    ParseAspectRatio, [](const AspectRatio& ratio, const ComputedStyle&) {
      std::string text = ratio.prefer_natural ? "auto" : "";
      if (ratio != AspectRatio{})
        AppendPart(text, SerializeNumber(ratio.width) + " / " + SerializeNumber(ratio.height));
      return text;
    }};

// Whole pixels, as in Chromium.
constexpr Grammar<BorderSpacing> kBorderSpacing = {
    [](TokenStream& stream, ValueContext& context) {
      return ConsumeLength(stream, context, kNonNegative).transform([&](float x) {
        return BorderSpacing{std::floor(x), std::floor(ConsumeLength(stream, context, kNonNegative).value_or(x))};
      });
    },
    [](const BorderSpacing& spacing, const ComputedStyle&) {
      const std::string horizontal = SerializePx(spacing.horizontal);
      return spacing.horizontal == spacing.vertical ? horizontal : horizontal + " " + SerializePx(spacing.vertical);
    }};

constexpr Grammar<SharedList<Length>> kClip = {ParseClip, [](const SharedList<Length>& sides, const ComputedStyle&) {
                                                 std::string text;
                                                 for (const Length& side : sides)
                                                   AppendPart(text, Serialize(side), ", ");
                                                 return sides.empty() ? "auto" : "rect(" + text + ")";
                                               }};

}  // namespace bulkhead::css::grammar
