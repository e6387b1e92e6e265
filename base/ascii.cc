#include "base/ascii.h"

#include <algorithm>

namespace bulkhead {

bool IsAscii(std::string_view text) {
  // No early exit, so that the compiler can use vectors.
  unsigned char all_bits = 0;
  for (const char c : text) all_bits |= static_cast<unsigned char>(c);
  return all_bits < 0x80;
}

std::string ToAsciiLower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = ToAsciiLower(c);
  return result;
}

std::string ToAsciiUpper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = ToAsciiUpper(c);
  return result;
}

std::string_view Trim(std::string_view text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
    pieces.push_back(text.substr(0, end));
  }
  pieces.push_back(text);
  return pieces;
}

std::string_view TakeUntil(std::string_view& text, std::string_view delimiters) {
  const std::string_view taken = text.substr(0, text.find_first_of(delimiters));
  text.remove_prefix(taken.size());
  return taken;
}

}  // namespace bulkhead
