#include "renderer_process/platform/dom_string.h"

#include "base/ascii.h"
#include "base/check.h"
#include "base/unicode.h"

namespace bulkhead {
namespace {

bool FitsLatin1(DomStringView text) {
  if (text.IsLatin1()) return true;
  char16_t all_bits = 0;
  for (const char16_t unit : text.Utf16Units()) all_bits |= unit;
  return all_bits <= 0xFF;
}

template <typename Unit>
Unit* CopyUnits(DomStringView text, Unit* out) {
  return text.Visit([out](auto units) { return std::copy(units.begin(), units.end(), out); });
}

// Calls `write` with the units of a new string, which are Latin-1 or not as `is_latin1` says.
template <typename Write>
DomString WriteString(size_t length, bool is_latin1, Write write) {
  const auto make = [&](auto* units) {
    DomString result = DomString::Uninitialized(length, units);
    if (length > 0) write(units);
    return result;
  };
  return is_latin1 ? make(static_cast<uint8_t*>(nullptr)) : make(static_cast<char16_t*>(nullptr));
}

template <typename Map>
DomString MapUnits(DomStringView text, Map map) {
  return WriteString(text.size(), FitsLatin1(text), [&](auto* out) {
    text.Visit([&](auto units) { std::transform(units.begin(), units.end(), out, map); });
  });
}

}  // namespace

template <typename Unit>
DomString DomString::Allocate(size_t length, Unit*& units) {
  DomString result;
  units = nullptr;
  if (length == 0) return result;
  CHECK(length <= kMaxLength);
  result.storage_ = new (operator new(sizeof(Storage) + length * sizeof(Unit)))
      Storage{.references = 1, .length = static_cast<uint32_t>(length), .is_latin1 = sizeof(Unit) == 1};
  units = reinterpret_cast<Unit*>(result.storage_ + 1);
  return result;
}

DomString DomString::Uninitialized(size_t length, uint8_t*& units) { return Allocate(length, units); }
DomString DomString::Uninitialized(size_t length, char16_t*& units) { return Allocate(length, units); }
void DomString::Free(Storage* storage) { operator delete(storage); }

DomString::DomString(DomStringView text)
    : DomString(WriteString(text.size(), FitsLatin1(text), [text](auto* out) { CopyUnits(text, out); })) {}

DomString DomString::FromUtf8(std::string_view text) {
  return IsAscii(text) ? FromLatin1(text) : DomString(Utf8ToUtf16(text));
}

DomString Concatenate(DomStringView a, DomStringView b) {
  return WriteString(a.size() + b.size(), FitsLatin1(a) && FitsLatin1(b),
                     [a, b](auto* out) { CopyUnits(b, CopyUnits(a, out)); });
}

DomString ToAsciiLower(DomStringView text) {
  return MapUnits(text, [](auto unit) { return ToAsciiLower(unit); });
}

DomString ToAsciiUpper(DomStringView text) {
  return MapUnits(text, [](auto unit) { return ToAsciiUpper(unit); });
}

void DomStringBuilder::Append(DomStringView text) {
  const auto append_to = [text](auto& string) {
    const size_t start = string.size();
    string.resize_and_overwrite(start + text.size(), [&](auto* units, size_t) {
      CopyUnits(text, units + start);
      return start + text.size();
    });
  };
  if (wide_.empty() && FitsLatin1(text)) {
    append_to(narrow_);
  } else {
    append_to(Widen());
  }
}

void DomStringBuilder::AppendCodePoint(char32_t code_point) {
  if (code_point <= 0xFFFF) return Append(static_cast<char16_t>(code_point));
  Append(static_cast<char16_t>(0xD7C0 + (code_point >> 10)));
  Append(static_cast<char16_t>(0xDC00 | (code_point & 0x3FF)));
}

void DomStringBuilder::AppendUtf8(std::string_view text) {
  IsAscii(text) ? Append(DomStringView::Latin1(text)) : Append(Utf8ToUtf16(text));
}

std::u16string& DomStringBuilder::Widen() {
  if (!narrow_.empty()) {
    wide_.resize(narrow_.size());
    CopyUnits(DomStringView::Latin1(narrow_), wide_.data());
    narrow_.clear();
  }
  return wide_;
}

}  // namespace bulkhead
