#include "renderer_process/html/microsyntax.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <limits>
#include <string>

#include "base/ascii.h"
#include "renderer_process/css/values/named_colors.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#rules-for-parsing-integers
std::optional<int32_t> ParseInteger(DomStringView text) {
  text = TrimAsciiWhitespace(text);
  const bool negative = text.StartsWith("-");
  if (negative || text.StartsWith("+")) text = text.Substring(1);
  if (text.empty() || !IsAsciiDigit(text.front())) return std::nullopt;
  int64_t value = 0;
  for (size_t at = 0; at < text.size() && IsAsciiDigit(text[at]); ++at) {
    value = value * 10 + (text[at] - '0');
    if (value > int64_t{std::numeric_limits<int32_t>::max()} + negative) return std::nullopt;
  }
  return static_cast<int32_t>(negative ? -value : value);
}

std::optional<uint32_t> ParseNonNegativeInteger(DomStringView text) {
  const std::optional<int32_t> value = ParseInteger(text);
  return value >= 0 ? std::optional<uint32_t>(value) : std::nullopt;
}

std::optional<uint32_t> ParsePositiveInteger(DomStringView text) {
  const std::optional<uint32_t> value = ParseNonNegativeInteger(text);
  return value == 0 ? std::nullopt : value;
}

// https://html.spec.whatwg.org/#valid-floating-point-number
std::optional<double> ParseFloatingPoint(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || !std::isfinite(value)) return std::nullopt;
  const size_t point = text.find('.');
  const bool lacks_fraction =
      point != std::string_view::npos && (point + 1 == text.size() || !IsAsciiDigit(text[point + 1]));
  return lacks_fraction ? std::nullopt : std::optional(value);
}

// Fifteen digits hide the error of sums such as 0.1 + 0.2.
DomString NumberText(double number) { return DomString::FromLatin1(std::format("{:.15g}", number)); }

// https://html.spec.whatwg.org/#rules-for-parsing-dimension-values
std::optional<Dimension> ParseDimension(DomStringView text) {
  const std::string number = TrimAsciiWhitespace(text).ToUtf8();
  if (number.empty() || !IsAsciiDigit(number.front())) return std::nullopt;
  double value = 0;
  const auto [end, error] =
      std::from_chars(number.data(), number.data() + number.size(), value, std::chars_format::fixed);
  return error == std::errc() ? std::optional(Dimension{value, *end == '%'}) : std::nullopt;
}

std::optional<uint32_t> ParseLegacyColor(DomStringView text) {
  if (text.empty()) return std::nullopt;
  text = TrimAsciiWhitespace(text);
  if (EqualsIgnoringAsciiCase(text, "transparent")) return std::nullopt;
  if (const std::optional<Color> named = css::NamedColor(text.ToUtf8()))
    return named->r << 16 | named->g << 8 | named->b;

  // Anything else is a colour: what is no hexadecimal digit counts as zero.
  const bool has_hash = text.StartsWith("#");
  const DomStringView body = text.Substring(0, 128).Substring(has_hash);
  std::string digits;
  for (const char16_t c : body) digits += IsAsciiHexDigit(c) ? static_cast<char>(c) : '0';
  const bool is_short = has_hash && body.size() == 3 && std::ranges::all_of(body, IsAsciiHexDigit);
  while (digits.empty() || digits.size() % 3 != 0) digits += '0';

  // Of each third, take the first two significant digits among the last eight.
  const size_t length = digits.size() / 3;
  size_t start = length > 8 ? length - 8 : 0;
  while (length - start > 2 && digits[start] == '0' && digits[length + start] == '0' &&
         digits[2 * length + start] == '0') {
    ++start;
  }
  uint32_t color = 0;
  for (size_t channel = 0; channel < 3; ++channel) {
    uint32_t value = 0;
    for (const char c : digits.substr(channel * length + start, std::min<size_t>(2, length)))
      value = value * 16 + HexDigitValue(c);
    color = color << 8 | (is_short ? value * 17 : value);
  }
  return color;
}

DomString StripAndCollapseWhitespace(DomStringView text) {
  DomStringBuilder result;
  for (const DomStringView word : SplitOnAsciiWhitespace(text)) {
    if (!result.empty()) result.Append(' ');
    result.Append(word);
  }
  return result.Build();
}

DomString NormalizeNewlines(DomStringView text, DomStringView newline) {
  DomStringBuilder result;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.Substring(at).StartsWith("\r\n")) ++at;
    text[at] == '\r' || text[at] == '\n' ? result.Append(newline) : result.Append(text[at]);
  }
  return result.Build();
}

bool HasKeyword(DomStringView list, DomStringView keyword) {
  return std::ranges::any_of(SplitOnAsciiWhitespace(list),
                             [&](DomStringView token) { return EqualsIgnoringAsciiCase(token, keyword); });
}

std::optional<ReferrerPolicy> ReferrerPolicyIn(const DomString* attribute) {
  return attribute ? ParseReferrerPolicy(attribute->ToUtf8()) : std::nullopt;
}

}  // namespace bulkhead::html
