// Colours, shadows, and where backgrounds go.
#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/values/color.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css {
namespace {

enum class PositionAxis : uint8_t { kX, kY };

// `center`, an edge that may have an offset, or a bare length.
std::optional<Length> ConsumePositionAxis(TokenStream& stream, ValueContext& context, PositionAxis axis,
                                          bool allows_offset, bool allows_bare_length) {
  if (stream.TakeIdent("center")) return Length::Percent(50);
  const std::optional<size_t> edge = ConsumeOneOf(stream, axis == PositionAxis::kX ? "left right" : "top bottom");
  if (!edge) return allows_bare_length ? ConsumeLengthPercentage(stream, context) : std::nullopt;
  const Length offset =
      (allows_offset ? ConsumeLengthPercentage(stream, context) : std::nullopt).value_or(Length::Percent(0));
  return *edge == 0 ? offset : FromFarEdge(offset);
}

std::string SerializePair(const LengthPair& pair) { return Serialize(pair.x) + " " + Serialize(pair.y); }

// https://drafts.csswg.org/css-backgrounds-3/#typedef-shadow
std::optional<Shadow> ConsumeShadow(TokenStream& stream, ValueContext& context, bool of_box) {
  Shadow shadow;
  bool has_color = false;
  bool has_offset = false;
  while (!stream.AtEnd() && !stream.Peek().IsDelim(',')) {
    if (of_box && !shadow.inset && stream.TakeIdent("inset")) {
      shadow.inset = true;
    } else if (const auto color = has_color ? std::nullopt : ConsumeColor(stream, context)) {
      shadow.color = *color;
      has_color = true;
    } else {
      const std::optional<float> x = ConsumeLength(stream, context);
      const std::optional<float> y = ConsumeLength(stream, context);
      if (!x || !y || std::exchange(has_offset, true)) return std::nullopt;
      shadow.x = *x;
      shadow.y = *y;
      shadow.blur = ConsumeLength(stream, context, kNonNegative).value_or(-1);
      if (of_box && shadow.blur >= 0) shadow.spread = ConsumeLength(stream, context).value_or(0);
      shadow.blur = std::max(shadow.blur, 0.0f);
    }
  }
  return has_offset ? std::optional(shadow) : std::nullopt;
}

template <bool kOfBox>
constexpr Grammar<SharedList<Shadow>> kShadows = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<SharedList<Shadow>> {
      std::vector<Shadow> shadows;
      if (stream.TakeIdent("none")) return SharedList<Shadow>();
      do {
        const std::optional<Shadow> shadow = ConsumeShadow(stream, context, kOfBox);
        if (!shadow) return std::nullopt;
        shadows.push_back(*shadow);
      } while (stream.TakeDelim(','));
      return SharedList<Shadow>(std::move(shadows));
    },
    [](const SharedList<Shadow>& shadows, const ComputedStyle& style) {
      std::string text = shadows.empty() ? "none" : "";
      for (const Shadow& shadow : shadows) {
        AppendPart(text, Serialize(style.Resolve(shadow.color)), ", ");
        for (const float px : {shadow.x, shadow.y, shadow.blur}) AppendPart(text, SerializePx(px));
        if (kOfBox) AppendPart(text, SerializePx(shadow.spread));
        if (shadow.inset) AppendPart(text, "inset");
      }
      return text;
    }};

template <PositionAxis kAxis>
constexpr Grammar<Length> kOneAxis = {
    [](TokenStream& stream, ValueContext& context) { return ConsumePositionAxis(stream, context, kAxis, true, true); },
    [](const Length& length, const ComputedStyle&) { return Serialize(length); }};

std::optional<BackgroundSize> ParseBackgroundSize(TokenStream& stream, ValueContext& context) {
  if (stream.TakeIdent("cover")) return BackgroundSize{.type = BackgroundSize::Type::kCover};
  if (stream.TakeIdent("contain")) return BackgroundSize{.type = BackgroundSize::Type::kContain};
  const auto side = [&] {
    return stream.TakeIdent("auto") ? Length::Auto() : ConsumeLengthPercentage(stream, context, kNonNegative);
  };
  return side().transform(
      [&](const Length& x) { return BackgroundSize{.size = {x, side().value_or(Length::Auto())}}; });
}

