#include "base/url/percent_encoding.h"

#include "base/ascii.h"

namespace bulkhead {

void AppendPercentEncoded(std::string& out, std::string_view bytes, const PercentEncodeSet& set) {
  static constexpr std::string_view kDigits = "0123456789ABCDEF";
  size_t copied = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<unsigned char>(bytes[i]);
    if (!set.Contains(byte)) continue;
    out.append(bytes, copied, i - copied).append({'%', kDigits[byte >> 4], kDigits[byte & 15]});
    copied = i + 1;
  }
  out.append(bytes, copied);
}

std::string PercentEncode(std::string_view bytes, const PercentEncodeSet& set) {
  std::string text;
  AppendPercentEncoded(text, bytes, set);
  return text;
}

std::string PercentDecode(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '%' && i + 2 < text.size() && IsAsciiHexDigit(text[i + 1]) && IsAsciiHexDigit(text[i + 2])) {
      bytes += static_cast<char>(HexDigitValue(text[i + 1]) * 16 + HexDigitValue(text[i + 2]));
      i += 2;
    } else {
      bytes += text[i];
    }
  }
  return bytes;
}

}  // namespace bulkhead
