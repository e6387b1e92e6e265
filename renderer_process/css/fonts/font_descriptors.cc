#include "renderer_process/css/fonts/font_descriptors.h"

#include "renderer_process/css/fonts/font_setting_grammar.h"
#include "renderer_process/css/properties/declaration.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css {
namespace {

using text::WebFace;

template <typename T>
std::optional<T> ConsumeAlone(const Grammar<T>& grammar, TokenStream& stream) {
  ValueContext context;
  return grammar.Consume(stream, context);
}

std::optional<std::string> ConsumeFamilyName(TokenStream& stream) {
  const std::optional<SharedList<FontFamily>> families = ConsumeAlone(grammar::kFontFamily, stream);
  if (!families || families->size() != 1 || (*families)[0].is_generic) return std::nullopt;
  return (*families)[0].name;
}

template <const Grammar<float>& kGrammar, std::optional<text::FontRange> WebFace::* kMember>
bool ParseRangeDescriptor(TokenStream& stream, WebFace& face) {
  face.*kMember = std::nullopt;
  if (stream.TakeIdent("auto")) return true;
  const std::optional<float> first = ConsumeAlone(kGrammar, stream);
  if (!first) return false;
  const float second = ConsumeAlone(kGrammar, stream).value_or(*first);
  face.*kMember = {std::min(*first, second), std::max(*first, second)};
  return true;
}

bool ParseStyleDescriptor(TokenStream& stream, WebFace& face) {
  const std::optional<size_t> style = ConsumeOneOf(stream, "auto normal italic oblique");
  ValueContext context;
  const std::optional<double> from = style == 3U ? ConsumeAngle(stream, context) : std::nullopt;
  const std::optional<double> to = from ? ConsumeAngle(stream, context) : std::nullopt;
  // A range of angles that includes the upright serves upright text.
  face.italic = style >= 2U && !(from && *from * to.value_or(*from) <= 0);
  return style.has_value();
}

bool ParseUnicodeRanges(TokenStream& stream, WebFace& face) {
  const TokenList tokens(std::string(stream.Source()), UnicodeRanges::kYes);
  stream = {};
  face.unicode_ranges.clear();
  for (TokenStream part : tokens.Stream().SplitAtCommas()) {
    const Token* range = part.Take(TokenType::kUnicodeRange);
    if (!range || !part.AtEnd()) return false;
    const auto [first, last] = UnicodeRangeOf(*range);
    if (first > last || last > 0x10FFFF) return false;
    face.unicode_ranges.emplace_back(first, last);
  }
  return true;
}

template <const Grammar<FontSettings>& kGrammar, std::vector<text::FontSetting> WebFace::* kMember>
bool ParseSettingsDescriptor(TokenStream& stream, WebFace& face) {
  const std::optional<FontSettings> settings = ConsumeAlone(kGrammar, stream);
  if (settings) (face.*kMember).assign(settings->begin(), settings->end());
  return settings.has_value();
}

std::optional<float> ConsumeShare(TokenStream& stream) {
  ValueContext context;
  return ConsumePercentage(stream, context, {0, 10000}).transform([](double percent) {
    return static_cast<float>(percent / 100);
  });
}

template <std::optional<float> WebFace::* kMember>
bool ParseMetricOverride(TokenStream& stream, WebFace& face) {
  face.*kMember = ConsumeShare(stream);
  return face.*kMember || stream.TakeIdent("normal");
}

// False if it names only formats that cannot be used.
bool ConsumeFormatHints(TokenStream& source) {
  bool is_usable = true;
  if (const std::optional<TokenStream> formats = source.TakeFunction("format")) {
    is_usable = std::ranges::any_of(*formats, [](const Token& format) {
      const std::string_view name = format.value.substr(0, format.value.find("-variations"));
      return IndexOfName("woff woff2 truetype opentype collection", name).has_value();
    });
  }
  if (const std::optional<TokenStream> needs = source.TakeFunction("tech")) {
    is_usable &= std::ranges::none_of(*needs, [](const Token& need) {
      return need.IsIdent("color-svg") || need.IsIdent("incremental") || need.IsIdent("features-graphite");
    });
  }
  return is_usable;
}

}  // namespace

