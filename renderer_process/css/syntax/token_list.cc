#include "renderer_process/css/syntax/token_list.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <charconv>
#include <utility>

namespace bulkhead::css {
namespace {

constexpr std::string_view kReplacementCharacter = "\uFFFD";

bool IsIdentStart(char c) { return IsAsciiAlpha(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80; }
bool IsIdentPart(char c) { return IsIdentStart(c) || IsAsciiDigit(c) || c == '-'; }
bool IsNonPrintable(char c) { return (c >= 0 && c < ' ' && !IsAsciiWhitespace(c)) || c == 0x7f; }

uint32_t ParseHexDigits(std::string_view digits) {
  uint32_t value = 0;
  std::from_chars(digits.begin(), digits.end(), value, 16);
  return value;
}

// https://drafts.csswg.org/css-syntax-3/#input-preprocessing
// It leaves no NUL in the text, so the one after its end can stand for EOF.
std::string Preprocess(std::string text) {
  if (std::ranges::none_of(text, [](char c) { return c == '\r' || c == '\f' || c == '\0'; })) return text;
  std::string clean;
  clean.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\0') {
      clean += kReplacementCharacter;
    } else if (text[i] != '\r' || text[i + 1] != '\n') {
      clean += text[i] == '\r' || text[i] == '\f' ? '\n' : text[i];
    }
  }
  return clean;
}

}  // namespace

class TokenList::Tokenizer {
 public:
  Tokenizer(TokenList& list, UnicodeRanges unicode_ranges)
      : list_(list), tokens_(list.tokens_), at_(list.text_.c_str()), unicode_ranges_(unicode_ranges) {}

  void Run() {
    for (SkipComments(); *at_; SkipComments()) {
      const char* start = at_;
      Token& token = tokens_.emplace_back();
      ConsumeToken(token);
      token.source = {start, at_};
      if (token.OpensBlock()) {
        token.too_deep = open_blocks_.size() >= kMaxNesting;
        open_blocks_.push_back(tokens_.size() - 1);
      } else if (token.type == TokenType::kDelim && !open_blocks_.empty() && *start == ExpectedCloser()) {
        CloseBlock();
      }
    }
    while (!open_blocks_.empty()) {
      tokens_.push_back({.source = {at_, at_}});
      CloseBlock();
    }
  }

 private:
  char ExpectedCloser() const {
    const TokenType opener = tokens_[open_blocks_.back()].type;
    if (opener == TokenType::kCurlyBrackets) return '}';
    return opener == TokenType::kSquareBrackets ? ']' : ')';
  }

  // The last token ends the innermost open block.
  void CloseBlock() {
    tokens_.back().type = TokenType::kBlockEnd;
    tokens_[open_blocks_.back()].extent = static_cast<uint32_t>(tokens_.size() - open_blocks_.back());
    open_blocks_.pop_back();
  }

  std::string_view Rest() const { return {at_, list_.text_.data() + list_.text_.size()}; }

  void SkipComments() {
    while (at_[0] == '/' && at_[1] == '*') {
      const size_t end = Rest().find("*/", 2);
      at_ += end == std::string_view::npos ? Rest().size() : end + 2;
    }
  }

  void SkipSpaces() {
    while (IsAsciiWhitespace(*at_)) ++at_;
  }

  static bool StartsEscape(const char* at) { return at[0] == '\\' && at[1] != '\n'; }
  static bool StartsIdent(const char* at) {
    if (at[0] == '-') return IsIdentStart(at[1]) || at[1] == '-' || StartsEscape(at + 1);
    return IsIdentStart(at[0]) || StartsEscape(at);
  }
  static bool StartsNumber(const char* at) {
    if (*at == '+' || *at == '-') ++at;
    return IsAsciiDigit(at[0]) || (at[0] == '.' && IsAsciiDigit(at[1]));
  }
  bool StartsUnicodeRange() const {
    return unicode_ranges_ == UnicodeRanges::kYes && (at_[0] == 'u' || at_[0] == 'U') && at_[1] == '+' &&
           (at_[2] == '?' || IsAsciiHexDigit(at_[2]));
  }

