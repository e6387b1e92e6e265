// The Unicode properties and mappings that text layout needs, so that layout itself includes no ICU.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bulkhead::text {

inline constexpr char16_t kNoBreakSpace = 0x00A0;
inline constexpr char16_t kSoftHyphen = 0x00AD;
inline constexpr char16_t kZeroWidthSpace = 0x200B;
inline constexpr char16_t kEmojiSelector = 0xFE0F;
inline constexpr char16_t kObjectReplacement = 0xFFFC;

// Reads the character at `at` and steps past it. Half a surrogate pair reads as U+FFFD.
char32_t NextCodePoint(std::u16string_view text, size_t& at);
// Where the character at `at` ends, with the marks and joined characters that go with it.
size_t EndOfCluster(std::u16string_view text, size_t at);

bool IsCombiningMark(char32_t character);
bool IsDefaultIgnorable(char32_t character);
// Any but dashes and connectors.
bool IsFirstLetterPunctuation(char32_t character);
// Other characters are emoji only before kEmojiSelector. https://unicode.org/reports/tr51/#Presentation_Style
bool IsEmojiByDefault(char32_t character);

// Ideographs, kana, hangul and their full-width punctuation, which are shaped one at a time.
inline bool IsCjk(char16_t unit) {
  return unit >= 0x2E80 && (unit <= 0x9FFF || (unit >= 0xAC00 && unit <= 0xD7A3) ||
                            (unit >= 0xF900 && unit <= 0xFAFF) || (unit >= 0xFF01 && unit <= 0xFF60));
}

// https://drafts.csswg.org/css-text-3/#text-transform-property
std::u16string ToUpperCase(std::u16string_view text, const std::string& language);
std::u16string ToLowerCase(std::u16string_view text, const std::string& language);
// `previous` is the character before the text, which may be in the middle of a word.
std::u16string Capitalize(std::u16string_view text, char16_t previous);

}  // namespace bulkhead::text
