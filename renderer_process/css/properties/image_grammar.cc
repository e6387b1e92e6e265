// url() and gradients. https://drafts.csswg.org/css-images-3/
#include <algorithm>

#include "base/url/url.h"
#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/style_image_loader.h"
#include "renderer_process/css/values/color.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css::grammar {
namespace {

RefPtr<ImageResource> ResourceFor(std::string_view address, const ValueContext& context) {
  const std::optional<Url> url =
      address.empty() || !context.images ? std::nullopt : Url::Parse(address, context.base_url);
  if (url) return context.images->ResourceFor(*url);
  RefPtr<ImageResource> broken = MakeRef<ImageResource>();
  broken->url = address;
  return broken;
}

// The first of each axis's two names makes the gradient run left, or up.
bool ConsumeSideOrCorner(TokenStream& stream, std::string_view x_names, std::string_view y_names, Gradient& gradient) {
  std::optional<size_t> x = ConsumeOneOf(stream, x_names);
  const std::optional<size_t> y = ConsumeOneOf(stream, y_names);
  if (!x) x = ConsumeOneOf(stream, x_names);
  if (x && y) {
    gradient.corner_x = *x == 0 ? -1 : 1;
    gradient.corner_y = *y == 0 ? -1 : 1;
  } else if (x) {
    gradient.angle = *x == 0 ? 270 : 90;
  } else if (y) {
    gradient.angle = *y == 0 ? 0 : 180;
  }
  return x || y;
}

// False if it is there, but invalid.
bool ConsumeGradientCenter(TokenStream& stream, ValueContext& context, Gradient& gradient) {
  const std::optional<LengthPair> center = stream.TakeIdent("at") ? kPosition.parse(stream, context) : gradient.center;
  if (center) gradient.center = *center;
  return center.has_value();
}

// Each of these four reads a gradient's first argument, and says whether there was one.
bool ConsumeLinearDirection(TokenStream& stream, ValueContext& context, Gradient& gradient) {
  if (const std::optional<double> angle = ConsumeAngleOrZero(stream, context)) {
    gradient.angle = static_cast<float>(*angle);
    return true;
  }
  TokenStream rest = stream;
  if (!rest.TakeIdent("to") || !ConsumeSideOrCorner(rest, "left right", "top bottom", gradient)) return false;
  stream = rest;
  return true;
}

// -webkit-linear-gradient() names where it starts from, and counts angles anticlockwise from "to right".
// https://compat.spec.whatwg.org/#css-gradient-fns
bool ConsumePrefixedDirection(TokenStream& stream, ValueContext& context, Gradient& gradient) {
  if (const std::optional<double> angle = ConsumeAngleOrZero(stream, context)) {
    gradient.angle = static_cast<float>(90 - *angle);
    return true;
  }
  return ConsumeSideOrCorner(stream, "right left", "bottom top", gradient);
}

bool ConsumeRadialShape(TokenStream& stream, ValueContext& context, Gradient& gradient) {
  TokenStream rest = stream;
  std::optional<size_t> shape = ConsumeOneOf(rest, "ellipse circle");
  std::optional<bool> size_is_round;
  if (const auto extent = kKeyword<Gradient::Extent>.parse(rest, context)) {
    gradient.extent = *extent;
  } else if (const std::optional<Length> x = kPadding.parse(rest, context)) {
    const std::optional<Length> y = kPadding.parse(rest, context);
    if (!y && x->HasPercent()) return false;
    gradient.extent = Gradient::Extent::kExplicit;
    gradient.radii = {*x, y.value_or(*x)};
    size_is_round = !y;
  }
  if (!shape) shape = ConsumeOneOf(rest, "ellipse circle");
  gradient.is_circle = shape ? *shape == 1 : size_is_round.value_or(false);
  if (size_is_round && *size_is_round != gradient.is_circle) return false;
  return ConsumeGradientCenter(rest, context, gradient) && std::exchange(stream, rest).begin() != rest.begin();
}

// https://drafts.csswg.org/css-images-4/#conic-gradient-syntax
bool ConsumeConicStart(TokenStream& stream, ValueContext& context, Gradient& gradient) {
  TokenStream rest = stream;
  if (rest.TakeIdent("from")) {
    const std::optional<double> angle = ConsumeAngleOrZero(rest, context);
    if (!angle) return false;
    gradient.angle = static_cast<float>(*angle);
  }
  return ConsumeGradientCenter(rest, context, gradient) && std::exchange(stream, rest).begin() != rest.begin();
}

// https://drafts.csswg.org/css-color-4/#color-interpolation-method
bool ConsumeMixingSpace(TokenStream& stream, Gradient& gradient) {
  TokenStream rest = stream;
  const std::optional<ColorSpace> space = rest.TakeIdent("in") ? ConsumeColorSpace(rest) : std::nullopt;
  if (!space) return false;
  gradient.space = *space;
  gradient.hue_path = ConsumeHuePath(rest);
  stream = rest;
  return true;
}

std::optional<Length> ConsumeStopPosition(TokenStream& stream, ValueContext& context, bool is_angle) {
  if (!is_angle) return ConsumeLengthPercentage(stream, context);
  if (const std::optional<double> angle = ConsumeAngleOrZero(stream, context)) return Length::Percent(*angle / 3.6);
  return ConsumePercentage(stream, context).transform(Length::Percent);
}

// https://drafts.csswg.org/css-images-4/#color-stop-syntax
std::optional<SharedList<GradientStop>> ParseColorStops(TokenStream stream, ValueContext& context, bool of_angles) {
  std::vector<GradientStop> stops;
  std::optional<Length> hint;
  for (TokenStream part : stream.SplitAtCommas()) {
    const std::optional<StyleColor> color = ConsumeColor(part, context);
    const std::optional<Length> position = ConsumeStopPosition(part, context, of_angles);
    if (!color) {
      if (!position || hint || stops.empty() || !part.AtEnd()) return std::nullopt;
      hint = position;
      continue;
    }
    if (hint) {
      // Departure: a hint becomes a stop with the half-way colour, not an exponential curve through it.
      const auto absolute = [&](const StyleColor& c) { return AbsoluteColor::From(context.style->Resolve(c)); };
      const Color middle =
          Interpolate(absolute(stops.back().color), absolute(*color), 0.5, ColorSpace::kSrgb).ToColor();
      stops.push_back({{.color = middle}, *std::exchange(hint, std::nullopt)});
    }
    stops.push_back({*color, position.value_or(Length::Auto())});
    if (const std::optional<Length> second = ConsumeStopPosition(part, context, of_angles))
      stops.push_back({*color, *second});
    if (!part.AtEnd()) return std::nullopt;
  }
  if (hint) return std::nullopt;
  if (stops.size() == 1) stops.push_back(stops[0]);
  return SharedList<GradientStop>(std::move(stops));
}

std::optional<Gradient> ParseGradient(const Token& function, ValueContext& context) {
  const std::string name = ToAsciiLower(function.value);
  if (function.type != TokenType::kFunction ||
      !IndexOfName("linear-gradient radial-gradient repeating-linear-gradient repeating-radial-gradient "
                   "conic-gradient repeating-conic-gradient -webkit-linear-gradient -webkit-repeating-linear-gradient",
                   name)) {
    return std::nullopt;
  }
  const bool is_linear = name.contains("linear");
  const bool is_conic = name.contains("conic");
  Gradient gradient = {.type = is_linear  ? Gradient::Type::kLinear
                               : is_conic ? Gradient::Type::kConic
                                          : Gradient::Type::kRadial,
                       .repeating = name.contains("repeating"),
                       .angle = is_conic ? 0.0f : 180.0f};
  auto* consume_first = is_linear ? ConsumeLinearDirection : is_conic ? ConsumeConicStart : ConsumeRadialShape;
  if (name.starts_with('-')) consume_first = ConsumePrefixedDirection;
  TokenStream arguments = TokenStream::ContentsOf(function);
  const bool space_leads = ConsumeMixingSpace(arguments, gradient);
  const bool has_geometry = consume_first(arguments, context, gradient);
  const bool has_space = space_leads || ConsumeMixingSpace(arguments, gradient);
  if ((has_geometry || has_space) && !arguments.TakeDelim(',')) return std::nullopt;
  std::optional<SharedList<GradientStop>> stops = ParseColorStops(arguments, context, is_conic);
  if (!stops) return std::nullopt;
  gradient.stops = *std::move(stops);
  return gradient;
}

// Departure: it takes the least resolution on offer, whatever the screen's is, and that counts as 1x.
// https://drafts.csswg.org/css-images-4/#image-set-notation
std::optional<StyleImage> ParseImageSet(TokenStream stream, ValueContext& context) {
  std::optional<std::pair<double, StyleImage>> best;
  for (TokenStream option : stream.SplitAtCommas()) {
    const Token* address = option.Take(TokenType::kString);
    std::optional<StyleImage> image =
        address ? StyleImage{.resource = ResourceFor(address->value, context)} : kImageOrNone.parse(option, context);
    std::optional<TokenStream> type = option.TakeFunction("type");
    const double resolution = ConsumeResolution(option, context).value_or(1);
    if (!type) type = option.TakeFunction("type");
    if (!image || !option.AtEnd()) return std::nullopt;
    const bool can_decode =
        !type || IndexOfName("image/png image/jpeg image/gif image/webp image/svg+xml", type->Peek().value);
    if (can_decode && (!best || resolution < best->first)) best.emplace(resolution, *std::move(image));
  }
  return best ? best->second : StyleImage();
}

std::string SerializeGradient(const Gradient& gradient, const ComputedStyle& style) {
  std::string text;
  if (gradient.type == Gradient::Type::kRadial) {
    if (gradient.extent == Gradient::Extent::kExplicit) {
      text = gradient.is_circle ? Serialize(gradient.radii.x) : kPosition.serialize(gradient.radii, style);
    } else {
      if (gradient.is_circle) text = "circle";
      if (gradient.extent != Gradient{}.extent) AppendPart(text, NameOf(gradient.extent));
    }
  } else if (gradient.type == Gradient::Type::kConic) {
    if (gradient.angle != 0) text = "from " + SerializeNumber(gradient.angle) + "deg";
  } else if (gradient.corner_x != 0) {
    text.append(gradient.corner_x < 0 ? "to left" : "to right").append(gradient.corner_y < 0 ? " top" : " bottom");
  } else if (gradient.angle != Gradient{}.angle) {
    text = SerializeNumber(gradient.angle) + "deg";
  }
  if (gradient.center != Gradient{}.center) AppendPart(text, "at " + kPosition.serialize(gradient.center, style));
  for (const GradientStop& stop : gradient.stops) {
    AppendPart(text, Serialize(style.Resolve(stop.color)), ", ");
    if (!stop.position.IsAuto()) AppendPart(text, Serialize(stop.position));
  }
  text.insert(0, std::string(NameAt("linear radial conic", std::to_underlying(gradient.type))) + "-gradient(");
  return (gradient.repeating ? "repeating-" : "") + text + ")";
}

}  // namespace

constexpr Grammar<RefPtr<ImageResource>> kUrlOrNone = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<RefPtr<ImageResource>> {
      if (stream.TakeIdent("none")) return RefPtr<ImageResource>();
      return ConsumeUrl(stream).transform([&](std::string_view address) { return ResourceFor(address, context); });
    },
    [](const RefPtr<ImageResource>& image, const ComputedStyle&) { return image ? SerializeUrl(image->url) : "none"; }};

constexpr Grammar<StyleImage> kImageOrNone = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<StyleImage> {
      if (auto resource = kUrlOrNone.parse(stream, context)) return StyleImage{.resource = *std::move(resource)};
      if (stream.Peek().IsFunction("image-set") || stream.Peek().IsFunction("-webkit-image-set"))
        return ParseImageSet(TokenStream::ContentsOf(stream.Next()), context);
      std::optional<Gradient> gradient = ParseGradient(stream.Next(), context);
      return gradient ? std::optional(StyleImage{.gradient = std::move(gradient)}) : std::nullopt;
    },
    [](const StyleImage& image, const ComputedStyle& style) {
      return image.gradient ? SerializeGradient(*image.gradient, style) : kUrlOrNone.serialize(image.resource, style);
    }};

}  // namespace bulkhead::css::grammar
