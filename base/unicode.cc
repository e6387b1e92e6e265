#include "base/unicode.h"

#include <unicode/ustring.h>

namespace bulkhead {

std::u16string Utf8ToUtf16(std::string_view text) {
  std::u16string result;
  result.resize_and_overwrite(text.size(), [text](char16_t* units, size_t capacity) {
    int32_t length = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8WithSub(units, capacity, &length, text.data(), text.size(), 0xFFFD, nullptr, &status);
    return U_SUCCESS(status) ? length : 0;
  });
  return result;
}

std::string Utf16ToUtf8(std::u16string_view text) {
  std::string result;
  result.resize_and_overwrite(text.size() * 3, [text](char* bytes, size_t capacity) {
    int32_t length = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strToUTF8WithSub(bytes, capacity, &length, text.data(), text.size(), 0xFFFD, nullptr, &status);
    return U_SUCCESS(status) ? length : 0;
  });
  return result;
}

}  // namespace bulkhead
