#include "renderer_process/layout/tree/counter_text.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/ascii.h"

namespace bulkhead::layout {
namespace {

std::u16string DecimalText(int value) {
  const std::string digits = std::to_string(value);
  return {digits.begin(), digits.end()};
}

std::u16string AlphabeticText(int value, std::u16string_view letters) {
  if (value < 1) return DecimalText(value);
  std::u16string text;
  for (size_t rest = value; rest > 0; rest = (rest - 1) / letters.size()) {
    text.insert(text.begin(), letters[(rest - 1) % letters.size()]);
  }
  return text;
}

std::u16string RomanText(int value) {
  if (value < 1 || value > 3999) return DecimalText(value);
  static constexpr std::pair<int, std::u16string_view> kNumerals[] = {
      {1000, u"m"}, {900, u"cm"}, {500, u"d"}, {400, u"cd"}, {100, u"c"}, {90, u"xc"}, {50, u"l"},
      {40, u"xl"},  {10, u"x"},   {9, u"ix"},  {5, u"v"},    {4, u"iv"},  {1, u"i"}};
  std::u16string text;
  for (const auto& [worth, numeral] : kNumerals) {
    for (; value >= worth; value -= worth) text += numeral;
  }
  return text;
}

// A letter for each digit but 0: nine for the ones, then nine for the tens, and so on.
std::u16string LetterNumeralText(int value, std::u16string_view letters) {
  std::u16string text;
  for (size_t place = 0, rest = std::max(value, 0); rest > 0; place += 9, rest /= 10) {
    if (place + rest % 10 > letters.size()) return DecimalText(value);
    if (rest % 10 > 0) text.insert(text.begin(), letters[place + rest % 10 - 1]);
  }
  return text.empty() ? DecimalText(value) : text;
}

std::u16string InCapitals(std::u16string text) {
  for (char16_t& letter : text) letter = ToAsciiUpper(letter);
  return text;
}

}  // namespace

std::u16string CounterText(int value, css::CounterStyle style) {
  using enum css::CounterStyle;
  constexpr std::u16string_view kLatin = u"abcdefghijklmnopqrstuvwxyz";
  switch (style) {
    case kNone:
    case kString: return u"";
    case kDisc: return u"•";
    case kCircle: return u"◦";
    case kSquare: return u"■";
    case kDisclosureOpen: return u"▾";
    case kDisclosureClosed: return u"▸";
    case kDecimalLeadingZero: return (value >= 0 && value < 10 ? u"0" : u"") + DecimalText(value);
    case kLowerRoman: return RomanText(value);
    case kUpperRoman: return InCapitals(RomanText(value));
    case kLowerAlpha:
    case kLowerLatin: return AlphabeticText(value, kLatin);
    case kUpperAlpha:
    case kUpperLatin: return InCapitals(AlphabeticText(value, kLatin));
    case kLowerGreek: return AlphabeticText(value, u"αβγδεζηθικλμνξοπρστυφχψω");
    case kArmenian: return LetterNumeralText(value, u"ԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔ");
    case kGeorgian: return LetterNumeralText(value, u"აბგდევზჱთიკლმნჲოპჟრსტჳფქღყშჩცძწჭხჴჯჰჵ");
    case kDecimal: break;
  }
  return DecimalText(value);
}

}  // namespace bulkhead::layout
