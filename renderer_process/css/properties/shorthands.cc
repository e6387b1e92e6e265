// One row for each shorthand, and how the simple ones are split and joined.
#include <algorithm>

#include "renderer_process/css/properties/background_shorthand.h"
#include "renderer_process/css/properties/effect_grammar.h"
#include "renderer_process/css/properties/expansion.h"
#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/properties/grid_shorthands.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css {
namespace {

// A side that is left out copies the one opposite, or else the first.
size_t SideCopiedBy(size_t side) { return side < 2 ? 0 : side - 2; }

// One value for each of two or four sides, of which all but the first are optional.
bool ExpandSides(TokenStream& stream, Expansion& expansion) {
  if (!expansion.Consume(0, stream)) return false;
  for (size_t i = 1; i < expansion.Size(); ++i) {
    if (!expansion.Consume(i, stream)) expansion.Copy(SideCopiedBy(i), i);
  }
  return true;
}

std::string JoinWords(std::span<const std::string> values) {
  std::string text;
  for (const std::string& value : values) {
    if (!value.empty()) AppendPart(text, value);
  }
  return text;
}

std::string JoinSides(std::span<const std::string> values) {
  size_t count = values.size();
  while (count > 1 && values[count - 1] == values[SideCopiedBy(count - 1)]) --count;
  return JoinWords(values.first(count));
}

// `a || b || c`, for the first `count` longhands.
bool ConsumeInAnyOrder(TokenStream& stream, Expansion& expansion, size_t count) {
  bool found_any = false;
  for (size_t i = 0; i < count;) {
    const bool found = !expansion.Has(i) && expansion.Consume(i, stream);
    found_any |= found;
    i = found ? 0 : i + 1;
  }
  return found_any;
}

bool ExpandAnyOrder(TokenStream& stream, Expansion& expansion) {
  return ConsumeInAnyOrder(stream, expansion, expansion.Size());
}

// After these, `border` has the parts of `border-image`, which it only resets.
constexpr size_t kBorderSideParts = 12;

// A width, a style and a colour, for each of one or more sides.
bool ExpandBorders(TokenStream& stream, Expansion& expansion) {
  if (!ConsumeInAnyOrder(stream, expansion, 3)) return false;
  for (size_t i = 3; i < std::min(expansion.Size(), kBorderSideParts); ++i) expansion.Copy(i % 3, i);
  return true;
}

std::string JoinBorders(std::span<const std::string> values) {
  values = values.first(std::min(values.size(), kBorderSideParts));
  return std::ranges::equal(values.subspan(3), values.first(values.size() - 3)) ? JoinWords(values.first(3)) : "";
}

// https://drafts.csswg.org/css-backgrounds-3/#border-radius
bool ExpandBorderRadius(TokenStream& stream, Expansion& expansion) {
  std::array<std::string, 4> corners;
  for (int axis = 0; axis == 0 || (axis == 1 && stream.TakeDelim('/')); ++axis) {
    std::array<TokenStream, 4> radii;
    for (size_t i = 0; i < 4; ++i) {
      radii[i] = expansion.Span(grammar::kPadding, stream).value_or(radii[SideCopiedBy(i)]);
      if (radii[i].AtEnd()) return false;
      AppendPart(corners[i], radii[i].Source());
    }
  }
  for (size_t i = 0; i < 4; ++i) expansion.SetText(i, std::move(corners[i]));
  return true;
}

std::string JoinBorderRadius(std::span<const std::string> values) {
  std::array<std::string, 4> across;
  std::array<std::string, 4> down;
  for (size_t i = 0; i < 4; ++i) {
    const TokenList tokens(values[i]);
    TokenStream rest = tokens.Stream();
    rest.Next();
    across[i] = rest.Since(tokens.Stream()).Source();
    down[i] = rest.AtEnd() ? across[i] : rest.Source();
  }
  return across == down ? JoinSides(across) : JoinSides(across) + " / " + JoinSides(down);
}

// `none` goes to whichever of the image and the type has no other value.
// https://drafts.csswg.org/css-lists-3/#list-style-property
bool ExpandListStyle(TokenStream& stream, Expansion& expansion) {
  enum : uint8_t { kPosition, kImage, kType };
  int nones = 0;
  while (!stream.AtEnd()) {
    const auto takes = [&](size_t i) { return !expansion.Has(i) && expansion.Consume(i, stream); };
    if (stream.TakeIdent("none")) {
      ++nones;
    } else if (!takes(kPosition) && !takes(kImage) && !takes(kType)) {
      return false;
    }
  }
  for (const size_t i : {kType, kImage}) {
    if (nones == 0 || expansion.Has(i)) continue;
    expansion.SetText(i, "none");
    --nones;
  }
  return nones == 0;
}

// https://drafts.csswg.org/css-flexbox-1/#flex-property
bool ExpandFlex(TokenStream& stream, Expansion& expansion) {
  enum : uint8_t { kGrow, kShrink, kBasis };
  const bool is_none = stream.TakeIdent("none");
  if (!is_none) {
    const auto consume_factors = [&] {
      if (expansion.Consume(kGrow, stream)) expansion.Consume(kShrink, stream);
    };
    consume_factors();
    if (expansion.Consume(kBasis, stream) && !expansion.Has(kGrow)) consume_factors();
  }
  if (!expansion.Has(kGrow)) expansion.SetText(kGrow, is_none ? "0" : "1");
  if (!expansion.Has(kShrink)) expansion.SetText(kShrink, is_none ? "0" : "1");
  if (!expansion.Has(kBasis)) expansion.SetText(kBasis, is_none ? "auto" : "0%");
  return true;
}

std::string JoinFlexFlow(std::span<const std::string> values) {
  std::string direction = values[0].empty() ? "row" : values[0];
  if (values[1].empty() || values[1] == "nowrap") return direction;
  return direction == "row" ? values[1] : JoinWords(values);
}

enum FontPart : uint8_t { kStylePart, kCapsPart, kWeightPart, kStretchPart, kSizePart, kLineHeightPart, kFamilyPart };

// https://drafts.csswg.org/css-fonts-4/#font-prop
bool ExpandFont(TokenStream& stream, Expansion& expansion) {
  if (ConsumeOneOf(stream, "caption icon menu message-box small-caption status-bar")) {
    expansion.SetText(kFamilyPart, "Arial");
    return true;
  }
  for (int word = 0; word < kSizePart; ++word) {
    // A percentage is the size, never the stretch.
    const auto takes = [&](size_t i) { return !expansion.Has(i) && expansion.Consume(i, stream); };
    if (!stream.TakeIdent("normal") && !takes(kStylePart) && !takes(kCapsPart) && !takes(kWeightPart) &&
        !(stream.Peek().type == TokenType::kIdent && takes(kStretchPart))) {
      break;
    }
  }
  return expansion.Consume(kSizePart, stream) &&
         (!stream.TakeDelim('/') || expansion.Consume(kLineHeightPart, stream)) &&
         expansion.Consume(kFamilyPart, stream);
}

std::string JoinFont(std::span<const std::string> values) {
  std::string text;
  for (size_t i = 0; i <= kFamilyPart; ++i) {
    const std::string& value = values[i];
    const bool is_default = value.empty() || value == "normal" || (i == kWeightPart && value == "400") ||
                            (i == kStretchPart && value == "100%");
    if (!is_default) AppendPart(text, value, i == kLineHeightPart ? " / " : " ");
  }
  return text;
}

std::string JoinFontVariant(std::span<const std::string> values) {
  std::string text;
  for (const std::string& value : values) {
    if (!value.empty() && value != "normal") AppendPart(text, value);
  }
  return text.empty() ? "normal" : text;
}

// `auto` goes to whichever of the width and the count has no other value.
bool ExpandColumns(TokenStream& stream, Expansion& expansion) {
  for (int word = 0; word < 2 && !stream.AtEnd(); ++word) {
    const auto takes = [&](size_t i) { return !expansion.Has(i) && expansion.Consume(i, stream); };
    if (!stream.TakeIdent("auto") && !takes(1) && !takes(0)) return false;
  }
  for (const size_t i : {0, 1}) {
    if (!expansion.Has(i)) expansion.SetText(i, "auto");
  }
  return true;
}

// The second longhand copies the first, which it may not be able to take.
bool ExpandPlaceContent(TokenStream& stream, Expansion& expansion) {
  const bool is_baseline = std::ranges::any_of(stream, [](const Token& token) { return token.IsIdent("baseline"); });
  if (!expansion.Consume(0, stream)) return false;
  if (!expansion.Consume(1, stream)) is_baseline ? expansion.SetText(1, "start") : expansion.Copy(0, 1);
  return true;
}

bool ExpandContainer(TokenStream& stream, Expansion& expansion) {
  return expansion.Consume(0, stream) && (!stream.TakeDelim('/') || expansion.Consume(1, stream));
}

std::string JoinContainer(std::span<const std::string> values) {
  return values[1].empty() || values[1] == "normal" ? values[0] : values[0] + " / " + values[1];
}

std::string JoinTextWrap(std::span<const std::string> values) {
  if (values[1].empty() || values[1] == "auto") return values[0].empty() ? "wrap" : values[0];
  return values[0] == "nowrap" ? JoinWords(values) : values[1];
}

// Where several could stand for the same longhands, cssText takes the first.
constexpr ShorthandRow kShorthandRows[] = {
    // It takes only the keywords that every property takes, and its longhands are nearly all that there are.
    {"all", "", [](TokenStream&, Expansion&) { return false; },
     [](std::span<const std::string>) { return std::string(); }},
    {"border",
     "border-top-width border-top-style border-top-color border-right-width border-right-style border-right-color "
     "border-bottom-width border-bottom-style border-bottom-color border-left-width border-left-style "
     "border-left-color border-image-source border-image-slice border-image-width border-image-outset "
     "border-image-repeat",
     ExpandBorders, JoinBorders},
    {"border-width", "border-top-width border-right-width border-bottom-width border-left-width", ExpandSides,
     JoinSides},
    {"border-style", "border-top-style border-right-style border-bottom-style border-left-style", ExpandSides,
     JoinSides},
    {"border-color", "border-top-color border-right-color border-bottom-color border-left-color", ExpandSides,
     JoinSides},
    {"border-block",
     "border-block-start-width border-block-start-style border-block-start-color border-block-end-width "
     "border-block-end-style border-block-end-color",
     ExpandBorders, JoinBorders},
    {"border-inline",
     "border-inline-start-width border-inline-start-style border-inline-start-color border-inline-end-width "
     "border-inline-end-style border-inline-end-color",
     ExpandBorders, JoinBorders},
    {"border-top", "border-top-width border-top-style border-top-color", ExpandBorders, JoinBorders},
    {"border-right", "border-right-width border-right-style border-right-color", ExpandBorders, JoinBorders},
    {"border-bottom", "border-bottom-width border-bottom-style border-bottom-color", ExpandBorders, JoinBorders},
    {"border-left", "border-left-width border-left-style border-left-color", ExpandBorders, JoinBorders},
    {"border-block-start", "border-block-start-width border-block-start-style border-block-start-color", ExpandBorders,
     JoinBorders},
    {"border-block-end", "border-block-end-width border-block-end-style border-block-end-color", ExpandBorders,
     JoinBorders},
    {"border-inline-start", "border-inline-start-width border-inline-start-style border-inline-start-color",
     ExpandBorders, JoinBorders},
    {"border-inline-end", "border-inline-end-width border-inline-end-style border-inline-end-color", ExpandBorders,
     JoinBorders},
    {"border-block-width", "border-block-start-width border-block-end-width", ExpandSides, JoinSides},
    {"border-block-style", "border-block-start-style border-block-end-style", ExpandSides, JoinSides},
    {"border-block-color", "border-block-start-color border-block-end-color", ExpandSides, JoinSides},
    {"border-inline-width", "border-inline-start-width border-inline-end-width", ExpandSides, JoinSides},
    {"border-inline-style", "border-inline-start-style border-inline-end-style", ExpandSides, JoinSides},
    {"border-inline-color", "border-inline-start-color border-inline-end-color", ExpandSides, JoinSides},
    {"border-radius",
     "border-top-left-radius border-top-right-radius border-bottom-right-radius border-bottom-left-radius",
     ExpandBorderRadius, JoinBorderRadius},
    {"margin", "margin-top margin-right margin-bottom margin-left", ExpandSides, JoinSides},
    {"margin-block", "margin-block-start margin-block-end", ExpandSides, JoinSides},
    {"margin-inline", "margin-inline-start margin-inline-end", ExpandSides, JoinSides},
    {"padding", "padding-top padding-right padding-bottom padding-left", ExpandSides, JoinSides},
    {"padding-block", "padding-block-start padding-block-end", ExpandSides, JoinSides},
    {"padding-inline", "padding-inline-start padding-inline-end", ExpandSides, JoinSides},
    {"inset", "top right bottom left", ExpandSides, JoinSides},
    {"inset-block", "inset-block-start inset-block-end", ExpandSides, JoinSides},
    {"inset-inline", "inset-inline-start inset-inline-end", ExpandSides, JoinSides},
    {"overflow", "overflow-x overflow-y", ExpandSides, JoinSides},
    {"overscroll-behavior", "overscroll-behavior-x overscroll-behavior-y", ExpandSides, JoinSides},
    {"gap", "row-gap column-gap", ExpandSides, JoinSides},
    {"place-content", "align-content justify-content", ExpandPlaceContent, JoinSides},
    {"place-items", "align-items justify-items", ExpandSides, JoinSides},
    {"place-self", "align-self justify-self", ExpandSides, JoinSides},
    {"grid",
     "grid-template-rows grid-template-columns grid-template-areas grid-auto-flow grid-auto-rows grid-auto-columns",
     ExpandGrid, JoinGrid},
    {"grid-template", "grid-template-rows grid-template-columns grid-template-areas", ExpandGridTemplate, JoinGrid},
    {"grid-area", "grid-row-start grid-column-start grid-row-end grid-column-end", ExpandGridLines, JoinGridLines},
    {"grid-row", "grid-row-start grid-row-end", ExpandGridLines, JoinGridLines},
    {"grid-column", "grid-column-start grid-column-end", ExpandGridLines, JoinGridLines},
    {"columns", "column-width column-count", ExpandColumns, JoinWords},
    {"column-rule", "column-rule-width column-rule-style column-rule-color", ExpandAnyOrder, JoinWords},
    {"container", "container-name container-type", ExpandContainer, JoinContainer},
    {"contain-intrinsic-size", "contain-intrinsic-width contain-intrinsic-height", ExpandSides, JoinSides},
    {"text-wrap", "text-wrap-mode text-wrap-style", ExpandAnyOrder, JoinTextWrap},
    {"scroll-margin", "scroll-margin-top scroll-margin-right scroll-margin-bottom scroll-margin-left", ExpandSides,
     JoinSides},
    {"scroll-padding", "scroll-padding-top scroll-padding-right scroll-padding-bottom scroll-padding-left", ExpandSides,
     JoinSides},
    {"scroll-margin-block", "scroll-margin-block-start scroll-margin-block-end", ExpandSides, JoinSides},
    {"scroll-margin-inline", "scroll-margin-inline-start scroll-margin-inline-end", ExpandSides, JoinSides},
    {"scroll-padding-block", "scroll-padding-block-start scroll-padding-block-end", ExpandSides, JoinSides},
    {"scroll-padding-inline", "scroll-padding-inline-start scroll-padding-inline-end", ExpandSides, JoinSides},
    {"outline", "outline-color outline-style outline-width", ExpandAnyOrder, JoinWords},
    {"text-decoration", "text-decoration-line text-decoration-thickness text-decoration-style text-decoration-color",
     ExpandAnyOrder, JoinWords},
    {"list-style", "list-style-position list-style-image list-style-type", ExpandListStyle, JoinWords},
    {"flex-flow", "flex-direction flex-wrap", ExpandAnyOrder, JoinFlexFlow},
    {"flex", "flex-grow flex-shrink flex-basis", ExpandFlex, JoinWords},
    {"font",
     "font-style font-variant-caps font-weight font-stretch font-size line-height font-family font-kerning "
     "font-size-adjust font-feature-settings font-variation-settings font-variant-numeric font-variant-ligatures",
     ExpandFont, JoinFont},
    {"font-variant", "font-variant-ligatures font-variant-caps font-variant-numeric", ExpandAnyOrder, JoinFontVariant},
    {"background",
     "background-image background-position-x background-position-y background-size background-repeat "
     "background-attachment background-origin background-clip background-color",
     ExpandBackground, JoinBackground},
    {"mask",
     "mask-image -webkit-mask-position-x -webkit-mask-position-y mask-size mask-repeat mask-mode mask-origin mask-clip "
     "mask-composite",
     ExpandMask, JoinMask},
    {"-webkit-text-stroke", "-webkit-text-stroke-width -webkit-text-stroke-color", ExpandAnyOrder, JoinWords},
    {"mask-position", "-webkit-mask-position-x -webkit-mask-position-y", ExpandBackgroundPosition,
     JoinBackgroundPosition},
    {"border-image",
     "border-image-source border-image-slice border-image-width border-image-outset border-image-repeat",
     ExpandBorderImage, JoinBorderImage},
    {"transition",
     "transition-duration transition-timing-function transition-delay transition-behavior "
     "transition-property",
     ExpandTransition, JoinTransition},
    {"animation",
     "animation-duration animation-timing-function animation-delay animation-iteration-count "
     "animation-direction animation-fill-mode animation-play-state animation-name",
     ExpandAnimation, JoinAnimation},
    {"background-position", "background-position-x background-position-y", ExpandBackgroundPosition,
     JoinBackgroundPosition},
};

}  // namespace

std::span<const ShorthandRow> ShorthandRows() { return kShorthandRows; }

}  // namespace bulkhead::css
