#include "renderer_process/platform/dom_string_view.h"

#include "base/ascii.h"
#include "base/unicode.h"

namespace bulkhead {
namespace {

template <typename Function>
auto VisitBoth(DomStringView a, DomStringView b, Function function) {
  return a.Visit([&](auto a_units) { return b.Visit([&](auto b_units) { return function(a_units, b_units); }); });
}

}  // namespace

size_t DomStringView::Find(char16_t unit, size_t from) const {
  if (!is_latin1_) return std::u16string_view(Utf16Units()).find(unit, from);
  return unit > 0xFF ? npos : Latin1Bytes().find(static_cast<char>(unit), from);
}

size_t DomStringView::Find(DomStringView text, size_t from) const {
  if (is_latin1_ && text.is_latin1_) return Latin1Bytes().find(text.Latin1Bytes(), from);
  if (from > size_) return npos;
  return VisitBoth(*this, text, [from](auto units, auto wanted) {
    const auto found = std::search(units.begin() + from, units.end(), wanted.begin(), wanted.end());
    return found == units.end() && !wanted.empty() ? npos : static_cast<size_t>(found - units.begin());
  });
}

bool DomStringView::HasSameUnits(DomStringView other) const {
  return VisitBoth(*this, other, [](auto a, auto b) { return std::equal(a.begin(), a.end(), b.begin()); });
}

std::string DomStringView::ToUtf8() const {
  if (!is_latin1_) return Utf16ToUtf8(std::u16string_view(Utf16Units()));
  return IsAscii(Latin1Bytes()) ? std::string(Latin1Bytes()) : Utf16ToUtf8(ToUtf16());
}

std::u16string DomStringView::ToUtf16() const {
  return Visit([](auto units) { return std::u16string(units.begin(), units.end()); });
}

bool CodeUnitLess(DomStringView a, DomStringView b) { return VisitBoth(a, b, std::ranges::lexicographical_compare); }

bool EqualsIgnoringAsciiCase(DomStringView a, DomStringView b) {
  return VisitBoth(a, b, [](auto a_units, auto b_units) {
    return std::ranges::equal(a_units, b_units, [](auto x, auto y) { return ToAsciiLower(x) == ToAsciiLower(y); });
  });
}

DomStringView TrimAsciiWhitespace(DomStringView text) {
  size_t start = 0;
  size_t end = text.size();
  while (start < end && IsAsciiWhitespace(text[start])) ++start;
  while (start < end && IsAsciiWhitespace(text[end - 1])) --end;
  return text.Substring(start, end - start);
}

std::vector<DomStringView> SplitOnAsciiWhitespace(DomStringView text) {
  std::vector<DomStringView> words;
  for (size_t start = 0, i = 0; i <= text.size(); ++i) {
    if (i < text.size() && !IsAsciiWhitespace(text[i])) continue;
    if (i > start) words.push_back(text.Substring(start, i - start));
    start = i + 1;
  }
  return words;
}

}  // namespace bulkhead
