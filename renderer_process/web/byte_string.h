#pragma once

#include <algorithm>
#include <string>

#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::web {

// One byte for each code unit, as HTTP wants. https://webidl.spec.whatwg.org/#js-ByteString
inline DomResult<std::string> ToByteString(DomStringView text) {
  if (text.IsLatin1()) return std::string(text.Latin1Bytes());
  if (std::ranges::any_of(text.Utf16Units(), [](char16_t unit) { return unit > 0xFF; })) {
    return Fail(DomError::kTypeError, "String contains non ISO-8859-1 code point.");
  }
  return std::string(text.begin(), text.end());
}

}  // namespace bulkhead::web
