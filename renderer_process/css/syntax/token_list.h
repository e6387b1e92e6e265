#pragma once

#include <forward_list>
#include <string>
#include <vector>

#include "renderer_process/css/syntax/token_stream.h"

namespace bulkhead::css {

inline constexpr size_t kMaxNesting = 64;

// Only the unicode-range descriptor reads `u+1a` as one token: in a selector it is three.
enum class UnicodeRanges : uint8_t { kNo, kYes };

// A text and its tokens, in one flat array in which each block's opener knows where the block ends.
// https://drafts.csswg.org/css-syntax-3/#tokenizer-algorithms
class TokenList {
 public:
  // `text` is UTF-8.
  explicit TokenList(std::string text, UnicodeRanges unicode_ranges = UnicodeRanges::kNo);
  TokenList(const TokenList&) = delete;
  TokenList& operator=(const TokenList&) = delete;

  TokenStream RawStream() const { return {tokens_.data(), tokens_.data() + tokens_.size()}; }
  TokenStream Stream() const { return RawStream().Trimmed(); }

 private:
  class Tokenizer;

  std::string text_;
  std::forward_list<std::string> unescaped_;  // The values that are no piece of `text_`.
  std::vector<Token> tokens_;
};

// The first and last code point of a kUnicodeRange token.
std::pair<uint32_t, uint32_t> UnicodeRangeOf(const Token& token);

}  // namespace bulkhead::css
