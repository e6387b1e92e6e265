#include "renderer_process/css/cssom/selector_text.h"

#include "base/ascii.h"
#include "renderer_process/css/properties/keyword_names.h"
#include "renderer_process/css/syntax/parser.h"
#include "renderer_process/css/syntax/serialize.h"

namespace bulkhead::css {
namespace {

std::string NameText(const Token& token) {
  return token.type == TokenType::kIdent ? SerializeIdentifier(token.value) : std::string(token.source);
}

// https://drafts.csswg.org/css-syntax-3/#serializing-anb
std::string FormulaText(AnPlusB formula) {
  std::string offset = std::to_string(formula.b);
  if (formula.a == 0) return offset;
  const std::string step = formula.a == 1 ? "n" : formula.a == -1 ? "-n" : std::to_string(formula.a) + "n";
  return formula.b == 0 ? step : step + (formula.b > 0 ? "+" : "") + offset;
}

std::string AttributeText(TokenStream stream) {
  std::string text;
  while (!stream.AtEnd() && !text.ends_with('=')) text += NameText(stream.Next());
  if (!stream.AtEnd()) text += SerializeString(stream.Next().value);
  if (!stream.AtEnd()) text += ' ' + ToAsciiLower(stream.Next().value);
  return '[' + text.substr(text.starts_with('|') ? 1 : 0) + ']';
}

// A prefix that says no more than its absence would is left out, and so is a `*` with anything after it.
std::string TakeTypeText(TokenStream& stream, const NamespaceMap& namespaces) {
  const Token& first = stream.NextRaw();
  std::string prefix = first.IsDelim('|') ? "|" : "";
  const Token* name = first.IsDelim('|') ? &stream.NextRaw() : &first;
  if (prefix.empty() && stream.Peek().IsDelim('|')) {
    stream.NextRaw();
    name = &stream.NextRaw();
    const auto usual = namespaces.find("");
    const auto named = namespaces.find(first.value);
    const bool is_usual =
        usual == namespaces.end() ? first.IsDelim('*') : named != namespaces.end() && named->second == usual->second;
    if (!is_usual) prefix = NameText(first) + '|';
  }
  const Token& next = stream.Peek();
  const bool is_followed = next.type == TokenType::kHash || next.type == TokenType::kSquareBrackets ||
                           next.IsDelim('.') || next.IsDelim(':');
  return prefix.empty() && name->IsDelim('*') && is_followed ? "" : prefix + NameText(*name);
}

// The first colon has been taken.
std::string TakePseudoText(TokenStream& stream, const NamespaceMap& namespaces) {
  const bool has_two_colons = stream.Peek().IsDelim(':');
  if (has_two_colons) stream.NextRaw();
  const Token& token = stream.NextRaw();
  const std::string name = ToAsciiLower(token.value);
  const bool is_element = has_two_colons || IndexOfName("before after first-line first-letter", name);
  std::string text = (is_element ? "::" : ":") + SerializeIdentifier(name);
  if (token.type != TokenType::kFunction) return text;
  TokenStream arguments = TokenStream::ContentsOf(token);
  text += '(';
  if (const std::optional<AnPlusB> formula = name.starts_with("nth-") ? ConsumeAnPlusB(arguments) : std::nullopt)
    text += FormulaText(*formula) + (arguments.TakeIdent("of") ? " of " : "");
  return text + SerializeSelectors(arguments, namespaces) + ')';
}

}  // namespace

std::string SerializeSelectors(TokenStream stream, const NamespaceMap& namespaces) {
  std::string text;
  for (bool wants_space = false; !stream.AtEnd();) {
    wants_space |= stream.SkipWhitespace();
    const Token& token = stream.Peek();
    const bool is_combinator = token.IsDelim('>') || token.IsDelim('+') || token.IsDelim('~');
    if (!text.empty() && (wants_space || is_combinator) && !token.IsDelim(',')) text += ' ';
    wants_space = is_combinator || token.IsDelim(',');
    if (token.type == TokenType::kIdent || token.IsDelim('*') || token.IsDelim('|')) {
      text += TakeTypeText(stream, namespaces);
      continue;
    }
    stream.NextRaw();
    if (token.IsDelim(':')) {
      text += TakePseudoText(stream, namespaces);
    } else if (token.IsDelim('.')) {
      text += '.' + NameText(stream.NextRaw());
    } else if (token.type == TokenType::kHash) {
      text += '#' + SerializeIdentifier(token.value);
    } else if (token.type == TokenType::kSquareBrackets) {
      text += AttributeText(TokenStream::ContentsOf(token));
    } else if (token.OpensBlock()) {
      // Only what :is() forgives gets here.
      text += TokenStream(&token, stream.begin()).Source();
    } else {
      text += token.source;
    }
  }
  return text;
}

}  // namespace bulkhead::css
