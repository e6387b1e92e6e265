#include "renderer_process/css/syntax/serialize.h"

#include <array>
#include <charconv>
#include <cmath>

#include "base/ascii.h"

namespace bulkhead::css {
namespace {

bool IsControlCharacter(char c) { return static_cast<unsigned char>(c) < ' ' || c == 0x7f; }

void EscapeAsCodePoint(char c, std::string& out) {
  if (c == '\0') {
    out += "\uFFFD";
    return;
  }
  std::array<char, 2> digits;
  out += '\\';
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), c, 16).ptr);
  out += ' ';
}

}  // namespace

// https://drafts.csswg.org/cssom/#serialize-an-identifier
std::string SerializeIdentifier(std::string_view name) {
  if (name == "-") return "\\-";
  std::string out;
  for (size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    if (IsControlCharacter(c) || (IsAsciiDigit(c) && (i == 0 || (i == 1 && name[0] == '-')))) {
      EscapeAsCodePoint(c, out);
      continue;
    }
    if (static_cast<unsigned char>(c) < 0x80 && c != '-' && c != '_' && !IsAsciiDigit(c) && !IsAsciiAlpha(c)) {
      out += '\\';
    }
    out += c;
  }
  return out;
}

// https://drafts.csswg.org/cssom/#serialize-a-string
std::string SerializeString(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    IsControlCharacter(c) ? EscapeAsCodePoint(c, out) : out.push_back(c);
  }
  return out + '"';
}

std::string SerializeUrl(std::string_view url) { return "url(" + SerializeString(url) + ")"; }

std::string SerializeNumber(double number) {
  if (std::abs(number) < 1e6 && number == std::trunc(number)) return std::to_string(static_cast<int>(number));
  std::array<char, 32> text;
  return {text.data(), std::to_chars(text.begin(), text.end(), number, std::chars_format::general, 6).ptr};
}

}  // namespace bulkhead::css
