#include "renderer_process/css/values/color.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/syntax/serialize.h"
#include "renderer_process/css/syntax/token_list.h"
#include "renderer_process/css/values/named_colors.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css {
namespace {

using MaybeColor = std::optional<AbsoluteColor>;

// https://drafts.csswg.org/css-color-4/#hex-notation
MaybeColor ParseHexColor(std::string_view digits) {
  const size_t size = digits.size();
  if (size != 3 && size != 4 && size != 6 && size != 8) return std::nullopt;
  const size_t width = size > 4 ? 2 : 1;
  std::array<uint8_t, 4> bytes = {0, 0, 0, 255};
  for (size_t i = 0; i < size / width; ++i) {
    const std::string_view part = digits.substr(i * width, width);
    if (std::from_chars(part.begin(), part.end(), bytes[i], 16).ptr != part.end()) return std::nullopt;
    if (width == 1) bytes[i] *= 0x11;
  }
  return AbsoluteColor::From({bytes[0], bytes[1], bytes[2], bytes[3]});
}

// https://quirks.spec.whatwg.org/#the-hashless-hex-color-quirk
MaybeColor ParseHashlessColor(const Token& token) {
  std::string digits(token.value);
  if (token.is_integer && token.type != TokenType::kPercentage && token.number >= 0 && token.number < 1e6) {
    digits.insert(0, SerializeNumber(token.number));
    if (digits.size() < 6) digits.insert(0, 6 - digits.size(), '0');
  } else if (token.type != TokenType::kIdent) {
    return std::nullopt;
  }
  return digits.size() == 3 || digits.size() == 6 ? ParseHexColor(digits) : std::nullopt;
}

// In place of what 100% stands for, this marks a channel that is a hue.
constexpr double kHue = 0;

// Reads three channels and an optional alpha. `wholes` gives what 100% is in each channel. The legacy syntax has
// commas, no `none`, and one kind of value in all the channels that are no hue.
MaybeColor ParseChannels(TokenStream stream, ValueContext& context, ColorSpace space, std::array<double, 3> wholes,
                         bool allows_legacy = false) {
  AbsoluteColor color = {.space = space, .alpha = context.channel_values ? context.channel_values[3] : 1};
  TokenStream after_first = stream;
  after_first.Next();
  const bool legacy = allows_legacy && !context.channel_values && after_first.Peek().IsDelim(',');
  int percentages = 0;
  for (size_t i = 0; i < 3; ++i) {
    if (legacy && i > 0 && !stream.TakeDelim(',')) return std::nullopt;
    color.is_missing[i] = !legacy && stream.TakeIdent("none");
    if (color.is_missing[i]) continue;
    std::optional<double> value = ConsumeNumber(stream, context);
    if (wholes[i] == kHue) {
      value = value.or_else([&] { return ConsumeAngle(stream, context); }).transform(NormalizeHue);
    } else if (!value) {
      value = ConsumeNumberOrPercentage(stream, context, wholes[i]);
      ++percentages;
    }
    if (!value) return std::nullopt;
    color.channels[i] = *value;
  }
  if (legacy && (wholes[0] == kHue ? percentages != 2 : percentages % 3 != 0)) return std::nullopt;

  if (stream.TakeDelim(legacy ? ',' : '/')) {
    const std::optional<double> alpha =
        !legacy && stream.TakeIdent("none") ? 0 : ConsumeNumberOrPercentage(stream, context);
    if (!alpha) return std::nullopt;
    color.alpha = std::clamp(*alpha, 0.0, 1.0);
  }
  return stream.AtEnd() ? MaybeColor(color) : std::nullopt;
}

// rgb(), hsl() and hwb() are three ways to write an sRGB colour.
MaybeColor ParseSrgbFunction(std::string_view name, TokenStream arguments, ValueContext& context) {
  const bool is_rgb = name.starts_with("rgb");
  const double whole = is_rgb ? 255 : 100;
  MaybeColor color =
      ParseChannels(arguments, context, ColorSpace::kSrgb, {is_rgb ? whole : kHue, whole, whole}, name != "hwb");
  if (!color) return std::nullopt;
  const auto share = [&](size_t i) { return std::clamp(color->channels[i] / whole, 0.0, 1.0); };
  if (is_rgb) {
    color->channels = {share(0), share(1), share(2)};
  } else {
    color->channels = (name == "hwb" ? HwbToSrgb : HslToSrgb)(color->channels[0], share(1), share(2));
    color->is_missing = {};
  }
  return color;
}

// https://drafts.csswg.org/css-color-5/#color-mix
MaybeColor ParseColorMix(TokenStream stream, ValueContext& context) {
  std::optional<ColorSpace> space = ColorSpace::kOklab;
  HuePath path = HuePath::kShorter;
  if (stream.TakeIdent("in")) {
    space = ConsumeColorSpace(stream);
    path = ConsumeHuePath(stream);
    if (!space || !stream.TakeDelim(',')) return std::nullopt;
  }
  std::array<MaybeColor, 2> colors;
  std::array<std::optional<double>, 2> shares;
  for (size_t i = 0; i < 2; ++i) {
    shares[i] = ConsumePercentage(stream, context, {0, 100});
    colors[i] = AbsoluteColorOf(stream.Next(), context);
    if (!shares[i]) shares[i] = ConsumePercentage(stream, context, {0, 100});
    if (!colors[i] || !(i == 0 ? stream.TakeDelim(',') : stream.AtEnd())) return std::nullopt;
  }
  const double first = shares[0].value_or(100 - shares[1].value_or(50));
  const double second = shares[1].value_or(100 - first);
  if (first + second == 0) return std::nullopt;
  AbsoluteColor mix = Interpolate(*colors[0], *colors[1], second / (first + second), *space, path);
  mix.alpha *= std::min((first + second) / 100, 1.0);
  return mix;
}

MaybeColor ParseColorArguments(std::string_view name, TokenStream arguments, ValueContext& context) {
  if (name == "rgb" || name == "rgba" || name == "hsl" || name == "hsla" || name == "hwb") {
    return ParseSrgbFunction(name, arguments, context);
  }
  if (name == "lab") return ParseChannels(arguments, context, ColorSpace::kLab, {100, 125, 125});
  if (name == "lch") return ParseChannels(arguments, context, ColorSpace::kLch, {100, 150, kHue});
  if (name == "oklab") return ParseChannels(arguments, context, ColorSpace::kOklab, {1, 0.4, 0.4});
  if (name == "oklch") return ParseChannels(arguments, context, ColorSpace::kOklch, {1, 0.4, kHue});
  if (name == "color-mix") return ParseColorMix(arguments, context);
  if (name == "color") {
    const std::optional<ColorSpace> space = ConsumeColorSpace(arguments);
    if (!space || *space >= ColorSpace::kLab) return std::nullopt;
    return ParseChannels(arguments, context, *space, {1, 1, 1});
  }
  if (name == "light-dark") {
    const MaybeColor light = AbsoluteColorOf(arguments.Next(), context);
    const MaybeColor dark = arguments.TakeDelim(',') ? AbsoluteColorOf(arguments.Next(), context) : std::nullopt;
    if (light && dark && arguments.AtEnd()) return context.style->is_dark ? dark : light;
  }
  return std::nullopt;
}

struct OriginChannels {
  std::string_view names;
  std::array<double, 3> values;
};

// In the terms of the function `name`, whose arguments come next.
std::optional<OriginChannels> ChannelsOfOrigin(const AbsoluteColor& origin, std::string_view name,
                                               TokenStream arguments) {
  const std::array<double, 3> rgb = origin.In(ColorSpace::kSrgb).channels;
  const auto [hue, saturation, lightness] = SrgbToHsl(rgb);
  if (name.starts_with("rgb")) return OriginChannels{"r g b alpha", {rgb[0] * 255, rgb[1] * 255, rgb[2] * 255}};
  if (name.starts_with("hsl")) return OriginChannels{"h s l alpha", {hue, saturation * 100, lightness * 100}};
  if (name == "hwb")
    return OriginChannels{"h w b alpha", {hue, std::ranges::min(rgb) * 100, 100 - std::ranges::max(rgb) * 100}};
  const std::optional<size_t> index = IndexOfName("lab oklab lch oklch", name);
  std::optional<ColorSpace> space = name == "color" ? ConsumeColorSpace(arguments) : std::nullopt;
  if (index) space = static_cast<ColorSpace>(std::to_underlying(ColorSpace::kLab) + *index);
  if (!space) return std::nullopt;
  const std::string_view names = *space >= ColorSpace::kLch      ? "l c h alpha"
                                 : *space >= ColorSpace::kLab    ? "l a b alpha"
                                 : *space >= ColorSpace::kXyzD50 ? "x y z alpha"
                                                                 : "r g b alpha";
  return OriginChannels{names, origin.In(*space).channels};
}

MaybeColor ParseColorFunction(const Token& function, ValueContext& context) {
  const std::string name = ToAsciiLower(function.value);
  TokenStream arguments = TokenStream::ContentsOf(function);
  if (!arguments.TakeIdent("from")) return ParseColorArguments(name, arguments, context);

  // https://drafts.csswg.org/css-color-5/#relative-colors
  const MaybeColor origin = AbsoluteColorOf(arguments.Next(), context);
  const std::optional<OriginChannels> channels = origin ? ChannelsOfOrigin(*origin, name, arguments) : std::nullopt;
  if (!channels) return std::nullopt;
  const double values[] = {channels->values[0], channels->values[1], channels->values[2], origin->alpha};
  ValueContext relative = context;
  relative.channel_names = channels->names;
  relative.channel_values = values;
  return ParseColorArguments(name, arguments, relative);
}

}  // namespace

