#include "renderer_process/css/sheets/media_query.h"

#include <cmath>

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/sheets/condition.h"
#include "renderer_process/css/syntax/token_list.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css {
namespace {

// A feature with a keyword for its value. Ours is the first of `values`, as it is in headless Chromium.
struct DiscreteFeature {
  std::string_view name;
  std::string_view values;
};
constexpr DiscreteFeature kDiscreteFeatures[] = {
    {"hover", "none hover"},
    {"any-hover", "none hover"},
    {"pointer", "none fine coarse"},
    {"any-pointer", "none fine coarse"},
    {"prefers-color-scheme", "light dark"},
    {"prefers-contrast", "no-preference more less custom"},
    {"prefers-reduced-motion", "no-preference reduce"},
    {"prefers-reduced-transparency", "no-preference reduce"},
    {"forced-colors", "none active"},
    {"color-gamut", "srgb p3 rec2020"},
    {"dynamic-range", "standard high"},
    {"display-mode", "browser standalone minimal-ui fullscreen"},
    {"scripting", "enabled initial-only none"},
    {"update", "fast slow none"},
    {"overflow-block", "scroll paged none"},
    {"overflow-inline", "scroll none"},
};

struct RangeFeature {
  enum class Type : uint8_t { kLength, kRatio, kResolution, kNumber };
  Type type;
  double value;
};

enum class Comparison : uint8_t { kLess, kAtMost, kEqual, kAtLeast, kGreater };

class MediaEvaluator {
 public:
  explicit MediaEvaluator(Viewport viewport, const ComputedStyle& style = InitialStyle())
      : context_{.style = &style, .viewport = viewport} {}

  Truth SizeFeature(TokenStream stream) { return Feature(stream); }

  bool Query(TokenStream stream) {
    const auto test = [this](const Token& block) {
      return block.type == TokenType::kParentheses ? Feature(TokenStream::ContentsOf(block)) : Truth::kUnknown;
    };
    if (const std::optional<Truth> truth = EvaluateCondition(stream, test)) return truth == Truth::kTrue;

    const bool negates = ConsumeOneOf(stream, "not only") == 0;
    const Token* type = stream.Take(TokenType::kIdent);
    if (!type || IndexOfName("not only and or layer", type->value)) return false;
    Truth result =
        TruthOf(type->IsIdent("all") || type->IsIdent(context_.viewport.is_print ? "print"
                                                      : context_.viewport.media  ? context_.viewport.media->type
                                                                                 : "screen"));
    if (!stream.AtEnd()) {
      const std::optional<Truth> condition = stream.TakeIdent("and") ? EvaluateCondition(stream, test) : std::nullopt;
      if (!condition) return false;
      result = std::min(result, *condition);
    }
    return (negates ? Negation(result) : result) == Truth::kTrue;
  }

 private:
  std::optional<RangeFeature> FindRangeFeature(std::string_view name) const {
    using enum RangeFeature::Type;
    const auto [width, height] = SizeF(context_.viewport);
    if (name == "width" || name == "device-width" || name == "inline-size") return RangeFeature{kLength, width};
    if (name == "height" || name == "device-height" || name == "block-size") return RangeFeature{kLength, height};
    if (name == "aspect-ratio" || name == "device-aspect-ratio") return RangeFeature{kRatio, double{width} / height};
    if (name == "resolution") return RangeFeature{kResolution, context_.viewport.scale};
    if (name == "-webkit-device-pixel-ratio") return RangeFeature{kNumber, context_.viewport.scale};
    if (name == "color") return RangeFeature{kNumber, 8};
    if (name == "color-index" || name == "monochrome" || name == "grid") return RangeFeature{kNumber, 0};
    return std::nullopt;
  }

  std::optional<std::string_view> KeywordsOfFeature(std::string_view name) const {
    if (name == "orientation") {
      return context_.viewport.width > context_.viewport.height ? "landscape portrait" : "portrait landscape";
    }
    const auto* found = std::ranges::find(kDiscreteFeatures, name, &DiscreteFeature::name);
    return found == std::end(kDiscreteFeatures) ? std::nullopt : std::optional(found->values);
  }

  // Whether `feature <comparison> value` holds, where `text` is all of the value.
  Truth Compare(const std::optional<RangeFeature>& feature, Comparison comparison, TokenStream text) {
    if (!feature) return Truth::kUnknown;
    std::optional<double> value;
    if (feature->type == RangeFeature::Type::kLength) {
      value = ConsumeLength(text, context_);
    } else if (feature->type == RangeFeature::Type::kResolution) {
      value = ConsumeResolution(text, context_);
    } else {
      value = ConsumeNumber(text, context_, kNonNegative);
      if (value && feature->type == RangeFeature::Type::kRatio && text.TakeDelim('/')) {
        value = ConsumeNumber(text, context_, kNonNegative).transform([&](double below) { return *value / below; });
      }
    }
    if (!value || !text.AtEnd()) return Truth::kUnknown;
    constexpr double kRoundingError = 1e-5;
    if (std::abs(feature->value - *value) < kRoundingError) {
      return TruthOf(comparison != Comparison::kLess && comparison != Comparison::kGreater);
    }
    return TruthOf(feature->value < *value ? comparison < Comparison::kEqual : comparison > Comparison::kEqual);
  }

