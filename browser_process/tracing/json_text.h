#pragma once

#include <algorithm>
#include <boost/json/string.hpp>
#include <string_view>

#include "base/unicode.h"

namespace bulkhead::browser {

// JSON must be valid UTF-8, which a renderer's text, or one that has been cut short, need not be.
inline boost::json::string JsonText(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) return {text};
  return {Utf16ToUtf8(Utf8ToUtf16(text))};
}

}  // namespace bulkhead::browser
