#include "renderer_process/platform/dom_string.h"

#include <bit>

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
  void* memory = std::malloc(sizeof(Storage) + length * sizeof(Unit));
  CHECK(memory);
  result.storage_ =
      new (memory) Storage{.references = 1, .length = static_cast<uint32_t>(length), .is_latin1 = sizeof(Unit) == 1};
  units = reinterpret_cast<Unit*>(result.storage_ + 1);
  return result;
}

DomString DomString::Uninitialized(size_t length, uint8_t*& units) { return Allocate(length, units); }
DomString DomString::Uninitialized(size_t length, char16_t*& units) { return Allocate(length, units); }
void DomString::Free(Storage* storage) { std::free(storage); }

DomString::DomString(DomStringView text)
    : DomString(WriteString(text.size(), FitsLatin1(text), [text](auto* out) { CopyUnits(text, out); })) {}

DomString DomString::FromUtf8(std::string_view text) {
  return IsAscii(text) ? FromLatin1(text) : DomString(Utf8ToUtf16(text));
}

void DomString::Append(DomStringView text) {
  if (!storage_ || storage_->references != 1 || (storage_->is_latin1 && !FitsLatin1(text))) {
    *this = Concatenate(*this, text);
    return;
  }
  const size_t old_size = size();
  const size_t new_size = old_size + text.size();
  CHECK(new_size <= kMaxLength);
  // Asking for the same rounded size again costs nothing.
  const size_t bytes = sizeof(Storage) + new_size * (storage_->is_latin1 ? 1 : 2);
  const size_t step = std::bit_floor(bytes) / 4;
  void* memory = std::realloc(storage_, (bytes + step - 1) / step * step);
  CHECK(memory);
  storage_ = static_cast<Storage*>(memory);
  storage_->length = new_size;
  if (storage_->is_latin1) {
    CopyUnits(text, reinterpret_cast<uint8_t*>(storage_ + 1) + old_size);
  } else {
    CopyUnits(text, reinterpret_cast<char16_t*>(storage_ + 1) + old_size);
  }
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

void DomStringBuilder::AppendSlowly(DomStringView text) {
  constexpr size_t kFirstCapacity = 56;
  if (text.empty()) return;
  const size_t size = size_ + text.size();
  CHECK(size <= DomString::kMaxLength);
  if (size > capacity_) Reallocate(std::max({size, 2 * capacity_, kFirstCapacity}));
  if (is_latin1_ && !FitsLatin1(text)) {
    const DomString narrow = Build();
    is_latin1_ = false;
    Reallocate(capacity_);
    CopyUnits(narrow, reinterpret_cast<char16_t*>(Bytes()));
  }
  if (is_latin1_) {
    CopyUnits(text, Bytes() + size_);
  } else {
    CopyUnits(text, reinterpret_cast<char16_t*>(Bytes()) + size_);
  }
  size_ = size;
}

void DomStringBuilder::AppendCodePoint(char32_t code_point) {
  if (code_point <= 0xFFFF) return Append(static_cast<char16_t>(code_point));
  Append(static_cast<char16_t>(0xD7C0 + (code_point >> 10)));
  Append(static_cast<char16_t>(0xDC00 | (code_point & 0x3FF)));
}

void DomStringBuilder::AppendUtf8(std::string_view text) {
  IsAscii(text) ? Append(DomStringView::Latin1(text)) : Append(Utf8ToUtf16(text));
}

DomString DomStringBuilder::Take() {
  DomString result;
  // Truncate() and Clear() can leave a wide buffer with nothing wide in it.
  if (empty() || (!is_latin1_ && FitsLatin1(View()))) {
    result = Build();
  } else {
    Reallocate(size_);
    result.storage_ = new (std::exchange(storage_, nullptr))
        DomString::Storage{.references = 1, .length = static_cast<uint32_t>(size_), .is_latin1 = is_latin1_};
    capacity_ = 0;
    is_latin1_ = true;
  }
  size_ = 0;
  return result;
}

// realloc() resizes a large buffer by remapping its pages, without a copy.
void DomStringBuilder::Reallocate(size_t capacity) {
  void* memory = std::realloc(storage_, sizeof(DomString::Storage) + capacity * (is_latin1_ ? 1 : 2));
  CHECK(memory);
  storage_ = static_cast<DomString::Storage*>(memory);
  capacity_ = capacity;
}

}  // namespace bulkhead
