#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// The Infra standard's code point classes. Unlike <cctype>, they take any code unit and ignore the locale.
// https://infra.spec.whatwg.org/#code-points
namespace bulkhead {

constexpr bool IsAscii(char32_t c) { return c < 0x80; }
constexpr bool IsAsciiWhitespace(char32_t c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f'; }
constexpr bool IsAsciiDigit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool IsAsciiUpper(char32_t c) { return c >= 'A' && c <= 'Z'; }
constexpr bool IsAsciiLower(char32_t c) { return c >= 'a' && c <= 'z'; }
constexpr bool IsAsciiAlpha(char32_t c) { return IsAsciiLower(c | 0x20); }
constexpr bool IsAsciiAlphanumeric(char32_t c) { return IsAsciiAlpha(c) || IsAsciiDigit(c); }
constexpr bool IsAsciiHexDigit(char32_t c) { return IsAsciiDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }
constexpr int HexDigitValue(char32_t c) { return static_cast<int>(IsAsciiDigit(c) ? c - '0' : (c | 0x20) - 'a' + 10); }

template <typename Char>
  requires std::is_integral_v<Char>
constexpr Char ToAsciiLower(Char c) {
  return IsAsciiUpper(c) ? static_cast<Char>(c | 0x20) : c;
}
template <typename Char>
  requires std::is_integral_v<Char>
constexpr Char ToAsciiUpper(Char c) {
  return IsAsciiLower(c) ? static_cast<Char>(c & ~0x20) : c;
}

bool IsAscii(std::string_view text);
std::string ToAsciiLower(std::string_view text);
std::string ToAsciiUpper(std::string_view text);

constexpr bool EqualsIgnoringAsciiCase(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (ToAsciiLower(a[i]) != ToAsciiLower(b[i])) return false;
  }
  return true;
}
constexpr bool StartsWithIgnoringAsciiCase(std::string_view text, std::string_view prefix) {
  return EqualsIgnoringAsciiCase(text.substr(0, prefix.size()), prefix);
}

// Removes any of `characters` from both ends.
std::string_view Trim(std::string_view text, std::string_view characters);
inline std::string_view TrimAsciiWhitespace(std::string_view text) { return Trim(text, " \t\n\f\r"); }

// Empty pieces are kept. https://infra.spec.whatwg.org/#strictly-split
std::vector<std::string_view> Split(std::string_view text, char separator);

// Takes from `text` everything before the first of `delimiters`, which stays.
std::string_view TakeUntil(std::string_view& text, std::string_view delimiters);

}  // namespace bulkhead
