#pragma once

#include <string>
#include <string_view>

namespace bulkhead {

// Both turn what is not valid, a lone surrogate included, into U+FFFD.
std::u16string Utf8ToUtf16(std::string_view text);
std::string Utf16ToUtf8(std::u16string_view text);

}  // namespace bulkhead
