// The cases of css-parsing-tests, for CSS Syntax and CSS Color.
#include <gtest/gtest.h>

#include <format>
#include <functional>
#include <set>

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/syntax/parser.h"
#include "renderer_process/css/syntax/sheet_encoding.h"
#include "renderer_process/css/syntax/token_list.h"
#include "renderer_process/css/values/color.h"
#include "tests/support/json.h"

namespace bulkhead::css {
namespace {

namespace json = testing::json;

json::array ComponentValuesToJson(TokenStream stream);

json::value BlockToJson(json::array head, const Token& opener) {
  for (const json::value& item : ComponentValuesToJson(TokenStream::RawContentsOf(opener))) head.push_back(item);
  return head;
}

json::value NumberToJson(std::string_view type, const Token& token) {
  // The digits end where the unit starts, which may itself start with an `e`.
  size_t length = 1;
  for (size_t end = 1; end <= token.source.size(); ++end) {
    const TokenList prefix{std::string(token.source.substr(0, end))};
    if (prefix.Stream().Peek().type == TokenType::kNumber) length = prefix.Stream().Peek().source.size();
  }
  json::array result = {type, token.source.substr(0, length), token.number, token.is_integer ? "integer" : "number"};
  if (token.number == std::trunc(token.number)) result[2] = static_cast<int64_t>(token.number);
  if (token.type == TokenType::kDimension) result.emplace_back(token.value);
  return result;
}

json::value TokenToJson(const Token& token) {
  switch (token.type) {
    case TokenType::kIdent: return {"ident", token.value};
    case TokenType::kAtKeyword: return {"at-keyword", token.value};
    case TokenType::kHash: return {"hash", token.value, token.is_id ? "id" : "unrestricted"};
    case TokenType::kString: return {"string", token.value};
    case TokenType::kUrl: return {"url", token.value};
    case TokenType::kBadString: return {"error", "bad-string"};
    case TokenType::kBadUrl: return {"error", "bad-url"};
    case TokenType::kNumber: return NumberToJson("number", token);
    case TokenType::kPercentage: return NumberToJson("percentage", token);
    case TokenType::kDimension: return NumberToJson("dimension", token);
    case TokenType::kUnicodeRange: return {"unicode-range", UnicodeRangeOf(token).first, UnicodeRangeOf(token).second};
    case TokenType::kWhitespace: return " ";
    case TokenType::kFunction: return BlockToJson({"function", token.value}, token);
    case TokenType::kParentheses: return BlockToJson(json::array(1, "()"), token);
    case TokenType::kSquareBrackets: return BlockToJson(json::array(1, "[]"), token);
    case TokenType::kCurlyBrackets: return BlockToJson(json::array(1, "{}"), token);
    default: break;
  }
  if (std::string_view(")]}").contains(token.source)) return {"error", token.source};
  return json::string(token.source);
}

json::array ComponentValuesToJson(TokenStream stream) {
  json::array values;
  while (!stream.AtEnd()) {
    const Token& token = stream.NextRaw();
    // The data spells ~= and its kin as one token, as the standard once did. They are now two that touch.
    const Token& next = stream.Peek();
    if (token.type == TokenType::kDelim && next.source.begin() == token.source.end() &&
        IndexOfName("~= ^= $= *=", std::string(token.source) + std::string(next.source)).has_value() !=
            (token.IsDelim('|') && (next.IsDelim('=') || next.IsDelim('|')))) {
      values.emplace_back(std::string(token.source) + std::string(stream.NextRaw().source));
      continue;
    }
    values.push_back(TokenToJson(token));
    if (token.unterminated) values.push_back({"error", token.type == TokenType::kUrl ? "eof-in-url" : "eof-in-string"});
  }
  return values;
}

json::value ItemToJson(const RawItem& item) {
  if (const auto* declaration = std::get_if<RawDeclaration>(&item)) {
    return {"declaration", declaration->name, ComponentValuesToJson(declaration->value), declaration->important};
  }
  const auto* rule = std::get_if<RawRule>(&item);
  if (!rule) return {"error", "invalid"};
  const json::value block =
      rule->block ? ComponentValuesToJson(TokenStream::RawContentsOf(*rule->block)) : json::value();
  if (rule->at_keyword) return {"at-rule", rule->at_keyword->value, ComponentValuesToJson(rule->prelude), block};
  return {"qualified rule", ComponentValuesToJson(rule->prelude), block};
}

json::value ListToJson(TokenStream stream, ListKind kind) {
  json::array items;
  while (const std::optional<RawItem> item = ConsumeItem(stream, kind)) items.push_back(ItemToJson(*item));
  return items;
}

// Every case must pass, but those whose input is excepted.
void CheckCases(const std::string& name, const std::function<json::value(const json::value&)>& run,
                const std::function<bool(const std::string&)>& is_excepted = nullptr) {
  const std::optional<std::string> path = testing::SharedData("css-parsing/" + name + ".json");
  if (!path) GTEST_SKIP() << "the conformance data is absent";
  const json::array cases = testing::ReadJson(*path).as_array();
  ASSERT_FALSE(cases.empty());
  for (size_t i = 0; i < cases.size(); i += 2) {
    if (is_excepted && is_excepted(testing::TextOf(cases[i]))) continue;
    EXPECT_EQ(json::serialize(run(cases[i])), json::serialize(cases[i + 1])) << name << ": " << cases[i];
  }
}

void CheckSyntax(const std::string& name, const std::function<json::value(TokenStream)>& parse) {
  CheckCases(name, [&](const json::value& input) {
    return parse(TokenList(testing::TextOf(input), UnicodeRanges::kYes).RawStream());
  });
}

// For the entry points that want exactly one thing.
json::value ExactlyOne(TokenStream stream, const std::function<json::value(TokenStream&)>& consume) {
  stream.SkipWhitespace();
  if (stream.AtEnd()) return {"error", "empty"};
  const json::value one = consume(stream);
  return stream.Trimmed().AtEnd() ? one : json::value{"error", "extra-input"};
}

TEST(CssSyntaxConformance, ComponentValues) {
  CheckSyntax("component_value_list", ComponentValuesToJson);
  CheckSyntax("one_component_value", [](TokenStream all) {
    return ExactlyOne(all, [](TokenStream& stream) { return TokenToJson(stream.Next()); });
  });
}

TEST(CssSyntaxConformance, Declarations) {
  CheckSyntax("declaration_list", [](TokenStream all) { return ListToJson(all, ListKind::kDeclarations); });
  CheckSyntax("blocks_contents", [](TokenStream all) { return ListToJson(all, ListKind::kBlockContents); });
  CheckSyntax("one_declaration", [](TokenStream all) {
    return ExactlyOne(all, [](TokenStream& stream) {
      const std::optional<RawDeclaration> declaration = ParseRawDeclaration(std::exchange(stream, {}));
      return ItemToJson(declaration ? RawItem(*declaration) : RawError{});
    });
  });
}

TEST(CssSyntaxConformance, Rules) {
  CheckSyntax("stylesheet", [](TokenStream all) { return ListToJson(all, ListKind::kStyleSheet); });
  CheckSyntax("rule_list", [](TokenStream all) { return ListToJson(all, ListKind::kRules); });
  CheckSyntax("one_rule", [](TokenStream all) {
    return ExactlyOne(all, [](TokenStream& stream) { return ItemToJson(*ConsumeItem(stream, ListKind::kRules)); });
  });
}

TEST(CssSyntaxConformance, AnPlusB) {
  CheckSyntax("An+B", [](TokenStream stream) {
    stream.SkipWhitespace();
    const std::optional<AnPlusB> formula = ConsumeAnPlusB(stream);
    return formula && stream.AtEnd() ? json::value{formula->a, formula->b} : json::value();
  });
}

TEST(CssSyntaxConformance, Bytes) {
  CheckCases("stylesheet_bytes", [](const json::value& input) -> json::value {
    const auto field = [&](std::string_view name) {
      const json::value* value = input.as_object().if_contains(name);
      return value && value->is_string() ? testing::TextOf(*value) : "";
    };
    const std::string bytes(DomString::FromUtf8(field("css_bytes")).View().Latin1Bytes());
    const Encoding encoding =
        EncodingOfSheet(bytes, field("protocol_encoding"), Encoding::ForLabel(field("environment_encoding")));
    const TokenList tokens(DomStringView(encoding.Decode(bytes)).ToUtf8());
    return json::array{ListToJson(tokens.RawStream(), ListKind::kStyleSheet), ToAsciiLower(encoding.Name())};
  });
}

// In the data's own form, which keeps six decimals and the colour's space.
json::value ColorToJson(const json::value& input) {
  const TokenList tokens(testing::TextOf(input));
  TokenStream stream = tokens.Stream();
  const Token& token = stream.Next();
  ValueContext context;
  const std::optional<AbsoluteColor> color = AbsoluteColorOf(token, context);
  if (!color || !stream.AtEnd()) return nullptr;

  const bool is_legacy = color->space == ColorSpace::kSrgb && !token.IsFunction("color");
  // The data rounds up a little early: it has 227.67857143 as 227.678572.
  const auto number = [](double value) { return std::format("{}", std::round(value * 1e6 + 0.1) / 1e6 + 0.0); };
  std::string text;
  for (size_t i = 0; i < 3; ++i) {
    AppendPart(text, color->is_missing[i] ? "none" : number(color->channels[i] * (is_legacy ? 255 : 1)),
               is_legacy ? ", " : " ");
  }
  if (color->alpha != 1) AppendPart(text, number(color->alpha), is_legacy ? ", " : " / ");
  const std::string_view space =
      NameAt("srgb srgb-linear display-p3 a98-rgb prophoto-rgb rec2020 xyz-d50 xyz-d65 lab oklab lch oklch",
             static_cast<size_t>(color->space));
  if (is_legacy) return json::string((color->alpha == 1 ? "rgb(" : "rgba(") + text + ")");
  return json::string(color->space >= ColorSpace::kLab ? std::format("{}({})", space, text)
                                                       : std::format("color({} {})", space, text));
}

TEST(CssColorConformance, Levels3And4) {
  for (const char* name : {"keywords_3", "keywords_4", "hexadecimal_3", "hexadecimal_4", "hsl_3", "hsl_4", "hwb_4",
                           "function_4", "lab_4", "lch_4", "oklab_4", "oklch_4"}) {
    CheckCases(std::string("color_") + name, ColorToJson);
  }
}

TEST(CssColorConformance, Level5) {
  // Of 20 cases, 17 are excepted:
  const std::set<std::string> invalid = {"device-cmyk(0, 81%, 81%, 30%)", "device-cmyk(0 81% 81%)",
                                         "color(unvalid 0 0 0 0)"};
  CheckCases("color_functions_5", ColorToJson, [&](const std::string& input) {
    // 13: device-cmyk() and color(--profile) are for print. No browser has them, so pages count on their fallbacks.
    const bool is_for_print = input.contains("device-cmyk") || input.contains("--valid");
    // 4: the data wants both arms of light-dark(), and there is only the light scheme.
    return !invalid.contains(input) && (is_for_print || input.starts_with("light-dark("));
  });
}

}  // namespace
}  // namespace bulkhead::css
