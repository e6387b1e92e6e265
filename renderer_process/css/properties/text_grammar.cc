// The values of the font and text properties. font-size has a file of its own.
#include <algorithm>

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css::grammar {
namespace {

constexpr std::string_view kGenericFamilies = "serif sans-serif monospace cursive fantasy system-ui";

// https://drafts.csswg.org/css-fonts-4/#family-name-syntax
std::optional<FontFamily> ParseOneFamily(TokenStream& stream, ValueContext&) {
  if (const Token* quoted = stream.Take(TokenType::kString)) return FontFamily{.name = std::string(quoted->value)};
  const Token* first = stream.Take(TokenType::kIdent);
  if (!first) return std::nullopt;
  FontFamily family = {.name = std::string(first->value)};
  if (stream.Peek().type != TokenType::kIdent) {
    if (!IsCustomIdent(*first)) return std::nullopt;
    family.is_generic = IndexOfName(kGenericFamilies, family.name).has_value();
    if (family.is_generic) family.name = ToAsciiLower(family.name);
  }
  while (const Token* word = stream.Take(TokenType::kIdent)) AppendPart(family.name, word->value);
  return family;
}

constexpr Grammar<FontFamily> kOneFamily = {ParseOneFamily, [](const FontFamily& family, const ComputedStyle&) {
                                              const bool is_bare = family.is_generic ||
                                                                   (!family.name.empty() &&
                                                                    SerializeIdentifier(family.name) == family.name &&
                                                                    !IndexOfName(kGenericFamilies, family.name));
                                              return is_bare ? family.name : SerializeString(family.name);
                                            }};

FontFamily DefaultFamily() { return {.name = "Times New Roman"}; }

// https://drafts.csswg.org/css-fonts-4/#relative-weights
std::optional<float> ParseFontWeight(TokenStream& stream, ValueContext& context) {
  const float parent = context.parent->font_weight;
  if (stream.TakeIdent("normal")) return 400;
  if (stream.TakeIdent("bold")) return 700;
  if (stream.TakeIdent("bolder")) return parent < 350 ? 400 : parent < 550 ? 700 : std::max(parent, 900.0f);
  if (stream.TakeIdent("lighter")) return parent < 550 ? std::min(parent, 100.0f) : parent < 750 ? 400 : 700;
  return ConsumeNumber(stream, context, {1, 1000});
}

std::optional<float> ParseFontStretch(TokenStream& stream, ValueContext& context) {
  static constexpr float kPercentages[] = {50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200};
  if (const auto index = ConsumeOneOf(stream,
                                      "ultra-condensed extra-condensed condensed semi-condensed normal semi-expanded "
                                      "expanded extra-expanded ultra-expanded")) {
    return kPercentages[*index];
  }
  return ConsumePercentage(stream, context, kNonNegative);
}

std::optional<LineHeight> ParseLineHeight(TokenStream& stream, ValueContext& context) {
  if (stream.TakeIdent("normal")) return LineHeight{};
  if (const std::optional<double> number = ConsumeNumber(stream, context, kNonNegative)) {
    return LineHeight{LineHeight::Type::kNumber, static_cast<float>(*number)};
  }
  return ConsumeLengthPercentage(stream, context, kNonNegative).transform([&](const Length& length) {
    return LineHeight{LineHeight::Type::kPx, length.Resolve(context.style->font_size)};
  });
}

// https://drafts.csswg.org/css-text-3/#text-align-property
std::optional<TextAlign> ParseTextAlign(TokenStream& stream, ValueContext& context) {
  const TextAlign parent = context.parent->text_align;
  // A header cell is centred unless its row has an alignment. https://html.spec.whatwg.org/#tables-2
  if (stream.TakeIdent("-internal-center")) return parent == TextAlign::kStart ? TextAlign::kCenter : parent;
  if (!ConsumeOneOf(stream, "match-parent -webkit-match-parent")) return kKeyword<TextAlign>.parse(stream, context);
  if (parent != TextAlign::kStart && parent != TextAlign::kEnd) return parent;
  const bool is_left = (parent == TextAlign::kStart) == (context.parent->direction == Direction::kLtr);
  return is_left ? TextAlign::kLeft : TextAlign::kRight;
}

std::optional<TextDecorationLine> ParseTextDecorationLine(TokenStream& stream, ValueContext&) {
  if (stream.TakeIdent("none")) return TextDecorationLine{};
  std::array<bool, 4> seen = {};
  while (const auto index = ConsumeOneOf(stream, "underline overline line-through blink")) {
    if (std::exchange(seen[*index], true)) return std::nullopt;
  }
  if (!std::ranges::contains(seen, true)) return std::nullopt;
  return TextDecorationLine{seen[0], seen[1], seen[2]};
}

}  // namespace

constexpr Grammar<SharedList<FontFamily>> kFontFamily = kCommaList<kOneFamily, DefaultFamily>;

constexpr Grammar<float> kFontWeight = {
    ParseFontWeight, [](const float& weight, const ComputedStyle&) { return SerializeNumber(weight); }};

constexpr Grammar<float> kFontStretch = {
    ParseFontStretch, [](const float& percent, const ComputedStyle&) { return SerializeNumber(percent) + "%"; }};

constexpr Grammar<FontStyle> kFontStyle = {[](TokenStream& stream, ValueContext& context) -> std::optional<FontStyle> {
                                             const std::optional<FontStyle> style =
                                                 kKeyword<FontStyle>.parse(stream, context);
                                             if (style == FontStyle::kOblique && ConsumeAngle(stream, context) == 0)
                                               return FontStyle::kNormal;
                                             return style;
                                           },
                                           kKeyword<FontStyle>.serialize};

constexpr Grammar<LineHeight> kLineHeight = {
    ParseLineHeight, [](const LineHeight& height, const ComputedStyle& style) -> std::string {
      if (height.type == LineHeight::Type::kNormal) return "normal";
      return SerializePx(height.value * (height.type == LineHeight::Type::kNumber ? style.font_size : 1));
    }};

constexpr Grammar<float> kSpacing = {[](TokenStream& stream, ValueContext& context) {
                                       return stream.TakeIdent("normal") ? 0 : ConsumeLength(stream, context);
                                     },
                                     // Of the two properties, only letter-spacing calls zero `normal`.
                                     [](const float& px, const ComputedStyle& style) {
                                       return px == 0 && &px == &style.letter_spacing ? "normal" : SerializePx(px);
                                     }};

constexpr Grammar<TabSize> kTabSize = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<TabSize> {
      if (const auto spaces = ConsumeNumber(stream, context, kNonNegative)) return TabSize{static_cast<float>(*spaces)};
      return ConsumeLength(stream, context, kNonNegative).transform([](float px) { return TabSize{px, true}; });
    },
    [](const TabSize& size, const ComputedStyle&) { return SerializeNumber(size.value) + (size.is_px ? "px" : ""); }};