std::optional<BackgroundRepeat> ParseBackgroundRepeat(TokenStream& stream, ValueContext& context) {
  if (stream.TakeIdent("repeat-x")) return BackgroundRepeat{.y = Repeat::kNoRepeat};
  if (stream.TakeIdent("repeat-y")) return BackgroundRepeat{.x = Repeat::kNoRepeat};
  return grammar::kKeyword<Repeat>.parse(stream, context).transform([&](Repeat x) {
    return BackgroundRepeat{x, grammar::kKeyword<Repeat>.parse(stream, context).value_or(x)};
  });
}

}  // namespace

std::optional<ParsedPosition> ConsumePosition(TokenStream& stream, ValueContext& context) {
  using enum PositionAxis;
  // The forms are tried from the longest down: two edges with offsets, two plain values, and one.
  struct Form {
    PositionAxis first;
    bool has_edges;
    int axes;
  };
  for (const Form form : {Form{kX, true, 2}, {kY, true, 2}, {kX, false, 2}, {kX, false, 1}, {kY, false, 1}}) {
    TokenStream rest = stream;
    ParsedPosition position;
    int found = 0;
    for (PositionAxis axis = form.first; found < form.axes; axis = axis == kX ? kY : kX, ++found) {
      const TokenStream start = rest;
      const std::optional<Length> value = ConsumePositionAxis(rest, context, axis, form.has_edges, !form.has_edges);
      if (!value) break;
      (axis == kX ? position.value.x : position.value.y) = *value;
      (axis == kX ? position.x_span : position.y_span) = rest.Since(start);
    }
    if (found < form.axes) continue;
    stream = rest;
    return position;
  }
  return std::nullopt;
}

namespace grammar {

constexpr Grammar<StyleColor> kColor = {
    ConsumeColor, [](const StyleColor& color, const ComputedStyle& style) { return Serialize(style.Resolve(color)); }};

constexpr Grammar<Color> kForegroundColor = {
    [](TokenStream& stream, ValueContext& context) {
      return ConsumeColor(stream, context).transform([&](const StyleColor& c) { return context.parent->Resolve(c); });
    },
    [](const Color& color, const ComputedStyle&) { return Serialize(color); }};

constexpr Grammar<LengthPair> kPosition = {
    [](TokenStream& stream, ValueContext& context) {
      return ConsumePosition(stream, context).transform([](const ParsedPosition& position) { return position.value; });
    },
    [](const LengthPair& position, const ComputedStyle&) { return SerializePair(position); }};
constexpr Grammar<Length> kPositionX = kOneAxis<PositionAxis::kX>;
constexpr Grammar<Length> kPositionY = kOneAxis<PositionAxis::kY>;

constexpr Grammar<BackgroundSize> kBackgroundSize = {
    ParseBackgroundSize, [](const BackgroundSize& size, const ComputedStyle&) -> std::string {
      if (size.type == BackgroundSize::Type::kCover) return "cover";
      if (size.type == BackgroundSize::Type::kContain) return "contain";
      return size == BackgroundSize() ? "auto" : SerializePair(size.size);
    }};

constexpr Grammar<BackgroundRepeat> kBackgroundRepeat = {
    ParseBackgroundRepeat, [](const BackgroundRepeat& repeat, const ComputedStyle&) -> std::string {
      if (repeat == BackgroundRepeat{.y = Repeat::kNoRepeat}) return "repeat-x";
      if (repeat == BackgroundRepeat{.x = Repeat::kNoRepeat}) return "repeat-y";
      std::string text(NameOf(repeat.x));
      if (repeat.y != repeat.x) AppendPart(text, NameOf(repeat.y));
      return text;
    }};

constexpr Grammar<SharedList<Shadow>> kBoxShadow = kShadows<true>;
constexpr Grammar<SharedList<Shadow>> kTextShadow = kShadows<false>;

}  // namespace grammar
}  // namespace bulkhead::css