  // https://drafts.csswg.org/css-syntax-3/#consume-token
  void ConsumeToken(Token& token) {
    const char c = *at_;
    if (IsAsciiWhitespace(c)) {
      token.type = TokenType::kWhitespace;
      SkipSpaces();
    } else if (c == '-' && Rest().starts_with("-->")) {
      token.type = TokenType::kCdc;
      at_ += 3;
    } else if (StartsUnicodeRange()) {
      ConsumeUnicodeRange(token);
    } else if (StartsIdent(at_)) {
      ConsumeIdentLike(token);
    } else if (StartsNumber(at_)) {
      ConsumeNumeric(token);
    } else if (c == '<' && Rest().starts_with("<!--")) {
      token.type = TokenType::kCdo;
      at_ += 4;
    } else {
      ++at_;
      ConsumeAfterPunctuation(c, token);
    }
  }

  void ConsumeAfterPunctuation(char c, Token& token) {
    if (c == '"' || c == '\'') {
      ConsumeString(c, token);
    } else if (c == '#' && (IsIdentPart(*at_) || StartsEscape(at_))) {
      token.type = TokenType::kHash;
      token.is_id = StartsIdent(at_);
      token.value = ConsumeName();
    } else if (c == '@' && StartsIdent(at_)) {
      token.type = TokenType::kAtKeyword;
      token.value = ConsumeName();
    } else if (c == '(') {
      token.type = TokenType::kParentheses;
    } else if (c == '[') {
      token.type = TokenType::kSquareBrackets;
    } else if (c == '{') {
      token.type = TokenType::kCurlyBrackets;
    } else {
      token.type = TokenType::kDelim;
      token.value = {at_ - 1, at_};
    }
  }

  // https://drafts.csswg.org/css-syntax-3/#consume-escaped-code-point, from the backslash.
  void ConsumeEscape(std::string& out) {
    const char* digits = ++at_;
    while (at_ - digits < 6 && IsAsciiHexDigit(*at_)) ++at_;
    if (at_ == digits) {
      *at_ ? out += *at_++ : out += kReplacementCharacter;
      return;
    }
    uint32_t code_point = ParseHexDigits({digits, at_});
    if (IsAsciiWhitespace(*at_)) ++at_;
    if (code_point == 0 || code_point > 0x10ffff || U_IS_SURROGATE(code_point)) code_point = 0xfffd;
    std::array<char, U8_MAX_LENGTH> bytes;
    size_t length = 0;
    U8_APPEND_UNSAFE(bytes, length, code_point);
    out.append(bytes.data(), length);
  }

  // Takes characters while `is_plain` holds or `takes_escape` has dealt with a backslash. Most values have no escape,
  // and are not copied.
  std::string_view ConsumeRun(auto is_plain, auto takes_escape) {
    const char* start = at_;
    while (is_plain(*at_)) ++at_;
    if (*at_ != '\\') return {start, at_};
    std::string& out = list_.unescaped_.emplace_front(start, at_);
    while (*at_ == '\\' && takes_escape(out)) {
      while (is_plain(*at_)) out += *at_++;
    }
    return out;
  }

  std::string_view ConsumeRunWithEscapes(auto is_plain) {
    return ConsumeRun(is_plain, [this](std::string& out) {
      if (!StartsEscape(at_)) return false;
      ConsumeEscape(out);
      return true;
    });
  }

  std::string_view ConsumeName() {
    return ConsumeRunWithEscapes([](char c) { return IsIdentPart(c); });
  }

  // https://drafts.csswg.org/css-syntax-3/#consume-string-token
  void ConsumeString(char quote, Token& token) {
    token.value = ConsumeRun([quote](char c) { return c && c != quote && c != '\n' && c != '\\'; },
                             [this](std::string& out) {
                               if (at_[1] == '\n' || !at_[1]) {
                                 at_ += at_[1] ? 2 : 1;
                               } else {
                                 ConsumeEscape(out);
                               }
                               return true;
                             });
    token.type = *at_ == '\n' ? TokenType::kBadString : TokenType::kString;
    token.unterminated = !*at_;
    if (*at_ == quote) ++at_;
  }

