// The kinds of value that the property table's rows take.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer_process/css/properties/keyword_names.h"
#include "renderer_process/css/syntax/serialize.h"
#include "renderer_process/css/syntax/token_stream.h"
#include "renderer_process/css/values/value_context.h"

namespace bulkhead::css {

// From tokens to a computed value, and from that back to text.
template <typename T>
struct Grammar {
  using Value = T;

  // Leaves the stream where it was if there is no such value next.
  std::optional<T> Consume(TokenStream& stream, ValueContext& context) const {
    const TokenStream start = stream;
    std::optional<T> value = parse(stream, context);
    if (!value) stream = start;
    return value;
  }

  std::optional<T> (*parse)(TokenStream& stream, ValueContext& context);
  std::string (*serialize)(const T& value, const ComputedStyle& style);
};

// Takes an identifier that is in `names` (see keyword_names.h), and gives its place there.
std::optional<size_t> ConsumeOneOf(TokenStream& stream, std::string_view names);

// https://drafts.csswg.org/css-values-4/#custom-idents
bool IsCustomIdent(const Token& token);

// https://drafts.csswg.org/css-values-4/#urls, as it was written.
std::optional<std::string_view> ConsumeUrl(TokenStream& stream);
std::optional<std::string_view> ConsumeUrlOrString(TokenStream& stream);

// https://drafts.csswg.org/css-backgrounds-3/#typedef-bg-position
// The spans say which tokens gave each axis, and are empty for one that was left to be `center`.
struct ParsedPosition {
  LengthPair value = {Length::Percent(50), Length::Percent(50)};
  TokenStream x_span = {};
  TokenStream y_span = {};
};
std::optional<ParsedPosition> ConsumePosition(TokenStream& stream, ValueContext& context);

namespace grammar {

// Any value of an enum, but those listed.
template <typename Enum, Enum... kExcluded>
inline constexpr Grammar<Enum> kKeyword = {
    [](TokenStream& stream, ValueContext&) -> std::optional<Enum> {
      const std::optional<size_t> index = ConsumeOneOf(stream, NamesOf(Enum{}));
      if (!index || ((static_cast<Enum>(*index) == kExcluded) || ...)) return std::nullopt;
      return static_cast<Enum>(*index);
    },
    [](const Enum& value, const ComputedStyle&) { return std::string(NameOf(value)); }};

// One or more values between commas. An empty list is a property's initial value, and is spelt as `kIfEmpty` is.
template <const auto& kItem, auto kIfEmpty, typename T = std::remove_cvref_t<decltype(kItem)>::Value>
inline constexpr Grammar<SharedList<T>> kCommaList = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<SharedList<T>> {
      std::vector<T> items;
      do {
        std::optional<T> item = kItem.parse(stream, context);
        if (!item) return std::nullopt;
        items.push_back(*std::move(item));
      } while (stream.TakeDelim(','));
      return SharedList<T>(std::move(items));
    },
    [](const SharedList<T>& list, const ComputedStyle& style) {
      if (list.empty()) return kItem.serialize(kIfEmpty(), style);
      std::string text;
      for (const T& item : list) AppendPart(text, kItem.serialize(item, style), ", ");
      return text;
    }};

// alignment_grammar.cc
extern const Grammar<BoxAlignment> kJustifyContent;
extern const Grammar<BoxAlignment> kAlignContent;
extern const Grammar<BoxAlignment> kAlignItems;
extern const Grammar<BoxAlignment> kAlignSelf;
extern const Grammar<BoxAlignment> kJustifyItems;
extern const Grammar<BoxAlignment> kJustifySelf;

// box_grammar.cc
extern const Grammar<Display> kDisplay;
extern const Grammar<Length> kLengthPercentage;
extern const Grammar<Length> kLengthPercentageOrAuto;
extern const Grammar<Length> kPadding;
extern const Grammar<Length> kSize;
extern const Grammar<Length> kMaxSize;
extern const Grammar<Length> kFlexBasis;
extern const Grammar<Length> kGap;
extern const Grammar<float> kLength;
extern const Grammar<float> kLineWidth;
extern const Grammar<float> kFlexFactor;
extern const Grammar<float> kAlpha;
extern const Grammar<int> kInteger;
extern const Grammar<std::optional<int>> kIntegerOrAuto;
extern const Grammar<LengthPair> kCornerRadius;
extern const Grammar<AspectRatio> kAspectRatio;
extern const Grammar<BorderSpacing> kBorderSpacing;
extern const Grammar<SharedList<Length>> kClip;

// grid_grammar.cc
extern const Grammar<TrackList> kTrackList;
extern const Grammar<TrackSize> kTrackSize;
extern const Grammar<SharedList<TrackSize>> kTrackSizes;
extern const Grammar<SharedList<NamedGridArea>> kGridAreas;
extern const Grammar<GridLine> kGridLine;
extern const Grammar<GridAutoFlow> kGridAutoFlow;

// containment_grammar.cc
extern const Grammar<Containment> kContainment;
extern const Grammar<SharedList<Atom>> kContainerNames;
extern const Grammar<SharedList<Atom>> kColorSchemes;
extern const Grammar<int> kLineClamp;
extern const Grammar<int> kColumnCount;
extern const Grammar<std::optional<float>> kPixelsOrAuto;
extern const Grammar<std::optional<float>> kContainIntrinsicSize;

// scrollbar_grammar.cc
extern const Grammar<ScrollbarGutter> kScrollbarGutter;
extern const Grammar<SharedList<StyleColor>> kScrollbarColor;

// text_grammar.cc
extern const Grammar<SharedList<FontFamily>> kFontFamily;
extern const Grammar<float> kFontWeight;
extern const Grammar<float> kFontStretch;
extern const Grammar<float> kFontSizeAdjust;
extern const Grammar<float> kZoom;
extern const Grammar<FontStyle> kFontStyle;
extern const Grammar<LineHeight> kLineHeight;
extern const Grammar<float> kSpacing;
extern const Grammar<TabSize> kTabSize;
extern const Grammar<TextAlign> kTextAlign;
extern const Grammar<VerticalAlign> kVerticalAlign;
extern const Grammar<TextDecorationLine> kTextDecorationLine;

// paint_grammar.cc
extern const Grammar<StyleColor> kColor;
extern const Grammar<Color> kForegroundColor;
extern const Grammar<LengthPair> kPosition;
extern const Grammar<Length> kPositionX;
extern const Grammar<Length> kPositionY;
extern const Grammar<BackgroundSize> kBackgroundSize;
extern const Grammar<BackgroundRepeat> kBackgroundRepeat;
extern const Grammar<SharedList<Shadow>> kBoxShadow;
extern const Grammar<SharedList<Shadow>> kTextShadow;

// image_grammar.cc
extern const Grammar<StyleImage> kImageOrNone;
extern const Grammar<RefPtr<ImageResource>> kUrlOrNone;

// content_grammar.cc
extern const Grammar<Content> kContent;
extern const Grammar<ListStyleType> kListStyleType;
extern const Grammar<Quotes> kQuotes;
extern const Grammar<SharedList<CounterChange>> kCountersFromZero;
extern const Grammar<SharedList<CounterChange>> kCountersByOne;

}  // namespace grammar

}  // namespace bulkhead::css
