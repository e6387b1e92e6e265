#include "renderer_process/text/line_break_finder.h"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <array>
#include <memory>

#include "base/ascii.h"
#include "renderer_process/text/characters.h"

namespace bulkhead::text {
namespace {

// Opening an iterator loads its rules, so each thread keeps one for each set. Only Chinese and Japanese have their own.
UBreakIterator* SharedLineIterator(std::string_view language) {
  using Owner = std::unique_ptr<UBreakIterator, decltype([](UBreakIterator* iterator) { ubrk_close(iterator); })>;
  static constexpr std::array kLocales = {"en@lb=normal", "ja@lb=normal", "zh@lb=normal"};
  thread_local std::array<Owner, kLocales.size()> iterators;
  const size_t index = language.starts_with("ja") ? 1 : language.starts_with("zh") ? 2 : 0;
  if (!iterators[index]) {
    UErrorCode status = U_ZERO_ERROR;
    iterators[index].reset(ubrk_open(UBRK_LINE, kLocales[index], nullptr, 0, &status));
  }
  return iterators[index].get();
}

bool IsBreakableSpace(char16_t unit) { return unit == u' ' || unit == u'\t' || unit == u'\n'; }

bool CanBreakBetweenAscii(char16_t second_last, char16_t last, char16_t next) {
  const auto is_one_of = [](char16_t unit, std::u16string_view set) { return set.contains(unit); };
  if (last == u'-') {
    // A hyphen before a digit is a minus sign, unless it joins two parts of a name or a date.
    return IsAsciiDigit(next) ? IsAsciiAlphanumeric(second_last) : !is_one_of(next, u"!$),./:;?]}");
  }
  if (last == u'?') return !is_one_of(next, u"!\"'),./:;?]}");
  return !IsAsciiAlphanumeric(last) && is_one_of(next, u"(<[{") && !is_one_of(last, u"$'(/<@[^_`{");
}

}  // namespace

bool LineBreakFinder::CanBreakBetween(size_t offset, WordBreaking breaking) {
  const char16_t last = paragraph_[offset - 1];
  const char16_t next = paragraph_[offset];
  if (IsBreakableSpace(next)) return false;
  if (IsBreakableSpace(last) || last == kObjectReplacement || next == kObjectReplacement) return true;
  if (last == kNoBreakSpace || U16_IS_TRAIL(next)) return false;
  if (next == kNoBreakSpace) return last == u'-';

  if (breaking == WordBreaking::kKeepAll && u_isalnum(last) && u_isalnum(next)) return false;
  if (breaking == WordBreaking::kBreakAll && !IsCombiningMark(next)) {
    const bool opens = u_charType(last) == U_START_PUNCTUATION || last == u'"' || last == u'\'';
    const bool starts_word = u_isalnum(next) || std::u16string_view(u"#&*<=>@^_`~").contains(next);
    if (!opens && starts_word) return true;
  }
  if (last < 0x80 && next < 0x80) return CanBreakBetweenAscii(offset > 1 ? paragraph_[offset - 2] : u' ', last, next);
  return IsUnicodeBreak(offset);
}

bool LineBreakFinder::IsUnicodeBreak(size_t offset) {
  if (!iterator_) {
    iterator_ = SharedLineIterator(language_);
    if (!iterator_) return false;
    UErrorCode status = U_ZERO_ERROR;
    ubrk_setText(iterator_, paragraph_.data(), static_cast<int32_t>(paragraph_.size()), &status);
  }
  if (next_unicode_break_ < offset) next_unicode_break_ = ubrk_following(iterator_, static_cast<int32_t>(offset - 1));
  return next_unicode_break_ == offset;
}

}  // namespace bulkhead::text