  // https://drafts.csswg.org/css-syntax-3/#consume-ident-like-token
  void ConsumeIdentLike(Token& token) {
    token.value = ConsumeName();
    token.type = *at_ == '(' ? TokenType::kFunction : TokenType::kIdent;
    if (token.type == TokenType::kIdent) return;
    const char* arguments = ++at_;
    if (!token.IsFunction("url")) return;
    SkipSpaces();
    if (*at_ == '"' || *at_ == '\'') {
      at_ = arguments;
    } else {
      ConsumeUrl(token);
    }
  }

  // https://drafts.csswg.org/css-syntax-3/#consume-url-token
  void ConsumeUrl(Token& token) {
    token.value = ConsumeRunWithEscapes([](char c) {
      return c != '(' && c != ')' && c != '"' && c != '\'' && c != '\\' && !IsAsciiWhitespace(c) && !IsNonPrintable(c);
    });
    SkipSpaces();
    token.type = *at_ == ')' || !*at_ ? TokenType::kUrl : TokenType::kBadUrl;
    token.unterminated = !*at_;
    while (*at_ && *at_ != ')') at_ += at_[0] == '\\' && at_[1] ? 2 : 1;
    if (*at_) ++at_;
  }

  // https://drafts.csswg.org/css-syntax-3/#consume-numeric-token
  void ConsumeNumeric(Token& token) {
    const auto skip_digits = [this](int after) {
      if (!IsAsciiDigit(at_[after])) return false;
      for (at_ += after; IsAsciiDigit(*at_);) ++at_;
      return true;
    };
    const bool negative = *at_ == '-';
    if (*at_ == '+' || negative) ++at_;
    const char* start = at_;
    skip_digits(0);
    const bool has_fraction = *at_ == '.' && skip_digits(1);
    const bool has_e = *at_ == 'e' || *at_ == 'E';
    const bool tiny = has_e && at_[1] == '-';
    const bool has_exponent = has_e && skip_digits(tiny || at_[1] == '+' ? 2 : 1);
    token.is_integer = !has_fraction && !has_exponent;
    if (std::from_chars(start, at_, token.number).ec != std::errc()) token.number = tiny ? 0 : FLT_MAX;
    token.number = std::min<double>(token.number, FLT_MAX) * (negative ? -1 : 1);

    if (StartsIdent(at_)) {
      token.type = TokenType::kDimension;
      token.value = ConsumeName();
    } else if (*at_ == '%') {
      token.type = TokenType::kPercentage;
      ++at_;
    } else {
      token.type = TokenType::kNumber;
    }
  }

  // https://drafts.csswg.org/css-syntax-3/#consume-unicode-range-token
  void ConsumeUnicodeRange(Token& token) {
    const char* start = at_ += 2;
    while (at_ - start < 6 && IsAsciiHexDigit(*at_)) ++at_;
    while (at_ - start < 6 && *at_ == '?') ++at_;
    if (at_[-1] != '?' && at_[0] == '-' && IsAsciiHexDigit(at_[1])) {
      for (const char* last = ++at_; at_ - last < 6 && IsAsciiHexDigit(*at_);) ++at_;
    }
    token.type = TokenType::kUnicodeRange;
    token.value = {start, at_};
  }

  TokenList& list_;
  std::vector<Token>& tokens_;
  const char* at_;
  UnicodeRanges unicode_ranges_;
  std::vector<size_t> open_blocks_;
};

TokenList::TokenList(std::string text, UnicodeRanges unicode_ranges) : text_(Preprocess(std::move(text))) {
  constexpr size_t kTypicalTokenLength = 3;
  tokens_.reserve(text_.size() / kTypicalTokenLength + 1);
  Tokenizer(*this, unicode_ranges).Run();
}

std::pair<uint32_t, uint32_t> UnicodeRangeOf(const Token& token) {
  const uint32_t first = ParseHexDigits(token.value);
  if (const size_t dash = token.value.find('-'); dash != std::string_view::npos) {
    return {first, ParseHexDigits(token.value.substr(dash + 1))};
  }
  const auto wild_bits = 4 * std::ranges::count(token.value, '?');
  return {first << wild_bits, ((first + 1) << wild_bits) - 1};
}

}  // namespace bulkhead::css
