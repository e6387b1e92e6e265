#include "renderer_process/css/fonts/font_setting_grammar.h"

#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css::grammar {
namespace {

using text::FontSetting;
using text::FontTag;

template <bool kIsFeature>
std::optional<FontSettings> ParseSettings(TokenStream& stream, ValueContext& context) {
  std::vector<FontSetting> settings;
  if (stream.TakeIdent("normal")) return FontSettings();
  do {
    const Token* tag = stream.Take(TokenType::kString);
    if (!tag || tag->value.size() != 4) return std::nullopt;
    std::optional<double> value = ConsumeNumber(stream, context, kIsFeature ? kNonNegative : Range());
    if (!value && kIsFeature) value = ConsumeOneOf(stream, "off on").value_or(1);
    if (!value) return std::nullopt;
    settings.push_back({FontTag(tag->value), static_cast<float>(*value)});
  } while (stream.TakeDelim(','));
  return FontSettings(std::move(settings));
}

template <bool kIsFeature>
std::string SerializeSettings(const FontSettings& settings, const ComputedStyle&) {
  std::string text = settings.empty() ? "normal" : "";
  for (const auto& [tag, value] : settings) {
    const std::string letters = {static_cast<char>(tag >> 24), static_cast<char>(tag >> 16),
                                 static_cast<char>(tag >> 8), static_cast<char>(tag)};
    AppendPart(text, SerializeString(letters) + (kIsFeature && value == 1 ? "" : " " + SerializeNumber(value)), ", ");
  }
  return text;
}

struct FeatureKeyword {
  std::string_view name;
  FontSetting setting;
};

constexpr FeatureKeyword kNumericKeywords[] = {
    {"lining-nums", {FontTag("lnum"), 1}},
    {"oldstyle-nums", {FontTag("onum"), 1}},
    {"proportional-nums", {FontTag("pnum"), 1}},
    {"tabular-nums", {FontTag("tnum"), 1}},
    {"diagonal-fractions", {FontTag("frac"), 1}},
    {"stacked-fractions", {FontTag("afrc"), 1}},
    {"ordinal", {FontTag("ordn"), 1}},
    {"slashed-zero", {FontTag("zero"), 1}},
};

// A keyword with several rows sets all their features. Of keywords that match, the first is written back.
constexpr FeatureKeyword kLigatureKeywords[] = {
    {"none", {FontTag("rlig"), 1}},
    {"none", {FontTag("liga"), 0}},
    {"none", {FontTag("clig"), 0}},
    {"none", {FontTag("calt"), 0}},
    {"common-ligatures", {FontTag("liga"), 1}},
    {"no-common-ligatures", {FontTag("liga"), 0}},
    {"no-common-ligatures", {FontTag("clig"), 0}},
    {"discretionary-ligatures", {FontTag("dlig"), 1}},
    {"no-discretionary-ligatures", {FontTag("dlig"), 0}},
    {"historical-ligatures", {FontTag("hlig"), 1}},
    {"no-historical-ligatures", {FontTag("hlig"), 0}},
    {"contextual", {FontTag("calt"), 1}},
    {"no-contextual", {FontTag("calt"), 0}},
};

std::vector<FontSetting> SettingsOfKeyword(std::span<const FeatureKeyword> table, std::string_view name) {
  std::vector<FontSetting> settings;
  for (const FeatureKeyword& row : table) {
    if (EqualsIgnoringAsciiCase(name, row.name)) settings.push_back(row.setting);
  }
  return settings;
}

template <const auto& kTable>
constexpr Grammar<FontSettings> kFeatureKeywords = {
    [](TokenStream& stream, ValueContext&) -> std::optional<FontSettings> {
      if (stream.TakeIdent("normal")) return FontSettings();
      std::vector<FontSetting> settings;
      for (; stream.Peek().type == TokenType::kIdent; stream.Next()) {
        const std::vector<FontSetting> more = SettingsOfKeyword(kTable, stream.Peek().value);
        if (more.empty()) break;
        settings.insert(settings.end(), more.begin(), more.end());
      }
      return settings.empty() ? std::nullopt : std::optional(FontSettings(std::move(settings)));
    },
    [](const FontSettings& settings, const ComputedStyle&) {
      std::string text = settings.empty() ? "normal" : "";
      for (std::span<const FontSetting> rest = settings.Items(); !rest.empty();) {
        size_t count = 1;
        for (const FeatureKeyword& row : kTable) {
          const std::vector<FontSetting> own = SettingsOfKeyword(kTable, row.name);
          if (own.size() > rest.size() || !std::ranges::equal(own, rest.first(own.size()))) continue;
          AppendPart(text, row.name);
          count = own.size();
          break;
        }
        rest = rest.subspan(count);
      }
      return text;
    }};

}  // namespace

constexpr Grammar<FontSettings> kFontFeatures = {ParseSettings<true>, SerializeSettings<true>};
constexpr Grammar<FontSettings> kFontVariations = {ParseSettings<false>, SerializeSettings<false>};
constexpr Grammar<FontSettings> kNumericVariants = kFeatureKeywords<kNumericKeywords>;
constexpr Grammar<FontSettings> kLigatureVariants = kFeatureKeywords<kLigatureKeywords>;

}  // namespace bulkhead::css::grammar
