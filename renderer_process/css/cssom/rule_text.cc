#include "renderer_process/css/cssom/rule_text.h"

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

void ForEachDescriptor(const std::string& body, const auto& visit) {
  const TokenList tokens(body);
  TokenStream stream = tokens.Stream();
  while (const std::optional<RawItem> item = ConsumeItem(stream, ListKind::kDeclarations)) {
    if (const auto* descriptor = std::get_if<RawDeclaration>(&*item)) {
      visit(ToAsciiLower(descriptor->name), Respaced(descriptor->value.Trimmed(), "", ","));
    }
  }
}

}  // namespace

std::optional<std::string> NormalizePrelude(CssRule::Kind kind, TokenStream prelude, bool in_style_rule) {
  if (kind == CssRule::Kind::kKeyframe) return NormalizeKeyframeSelector(prelude);
  if (kind == CssRule::Kind::kScope) return Respaced(prelude, ">+~", ",");
  if (kind != CssRule::Kind::kStyle) return NormalizeCondition(prelude);

  // Here any prefix counts as declared, and any parent will do.
  NamespaceMap namespaces;
  for (const Token* token = prelude.begin(); token != prelude.end(); ++token) {
    if (token != prelude.begin() && token->IsDelim('|')) namespaces.try_emplace(std::string(token[-1].value));
  }
  const SelectorListPtr parent = in_style_rule ? std::make_shared<SelectorList>() : nullptr;
  if (!ParseSelectorList(prelude, {&namespaces, parent})) return std::nullopt;
  return Respaced(prelude, ">+~", ",");
}

std::string NormalizeCondition(TokenStream condition) { return Respaced(condition, "", ",:"); }

std::string SerializeDescriptors(const std::string& body) {
  std::string text;
  ForEachDescriptor(
      body, [&](const std::string& name, const std::string& value) { AppendPart(text, name + ": " + value + ";"); });
  return text;
}

std::string FindDescriptor(const std::string& body, std::string_view name) {
  std::string found;
  ForEachDescriptor(body, [&](const std::string& one, const std::string& value) {
    if (EqualsIgnoringAsciiCase(std::string_view(one), name)) found = value;
  });
  return found;
}

}  // namespace bulkhead::css