const std::array<FontDescriptor, kFontDescriptorCount>& FontDescriptors() {
  static constexpr std::array<FontDescriptor, kFontDescriptorCount> kRows = {{
      {"font-family", "family", "",
       [](TokenStream& stream, WebFace& face) {
         const std::optional<std::string> name = ConsumeFamilyName(stream);
         face.family = name.value_or("");
         return name.has_value();
       }},
      {"font-style", "style", "normal", ParseStyleDescriptor},
      {"font-weight", "weight", "normal", ParseRangeDescriptor<grammar::kFontWeight, &WebFace::weight>},
      {"font-stretch", "stretch", "normal", ParseRangeDescriptor<grammar::kFontStretch, &WebFace::stretch>},
      {"unicode-range", "unicodeRange", "U+0-10FFFF", ParseUnicodeRanges},
      {"font-feature-settings", "featureSettings", "normal",
       ParseSettingsDescriptor<grammar::kFontFeatures, &WebFace::features>},
      {"font-variation-settings", "variationSettings", "normal",
       ParseSettingsDescriptor<grammar::kFontVariations, &WebFace::variations>},
      // Text never waits for its font: every face behaves as `swap` asks.
      {"font-display", "display", "auto",
       [](TokenStream& stream, WebFace&) {
         return ConsumeOneOf(stream, "auto block swap fallback optional").has_value();
       }},
      {"size-adjust", "sizeAdjust", "100%",
       [](TokenStream& stream, WebFace& face) {
         const std::optional<float> share = ConsumeShare(stream);
         face.size_adjust = share.value_or(1);
         return share.has_value();
       }},
      {"ascent-override", "ascentOverride", "normal", ParseMetricOverride<&WebFace::ascent>},
      {"descent-override", "descentOverride", "normal", ParseMetricOverride<&WebFace::descent>},
      {"line-gap-override", "lineGapOverride", "normal", ParseMetricOverride<&WebFace::line_gap>},
  }};
  return kRows;
}

// https://drafts.csswg.org/css-fonts-4/#src-desc
std::optional<std::vector<FontFaceSource>> ParseFontSources(TokenStream value, const Url* base_url) {
  std::vector<FontFaceSource> sources;
  for (TokenStream part : value.SplitAtCommas()) {
    if (std::optional<TokenStream> local = part.TakeFunction("local")) {
      if (const std::optional<std::string> name = ConsumeFamilyName(*local)) sources.push_back({std::nullopt, *name});
    } else if (const std::optional<std::string_view> address = ConsumeUrl(part);
               address && ConsumeFormatHints(part) && part.AtEnd()) {
      if (std::optional<Url> url = Url::Parse(*address, base_url)) sources.push_back({std::move(url), {}});
    }
  }
  return sources.empty() ? std::nullopt : std::optional(std::move(sources));
}

StylePtr ParseFontShorthand(std::string text, const ComputedStyle& parent) {
  const SourcePtr source = MakeRef<StyleSource>(std::move(text), ParserContext{});
  std::vector<Declaration> declarations;
  if (KindOfValue(source->tokens.Stream()) != Declaration::Kind::kValue ||
      !ParseDeclaration("font", source->tokens.Stream(), false, source, declarations)) {
    return nullptr;
  }
  // The size depends on the family, so they are applied in the cascade's order.
  std::ranges::sort(declarations, {}, &Declaration::property);
  const RefPtr<ComputedStyle> style = InheritingStyle(parent);
  ValueContext context = {.style = style.Get(), .parent = &parent};
  for (Declaration& declaration : declarations) {
    if (declaration.kind == Declaration::Kind::kWithVariables) return nullptr;
    const Longhand& longhand = PropertyOf(declaration.property).Physical();
    if (declaration.kind != Declaration::Kind::kValue || !longhand.consume(declaration.value, context, style.Get())) {
      longhand.copy(InitialStyle(), *style);
    }
  }
  return style;
}

}  // namespace bulkhead::css