HuePath ConsumeHuePath(TokenStream& stream) {
  TokenStream rest = stream;
  const std::optional<size_t> path = ConsumeOneOf(rest, "shorter longer increasing decreasing");
  if (!path || !rest.TakeIdent("hue")) return HuePath::kShorter;
  stream = rest;
  return static_cast<HuePath>(*path);
}

std::optional<ColorSpace> ConsumeColorSpace(TokenStream& stream) {
  static constexpr std::pair<std::string_view, ColorSpace> kNames[] = {
      {"srgb", ColorSpace::kSrgb},
      {"srgb-linear", ColorSpace::kSrgbLinear},
      {"display-p3", ColorSpace::kDisplayP3},
      {"a98-rgb", ColorSpace::kA98Rgb},
      {"prophoto-rgb", ColorSpace::kProphotoRgb},
      {"rec2020", ColorSpace::kRec2020},
      {"xyz", ColorSpace::kXyzD65},
      {"xyz-d50", ColorSpace::kXyzD50},
      {"xyz-d65", ColorSpace::kXyzD65},
      {"lab", ColorSpace::kLab},
      {"oklab", ColorSpace::kOklab},
      {"lch", ColorSpace::kLch},
      {"oklch", ColorSpace::kOklch},
  };
  for (const auto& [name, space] : kNames) {
    if (stream.TakeIdent(name)) return space;
  }
  return std::nullopt;
}