  // https://drafts.csswg.org/mediaqueries-4/#mq-features
  Truth Feature(TokenStream stream) {
    TokenStream value = stream;
    const Token* ident = value.Take(TokenType::kIdent);
    const bool is_boolean = value.AtEnd();
    if (!ident || (!is_boolean && !value.TakeDelim(':'))) return RangeForm(stream);

    std::string name = ToAsciiLower(ident->value);
    if (const std::optional<std::string_view> keywords = KeywordsOfFeature(name)) {
      const MediaSettings* media = context_.viewport.media;
      const std::string_view ours =
          media && media->features.contains(name) ? media->features.at(name) : keywords->substr(0, keywords->find(' '));
      if (is_boolean) return TruthOf(!ours.starts_with("no"));
      const std::optional<size_t> index = ConsumeOneOf(value, *keywords);
      return index && value.AtEnd() ? TruthOf(index == IndexOfName(*keywords, ours)) : Truth::kUnknown;
    }
    if (is_boolean) {
      const std::optional<RangeFeature> feature = FindRangeFeature(name);
      return feature ? TruthOf(feature->value != 0) : Truth::kUnknown;
    }
    const size_t start = name.starts_with("-webkit-") ? sizeof "-webkit-" - 1 : 0;
    const std::string prefix = name.substr(start, 4);
    if (prefix != "min-" && prefix != "max-") return Compare(FindRangeFeature(name), Comparison::kEqual, value);
    name.erase(start, prefix.size());
    return Compare(FindRangeFeature(name), prefix == "min-" ? Comparison::kAtLeast : Comparison::kAtMost, value);
  }

  static std::optional<Comparison> ConsumeComparison(TokenStream& stream) {
    if (stream.TakeDelim('=')) return Comparison::kEqual;
    if (!stream.Peek().IsDelim('<') && !stream.Peek().IsDelim('>')) return std::nullopt;
    const bool is_less = stream.NextRaw().IsDelim('<');
    const bool or_equal = stream.TakeDelim('=');
    stream.SkipWhitespace();
    if (is_less) return or_equal ? Comparison::kAtMost : Comparison::kLess;
    return or_equal ? Comparison::kAtLeast : Comparison::kGreater;
  }

  // `width < 600px`, `600px > width` or `400px <= width < 600px`.
  Truth RangeForm(TokenStream stream) {
    std::vector<TokenStream> terms;
    std::vector<Comparison> signs;
    for (TokenStream start = stream; terms.size() == signs.size();) {
      const TokenStream term = stream.Since(start);
      const std::optional<Comparison> sign = ConsumeComparison(stream);
      if (sign || stream.AtEnd()) terms.push_back(term);
      if (sign) {
        signs.push_back(*sign);
        start = stream;
      } else {
        stream.Next();
      }
    }
    const auto feature_in = [this](TokenStream term) {
      const Token* name = term.Take(TokenType::kIdent);
      return name && term.AtEnd() ? FindRangeFeature(ToAsciiLower(name->value)) : std::nullopt;
    };
    if (signs.empty() || signs.size() > 2) return Truth::kUnknown;
    if (signs.size() == 1 && feature_in(terms[0])) return Compare(feature_in(terms[0]), signs[0], terms[1]);
    const auto mirrored = static_cast<Comparison>(static_cast<int>(Comparison::kGreater) - static_cast<int>(signs[0]));
    const Truth left = Compare(feature_in(terms[1]), mirrored, terms[0]);
    return signs.size() == 1 ? left : std::min(left, Compare(feature_in(terms[1]), signs[1], terms[2]));
  }

  ValueContext context_;
};

}  // namespace

bool MatchesMediaQueryList(std::string_view text, Viewport viewport) {
  const TokenList tokens{std::string(text)};
  const TokenStream list = tokens.Stream();
  MediaEvaluator evaluator(viewport);
  return list.AtEnd() ||
         std::ranges::any_of(list.SplitAtCommas(), [&](TokenStream query) { return evaluator.Query(query); });
}

Truth TestSizeFeature(TokenStream feature, SizeF size, const ComputedStyle& style) {
  return MediaEvaluator(size, style).SizeFeature(feature);
}

}  // namespace bulkhead::css
