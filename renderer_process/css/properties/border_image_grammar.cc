// https://drafts.csswg.org/css-backgrounds-3/#border-images
#include "renderer_process/css/properties/effect_grammar.h"
#include "renderer_process/css/properties/expansion.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css {
namespace {

// In the order of the shorthand's row.
enum BorderImagePart : uint8_t { kSourcePart, kSlicePart, kImageWidthPart, kOutsetPart, kTilingPart };

std::optional<BorderImageSide> ConsumeImageSide(TokenStream& stream, ValueContext& context, BorderImagePart part) {
  if (const auto number = ConsumeNumber(stream, context, kNonNegative)) return {{Length::Px(*number), true}};
  std::optional<Length> length;
  if (part == kSlicePart) length = ConsumePercentage(stream, context, kNonNegative).transform(Length::Percent);
  if (part == kOutsetPart) length = ConsumeLength(stream, context, kNonNegative).transform(Length::Px);
  if (part == kImageWidthPart)
    length = stream.TakeIdent("auto") ? Length::Auto() : grammar::kPadding.Consume(stream, context);
  return length.transform([](const Length& value) { return BorderImageSide{value}; });
}

// Empty for the initial value, and otherwise all four sides.
template <BorderImagePart kPart>
constexpr Grammar<SharedList<BorderImageSide>> kImageSides = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<SharedList<BorderImageSide>> {
      bool fills = kPart == kSlicePart && stream.TakeIdent("fill");
      std::vector<BorderImageSide> sides;
      for (size_t i = 0; i < 4; ++i) {
        const std::optional<BorderImageSide> side = ConsumeImageSide(stream, context, kPart);
        if (!side && i == 0) return std::nullopt;
        sides.push_back(side ? *side : sides[i < 2 ? 0 : i - 2]);
      }
      fills = fills || (kPart == kSlicePart && stream.TakeIdent("fill"));
      for (BorderImageSide& side : sides) side.fills = fills;
      return SharedList<BorderImageSide>(std::move(sides));
    },
    [](const SharedList<BorderImageSide>& sides, const ComputedStyle&) -> std::string {
      if (sides.empty()) return kPart == kSlicePart ? "100%" : kPart == kImageWidthPart ? "1" : "0";
      size_t count = 4;
      while (count > 1 && sides[count - 1] == sides[count < 3 ? 0 : count - 3]) --count;
      std::string text;
      for (const BorderImageSide& side : sides.Items().first(count)) {
        AppendPart(text, side.is_number ? SerializeNumber(side.length.px) : Serialize(side.length));
      }
      return sides[0].fills ? text + " fill" : text;
    }};

}  // namespace

bool ExpandBorderImage(TokenStream& stream, Expansion& expansion) {
  const auto takes = [&](BorderImagePart part) { return !expansion.Has(part) && expansion.Consume(part, stream); };
  do {
    if (takes(kSlicePart)) {
      if (!stream.TakeDelim('/')) continue;
      const bool has_width = takes(kImageWidthPart);
      if (stream.TakeDelim('/') ? !takes(kOutsetPart) : !has_width) return false;
    } else if (!takes(kSourcePart) && !takes(kTilingPart)) {
      return false;
    }
  } while (!stream.AtEnd());
  return true;
}

std::string JoinBorderImage(std::span<const std::string> values) {
  std::string text;
  for (size_t i = 0; i < values.size(); ++i) {
    if (i == kOutsetPart && values[kImageWidthPart].empty() && !values[i].empty()) text += " /";
    if (!values[i].empty()) AppendPart(text, values[i], i == kImageWidthPart || i == kOutsetPart ? " / " : " ");
  }
  return text;
}

namespace grammar {

constexpr Grammar<SharedList<StyleImage>> kBorderImageSource = {
    [](TokenStream& stream, ValueContext& context) {
      return kImageOrNone.parse(stream, context).transform([](const StyleImage& image) {
        return image.IsNone() ? SharedList<StyleImage>() : SharedList<StyleImage>({image});
      });
    },
    [](const SharedList<StyleImage>& image, const ComputedStyle& style) {
      return kImageOrNone.serialize(image.CyclicAt(0, {}), style);
    }};
constexpr Grammar<SharedList<BorderImageSide>> kBorderImageSlice = kImageSides<kSlicePart>;
constexpr Grammar<SharedList<BorderImageSide>> kBorderImageWidth = kImageSides<kImageWidthPart>;
constexpr Grammar<SharedList<BorderImageSide>> kBorderImageOutset = kImageSides<kOutsetPart>;

constexpr Grammar<std::array<BorderImageTiling, 2>> kBorderImageRepeat = {
    [](TokenStream& stream, ValueContext& context) {
      return kKeyword<BorderImageTiling>.parse(stream, context).transform([&](BorderImageTiling across) {
        return std::array{across, kKeyword<BorderImageTiling>.parse(stream, context).value_or(across)};
      });
    },
    [](const std::array<BorderImageTiling, 2>& tiling, const ComputedStyle&) {
      std::string text(NameOf(tiling[0]));
      if (tiling[1] != tiling[0]) AppendPart(text, NameOf(tiling[1]));
      return text;
    }};

}  // namespace grammar
}  // namespace bulkhead::css
