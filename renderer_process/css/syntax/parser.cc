#include "renderer_process/css/syntax/parser.h"

#include <algorithm>
#include <charconv>
#include <climits>

namespace bulkhead::css {
namespace {

// https://drafts.csswg.org/css-syntax-3/#consume-at-rule
// https://drafts.csswg.org/css-syntax-3/#consume-qualified-rule
RawItem ConsumeRawRule(TokenStream& stream, bool nested) {
  RawRule rule;
  if (stream.Peek().type == TokenType::kAtKeyword) rule.at_keyword = &stream.NextRaw();
  const bool stops_at_semicolon = nested || rule.at_keyword;
  const Token* start = stream.begin();
  while (!stream.AtEnd() && stream.Peek().type != TokenType::kCurlyBrackets &&
         !(stops_at_semicolon && stream.Peek().IsDelim(';'))) {
    stream.NextRaw();
  }
  rule.prelude = {start, stream.begin()};
  if (const Token& last = stream.NextRaw(); last.OpensBlock()) rule.block = &last;
  if (!rule.block && !rule.at_keyword) return RawError{};
  return rule;
}

// `a:hover { }` starts as a declaration does, but only a custom property's value can hold a {} block. The search stops
// at the first such block, so that a long run of nested rules is read once.
bool StartsNestedRule(TokenStream stream) {
  if (stream.Peek().type != TokenType::kIdent) return true;
  if (stream.Next().value.starts_with("--") && stream.Peek().IsDelim(':')) return false;
  while (!stream.AtEnd() && !stream.Peek().IsDelim(';')) {
    if (stream.NextRaw().type == TokenType::kCurlyBrackets) return true;
  }
  return false;
}

int ClampToInt(double number) { return static_cast<int>(std::clamp<double>(number, INT_MIN, INT_MAX)); }

bool IsInteger(const Token& token) { return token.type == TokenType::kNumber && token.is_integer; }
bool HasSign(const Token& token) { return !IsAsciiDigit(token.source[0]); }

// Reads B, given what was glued to the `n` in its token: nothing, "-", or "-3".
std::optional<int> ConsumeB(TokenStream& stream, std::string_view after_n) {
  int sign = -1;
  if (after_n.empty()) {
    if (IsInteger(stream.Peek()) && HasSign(stream.Peek())) return ClampToInt(stream.Next().number);
    if (stream.TakeDelim('+')) {
      sign = 1;
    } else if (!stream.TakeDelim('-')) {
      return 0;
    }
  } else if (after_n != "-") {
    int b = INT_MIN;  // It stands if the digits overflow.
    if (after_n[0] != '-' || std::from_chars(after_n.begin(), after_n.end(), b).ptr != after_n.end()) return {};
    return b;
  }
  if (!IsInteger(stream.Peek()) || HasSign(stream.Peek())) return std::nullopt;
  return sign * ClampToInt(stream.Next().number);
}

}  // namespace

std::optional<RawItem> ConsumeItem(TokenStream& stream, ListKind kind) {
  const bool has_declarations = kind == ListKind::kDeclarations || kind == ListKind::kBlockContents;
  stream.SkipWhitespace();
  while ((has_declarations && stream.TakeDelim(';')) ||
         (kind == ListKind::kStyleSheet && (stream.Take(TokenType::kCdo) || stream.Take(TokenType::kCdc)))) {
  }
  if (stream.AtEnd()) return std::nullopt;
  if (!has_declarations || stream.Peek().type == TokenType::kAtKeyword ||
      (kind == ListKind::kBlockContents && StartsNestedRule(stream))) {
    return ConsumeRawRule(stream, has_declarations);
  }
  if (std::optional<RawDeclaration> declaration = ParseRawDeclaration(stream.TakeRawUntil(';'))) return *declaration;
  return RawError{};
}

// https://drafts.csswg.org/css-syntax-3/#consume-declaration
std::optional<RawDeclaration> ParseRawDeclaration(TokenStream stream) {
  stream.SkipWhitespace();
  const Token* name = stream.Take(TokenType::kIdent);
  if (!name || !stream.NextRaw().IsDelim(':')) return std::nullopt;

  const TokenStream trimmed = stream.Trimmed();
  if (!trimmed.AtEnd() && trimmed.end()[-1].IsIdent("important")) {
    const TokenStream before = TokenStream(trimmed.begin(), trimmed.end() - 1).Trimmed();
    if (!before.AtEnd() && before.end()[-1].IsDelim('!')) {
      return RawDeclaration{.name = name->value, .value = {stream.begin(), before.end() - 1}, .important = true};
    }
  }
  return RawDeclaration{.name = name->value, .value = stream};
}

bool AnPlusB::Matches(int index) const {
  const int64_t offset = int64_t{index} - b;
  return a == 0 ? offset == 0 : offset % a == 0 && offset / a >= 0;
}

std::optional<AnPlusB> ConsumeAnPlusB(TokenStream& stream) {
  if (stream.TakeIdent("odd")) return AnPlusB{2, 1};
  if (stream.TakeIdent("even")) return AnPlusB{2, 0};
  if (IsInteger(stream.Peek())) return AnPlusB{0, ClampToInt(stream.Next().number)};

  const bool has_plus = stream.Peek().IsDelim('+');
  if (has_plus) stream.NextRaw();
  const Token& token = stream.Next();
  std::string_view rest = token.value;
  int a = 1;
  if (token.type == TokenType::kDimension && token.is_integer && !has_plus) {
    a = ClampToInt(token.number);
  } else if (token.type != TokenType::kIdent) {
    return std::nullopt;
  } else if (!has_plus && rest.starts_with('-')) {
    a = -1;
    rest.remove_prefix(1);
  }
  if (!rest.starts_with('n') && !rest.starts_with('N')) return std::nullopt;
  return ConsumeB(stream, rest.substr(1)).transform([a](int b) { return AnPlusB{a, b}; });
}

}  // namespace bulkhead::css
