#include "base/base64.h"

#include <boost/beast/core/detail/base64.hpp>

#include "base/ascii.h"

namespace bulkhead {

namespace base64 = boost::beast::detail::base64;

std::string Base64Encode(std::string_view bytes) {
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

std::optional<std::string> ForgivingBase64Decode(std::string_view text) {
  // 1-3. Drop whitespace, and padding where it is right.
  std::string digits(text);
  std::erase_if(digits, IsAsciiWhitespace);
  if (digits.size() % 4 == 0 && digits.ends_with('=')) digits.resize(digits.size() - (digits.ends_with("==") ? 2 : 1));
  if (digits.size() % 4 == 1) return std::nullopt;
  // 4-10. The decoder stops at the first character that is no digit.
  std::string bytes(base64::decoded_size(digits.size()) + 2, '\0');
  const auto [written, read] = base64::decode(bytes.data(), digits.data(), digits.size());
  if (read != digits.size()) return std::nullopt;
  bytes.resize(written);
  return bytes;
}

}  // namespace bulkhead