std::optional<AbsoluteColor> AbsoluteColorOf(const Token& token, ValueContext& context) {
  if (token.type == TokenType::kHash) return ParseHexColor(token.value);
  if (token.type == TokenType::kFunction) return ParseColorFunction(token, context);
  if (token.type != TokenType::kIdent) return std::nullopt;
  if (token.IsIdent("transparent")) return AbsoluteColor{.alpha = 0};
  if (token.IsIdent("currentcolor")) return AbsoluteColor::From(context.style->color);
  return NamedColor(token.value)
      .or_else([&] { return SystemColor(token.value, context.style->is_dark); })
      .transform(AbsoluteColor::From);
}

std::optional<StyleColor> ConsumeColor(TokenStream& stream, ValueContext& context) {
  if (stream.TakeIdent("currentcolor")) return StyleColor::Current();
  MaybeColor color = AbsoluteColorOf(stream.Peek(), context);
  if (!color && context.allows_hashless_colors) color = ParseHashlessColor(stream.Peek());
  if (!color) return std::nullopt;
  stream.Next();
  return StyleColor{.color = color->ToColor()};
}

// https://drafts.csswg.org/css-color-4/#serializing-sRGB-values
std::string Serialize(Color color) {
  const auto [red, green, blue, alpha] = color;
  std::string text;
  text.reserve(sizeof "rgba(255, 255, 255, 0.555)");
  text += alpha == 255 ? "rgb(" : "rgba(";
  text.append(std::to_string(red)).append(", ").append(std::to_string(green)).append(", ").append(std::to_string(blue));
  if (alpha != 255) {
    // Two decimals if they lead back to the same byte, and three otherwise.
    const double hundredths = std::round(alpha / 2.55);
    const bool is_exact = std::lround(hundredths * 255 / 100) == alpha;
    AppendPart(text, SerializeNumber(is_exact ? hundredths / 100 : std::round(alpha / 0.255) / 1000), ", ");
  }
  text += ')';
  return text;
}

std::optional<Color> ParseColor(std::string text, Color current) {
  const TokenList tokens(std::move(text));
  TokenStream stream = tokens.Stream();
  ValueContext context;
  const std::optional<StyleColor> color = ConsumeColor(stream, context);
  return color && stream.AtEnd() ? std::optional(color->Resolve(current)) : std::nullopt;
}

}  // namespace bulkhead::css
