#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "renderer_process/css/syntax/token.h"

namespace bulkhead::css {

// A cursor over a run of component values. It is two pointers, so a parser backtracks by copying it.
// Unless its name says "raw", each step also skips the white space after what it takes.
// https://drafts.csswg.org/css-syntax-3/#parser-definitions
class TokenStream {
 public:
  TokenStream() = default;
  TokenStream(const Token* first, const Token* last) : at_(first), end_(last) {}

  // Every token that is left, those inside blocks included.
  const Token* begin() const { return at_; }
  const Token* end() const { return end_; }

  bool AtEnd() const { return at_ == end_; }
  const Token& Peek() const { return AtEnd() ? kEndToken : *at_; }

  // Steps over one component value, which may be a whole block.
  const Token& NextRaw() {
    const Token& token = Peek();
    if (!AtEnd()) at_ += token.extent;
    return token;
  }
  const Token& Next() {
    const Token& token = NextRaw();
    SkipWhitespace();
    return token;
  }
  bool SkipWhitespace() {
    const Token* start = at_;
    while (!AtEnd() && at_->type == TokenType::kWhitespace) ++at_;
    return at_ != start;
  }

  // Each of these moves on only if the next token is what it names.
  const Token* Take(TokenType type) { return Peek().type == type ? &Next() : nullptr; }
  bool TakeDelim(char delim) { return Peek().IsDelim(delim) && Take(TokenType::kDelim); }
  bool TakeIdent(std::string_view keyword) { return Peek().IsIdent(keyword) && Take(TokenType::kIdent); }
  std::optional<TokenStream> TakeFunction(std::string_view name) {
    if (!Peek().IsFunction(name)) return std::nullopt;
    return ContentsOf(Next());
  }

  // What is inside a block. One that is nested too deeply reads as empty, which bounds every parser's recursion.
  static TokenStream RawContentsOf(const Token& opener) {
    return opener.too_deep ? TokenStream() : TokenStream(&opener + 1, &opener + opener.extent - 1);
  }
  static TokenStream ContentsOf(const Token& opener) { return RawContentsOf(opener).Trimmed(); }

  // Takes everything before the next `delim` that is outside any block, and leaves the delimiter.
  TokenStream TakeRawUntil(char delim) {
    const Token* start = at_;
    while (!AtEnd() && !at_->IsDelim(delim)) at_ += at_->extent;
    return {start, at_};
  }
  // What has been taken since this stream was `earlier`.
  TokenStream Since(const TokenStream& earlier) const { return TokenStream(earlier.at_, at_).Trimmed(); }

  TokenStream Trimmed() const {
    TokenStream trimmed = *this;
    trimmed.SkipWhitespace();
    while (!trimmed.AtEnd() && trimmed.end_[-1].type == TokenType::kWhitespace) --trimmed.end_;
    return trimmed;
  }

  // The trimmed parts between top-level commas. There is always at least one.
  std::vector<TokenStream> SplitAtCommas() const {
    std::vector<TokenStream> parts;
    TokenStream rest = *this;
    do {
      parts.push_back(rest.TakeRawUntil(',').Trimmed());
    } while (rest.TakeDelim(','));
    return parts;
  }

  // The text that is left, as it was written.
  std::string_view Source() const {
    return AtEnd() ? std::string_view() : std::string_view(at_->source.begin(), end_[-1].source.end());
  }

 private:
  static constexpr Token kEndToken = {};

  const Token* at_ = nullptr;
  const Token* end_ = nullptr;
};

}  // namespace bulkhead::css
