#pragma once

#include <cstdint>
#include <string_view>

#include "base/ascii.h"

namespace bulkhead::css {

// https://drafts.csswg.org/css-syntax-3/#tokenization
enum class TokenType : uint8_t {
  kIdent,
  kAtKeyword,
  kHash,
  kString,
  kBadString,
  kUrl,
  kBadUrl,
  kDelim,  // Also a colon, semicolon or comma, and a closing bracket that closes nothing.
  kNumber,
  kPercentage,
  kDimension,
  kUnicodeRange,
  kWhitespace,
  kCdo,
  kCdc,
  // These four open a block, and each has its kBlockEnd, even where the text ran out first.
  kFunction,
  kParentheses,
  kSquareBrackets,
  kCurlyBrackets,
  kBlockEnd,
  kEnd,
};

// A token points into the TokenList that holds it.
struct Token {
  bool OpensBlock() const { return type >= TokenType::kFunction && type <= TokenType::kCurlyBrackets; }
  bool IsDelim(char delim) const { return type == TokenType::kDelim && value[0] == delim; }
  // Keywords and function names are given in lower case, and match in any.
  bool IsIdent(std::string_view keyword) const {
    return type == TokenType::kIdent && EqualsIgnoringAsciiCase(value, keyword);
  }
  bool IsFunction(std::string_view name) const {
    return type == TokenType::kFunction && EqualsIgnoringAsciiCase(value, name);
  }

  TokenType type = TokenType::kEnd;
  bool is_integer : 1 = false;
  bool is_id : 1 = false;         // A hash that is a valid identifier.
  bool unterminated : 1 = false;  // A string or URL that the end of the text cut short.
  bool too_deep : 1 = false;      // A block nested past kMaxNesting.
  uint32_t extent = 1;            // How many tokens its component value takes: more than one for a block.
  double number = 0;
  std::string_view value = {};   // A name, a string's or URL's contents, or a unit, with escapes undone.
  std::string_view source = {};  // As it was written.
};

}  // namespace bulkhead::css
