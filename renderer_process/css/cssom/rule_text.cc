#include "renderer_process/css/cssom/rule_text.h"

#include "renderer_process/css/cssom/selector_text.h"
#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/selectors/selector_parser.h"
#include "renderer_process/css/syntax/serialize.h"

namespace bulkhead::css {
namespace {

// One space goes on both sides of each of `spaced`, and after each of `followed`.
std::string Respaced(TokenStream stream, std::string_view spaced, std::string_view followed) {
  std::string text;
  bool wants_space = false;
  while (!stream.AtEnd()) {
    wants_space |= stream.SkipWhitespace();
    const Token& token = stream.NextRaw();
    const auto is_among = [&](std::string_view signs) {
      return token.type == TokenType::kDelim && signs.contains(token.value[0]);
    };
    if (!text.empty() && (wants_space || is_among(spaced)) && !is_among(followed)) text += ' ';
    wants_space = is_among(spaced) || is_among(followed);
    if (token.type == TokenType::kString) {
      text += SerializeString(token.value);
    } else if (token.type == TokenType::kSquareBrackets) {
      text += '[' + Respaced(TokenStream::ContentsOf(token), "", "") + ']';
    } else if (token.OpensBlock()) {
      text += std::string(token.source) + Respaced(TokenStream::ContentsOf(token), spaced, followed) + ')';
    } else {
      text += token.source;
    }
  }
  return text;
}

std::optional<std::string> NormalizeKeyframeSelector(TokenStream prelude) {
  std::string text;
  for (TokenStream key : prelude.SplitAtCommas()) {
    const Token& token = key.Next();
    const bool is_percentage = token.type == TokenType::kPercentage && token.number >= 0 && token.number <= 100;
    if (!key.AtEnd() || !(is_percentage || token.IsIdent("from") || token.IsIdent("to"))) return std::nullopt;
    AppendPart(text, SerializeNumber(is_percentage ? token.number : token.IsIdent("to") * 100) + "%", ", ");
  }
  return text;
}

// https://drafts.csswg.org/css-page-3/#syntax-page-selector
std::optional<std::string> NormalizePageSelector(TokenStream prelude) {
  std::string text = prelude.Peek().type == TokenType::kIdent ? SerializeIdentifier(prelude.NextRaw().value) : "";
  while (prelude.Peek().IsDelim(':')) {
    prelude.NextRaw();
    const Token& name = prelude.NextRaw();
    if (name.type != TokenType::kIdent || !IndexOfName("first left right blank", name.value)) return std::nullopt;
    text += ':' + ToAsciiLower(name.value);
  }
  return prelude.AtEnd() ? std::optional(text) : std::nullopt;
}

// An address is written as url("..."), whichever way it was given.
std::optional<std::string> NormalizeStatement(TokenStream prelude, bool is_namespace) {
  const Token* prefix = is_namespace ? prelude.Take(TokenType::kIdent) : nullptr;
  const std::optional<std::string_view> url = ConsumeUrlOrString(prelude);
  if (!url || (is_namespace && !prelude.AtEnd())) return std::nullopt;
  std::string text = prefix ? SerializeIdentifier(prefix->value) : "";
  AppendPart(text, SerializeUrl(*url));
  if (!prelude.AtEnd()) AppendPart(text, NormalizeCondition(prelude));
  return text;
}

}  // namespace

std::optional<std::string> NormalizePrelude(CssRule::Kind kind, TokenStream prelude, bool in_style_rule,
                                            const NamespaceMap& namespaces) {
  using enum CssRule::Kind;
  if (kind == kKeyframe) return NormalizeKeyframeSelector(prelude);
  if (kind == kPage) return NormalizePageSelector(prelude);
  if (kind == kImport || kind == kNamespace) return NormalizeStatement(prelude, kind == kNamespace);
  if (kind == kScope) return Respaced(prelude, ">+~", ",");
  if (kind == kMedia) return NormalizeMediaQuery(prelude);
  if (kind != kStyle) return NormalizeCondition(prelude);

  // Any parent will do.
  const SelectorListPtr parent = in_style_rule ? std::make_shared<SelectorList>() : nullptr;
  if (!ParseSelectorList(prelude, {&namespaces, parent})) return std::nullopt;
  return SerializeSelectors(prelude, namespaces);
}

std::string NormalizeCondition(TokenStream condition) { return Respaced(condition, "", ",:"); }

std::string NormalizeMediaQuery(TokenStream query) {
  const std::string text = NormalizeCondition(query);
  return text.contains("--") ? text : ToAsciiLower(text);
}

Descriptors ParseDescriptors(const std::string& body) {
  Descriptors descriptors;
  const TokenList tokens(body);
  TokenStream stream = tokens.Stream();
  while (const std::optional<RawItem> item = ConsumeItem(stream, ListKind::kDeclarations)) {
    const auto* raw = std::get_if<RawDeclaration>(&*item);
    if (raw) descriptors.emplace_back(ToAsciiLower(raw->name), Respaced(raw->value.Trimmed(), "", ","));
  }
  return descriptors;
}

std::string SerializeDescriptors(const Descriptors& descriptors) {
  std::string text;
  for (const auto& [name, value] : descriptors) {
    AppendPart(text, SerializeIdentifier(name));
    text.append(": ").append(value).append(";");
  }
  return text;
}

}  // namespace bulkhead::css
