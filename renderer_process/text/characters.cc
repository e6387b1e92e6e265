#include "renderer_process/text/characters.h"

#include <unicode/uchar.h>
#include <unicode/ustring.h>
#include <unicode/utf16.h>

namespace bulkhead::text {
namespace {

constexpr char32_t kZeroWidthJoiner = 0x200D;

std::u16string MapCase(decltype(&u_strToUpper) map, std::u16string_view text, const std::string& language) {
  // No character maps to more than three.
  std::u16string mapped(text.size() * 3, u'\0');
  UErrorCode status = U_ZERO_ERROR;
  const int32_t length = map(mapped.data(), static_cast<int32_t>(mapped.size()), text.data(),
                             static_cast<int32_t>(text.size()), language.c_str(), &status);
  if (U_FAILURE(status)) return std::u16string(text);
  mapped.resize(length);
  return mapped;
}

}  // namespace

char32_t NextCodePoint(std::u16string_view text, size_t& at) {
  const char16_t first = text[at++];
  if (!U16_IS_SURROGATE(first)) return first;
  if (!U16_IS_LEAD(first) || at == text.size() || !U16_IS_TRAIL(text[at])) return 0xFFFD;
  const char16_t second = text[at++];
  return U16_GET_SUPPLEMENTARY(first, second);
}

size_t EndOfCluster(std::u16string_view text, size_t at) {
  char32_t previous = NextCodePoint(text, at);
  while (at < text.size()) {
    size_t after = at;
    const char32_t next = NextCodePoint(text, after);
    if (previous != kZeroWidthJoiner && next != kZeroWidthJoiner && !IsCombiningMark(next)) break;
    previous = next;
    at = after;
  }
  return at;
}

bool IsCombiningMark(char32_t character) {
  return character >= 0x300 && (U_GET_GC_MASK(static_cast<UChar32>(character)) & U_GC_M_MASK) != 0;
}

bool IsFirstLetterPunctuation(char32_t character) {
  return (U_GET_GC_MASK(static_cast<UChar32>(character)) & U_GC_P_MASK & ~(U_GC_PD_MASK | U_GC_PC_MASK)) != 0;
}

bool IsDefaultIgnorable(char32_t character) {
  return character >= kSoftHyphen &&
         u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

bool IsEmojiByDefault(char32_t character) {
  return u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_EMOJI_PRESENTATION);
}

std::u16string ToUpperCase(std::u16string_view text, const std::string& language) {
  return MapCase(u_strToUpper, text, language);
}

std::u16string ToLowerCase(std::u16string_view text, const std::string& language) {
  return MapCase(u_strToLower, text, language);
}

std::u16string Capitalize(std::u16string_view text, char16_t previous) {
  std::u16string result(text);
  bool in_word = u_isalnum(previous);
  for (char16_t& unit : result) {
    const bool joins_word = unit == u'\'' || unit == u'’' || unit == u'_' || IsCombiningMark(unit);
    if (joins_word) continue;
    if (!in_word) unit = static_cast<char16_t>(u_totitle(unit));
    in_word = u_isalnum(unit);
  }
  return result;
}

}  // namespace bulkhead::text
