#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

struct UBreakIterator;

namespace bulkhead::text {

// The values of `word-break` that move break opportunities.
enum class WordBreaking : uint8_t { kNormal, kBreakAll, kKeepAll };

// Finds where the lines of a paragraph may end. https://www.unicode.org/reports/tr14/
// Between ASCII characters it follows the simpler rules that browsers share, which keep paths and numbers whole, so
// most paragraphs never reach ICU. Only one may be in use on a thread at a time.
class LineBreakFinder {
 public:
  LineBreakFinder(std::u16string_view paragraph, const std::string& language)
      : paragraph_(paragraph), language_(language) {}

  // Whether a line may start at `offset`, which is inside the paragraph and not 0. Offsets must not decrease.
  bool CanBreakAt(size_t offset, WordBreaking breaking = WordBreaking::kNormal) {
    const auto is_letter = [](char16_t unit) { return unit >= u'a' && unit <= u'z'; };
    if (is_letter(paragraph_[offset]) && is_letter(paragraph_[offset - 1])) return breaking == WordBreaking::kBreakAll;
    return CanBreakBetween(offset, breaking);
  }

 private:
  bool CanBreakBetween(size_t offset, WordBreaking breaking);
  bool IsUnicodeBreak(size_t offset);

  std::u16string_view paragraph_;
  const std::string& language_;
  UBreakIterator* iterator_ = nullptr;
  size_t next_unicode_break_ = 0;
};

}  // namespace bulkhead::text