constexpr Grammar<float> kFontSizeAdjust = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<float> {
      return stream.TakeIdent("none") ? 0 : ConsumeNumber(stream, context, kNonNegative);
    },
    [](const float& ratio, const ComputedStyle&) { return ratio == 0 ? "none" : SerializeNumber(ratio); }};

// https://drafts.csswg.org/css-viewport/#zoom-property
constexpr Grammar<float> kZoom = {[](TokenStream& stream, ValueContext& context) -> std::optional<float> {
                                    if (stream.TakeIdent("normal")) return 1;
                                    const float zoom = ConsumeNumberOrPercentage(stream, context).value_or(-1);
                                    if (zoom < 0) return std::nullopt;
                                    return zoom == 0 ? 1 : zoom;
                                  },
                                  [](const float& zoom, const ComputedStyle&) { return SerializeNumber(zoom); }};

constexpr Grammar<TextAlign> kTextAlign = {ParseTextAlign, kKeyword<TextAlign>.serialize};

constexpr Grammar<VerticalAlign> kVerticalAlign = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<VerticalAlign> {
      if (const auto keyword = kKeyword<VerticalAlignKeyword>.parse(stream, context)) return VerticalAlign{*keyword};
      return ConsumeLengthPercentage(stream, context).transform([](const Length& length) {
        return VerticalAlign{VerticalAlignKeyword::kLength, length};
      });
    },
    [](const VerticalAlign& align, const ComputedStyle&) {
      return align.keyword == VerticalAlignKeyword::kLength ? Serialize(align.length)
                                                            : std::string(NameOf(align.keyword));
    }};

constexpr Grammar<TextDecorationLine> kTextDecorationLine = {ParseTextDecorationLine,
                                                             [](const TextDecorationLine& line, const ComputedStyle&) {
                                                               std::string text = line.Any() ? "" : "none";
                                                               if (line.underline) AppendPart(text, "underline");
                                                               if (line.overline) AppendPart(text, "overline");
                                                               if (line.line_through) AppendPart(text, "line-through");
                                                               return text;
                                                             }};

}  // namespace bulkhead::css::grammar
