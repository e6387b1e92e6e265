#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "renderer_process/platform/dom_string_view.h"

namespace bulkhead {

// An immutable string of UTF-16 code units, one pointer wide, whose copies share storage. It stays on one thread.
// It is stored as Latin-1 whenever it can be.
class DomString {
 public:
  // V8's own limit. A longer string ends the renderer, as running out of memory does.
  static constexpr size_t kMaxLength = (size_t{1} << 29) - 24;

  constexpr DomString() = default;
  explicit DomString(DomStringView text);
  template <size_t N>
  DomString(const char (&literal)[N]) : DomString(DomStringView(literal)) {}
  static DomString FromUtf8(std::string_view text);
  static DomString FromLatin1(std::string_view bytes) { return DomString(DomStringView::Latin1(bytes)); }
  // A string whose units the caller writes, before anything reads it.
  static DomString Uninitialized(size_t length, uint8_t*& units);
  static DomString Uninitialized(size_t length, char16_t*& units);

  DomString(const DomString& other) : storage_(other.storage_) {
    if (storage_ && storage_->references != kImmortal) ++storage_->references;
  }
  DomString(DomString&& other) noexcept : storage_(std::exchange(other.storage_, nullptr)) {}
  DomString& operator=(DomString other) noexcept {
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~DomString() {
    if (!storage_ || storage_->references == kImmortal) return;
    if (--storage_->references == 0) Free(storage_);
  }

  [[gnu::always_inline]] DomStringView View() const {
    return storage_ ? DomStringView(storage_ + 1, storage_->length, storage_->is_latin1) : DomStringView();
  }
  operator DomStringView() const { return View(); }

  size_t size() const { return storage_ ? storage_->length : 0; }
  bool empty() const { return !storage_; }
  char16_t operator[](size_t index) const { return View()[index]; }
  DomStringView::Iterator begin() const { return View().begin(); }
  DomStringView::Iterator end() const { return View().end(); }
  std::string ToUtf8() const { return View().ToUtf8(); }
  std::u16string ToUtf16() const { return View().ToUtf16(); }

  // The same for all copies of this string, while one of them lives: a key for caches.
  const void* Identity() const { return storage_; }

  // Makes this the string with `text` after it. If no copy shares the storage it grows in place, so that a run of
  // appends takes linear time. `text` must not view this string.
  void Append(DomStringView text);

 private:
  friend class DomStringBuilder;
  friend class KnownNames;
  static constexpr uint32_t kImmortal = 0;  // Never counted, so that threads can share it.

  // The units follow it.
  struct Storage {
    uint32_t references;
    uint32_t length : 31;
    uint32_t is_latin1 : 1;
  };

  static void Free(Storage* storage);
  template <typename Unit>
  static DomString Allocate(size_t length, Unit*& units);

  Storage* storage_ = nullptr;
};

DomString Concatenate(DomStringView a, DomStringView b);
DomString ToAsciiLower(DomStringView text);
DomString ToAsciiUpper(DomStringView text);

// Grows a string piece by piece, in one byte a unit until a piece needs two. Its buffer has the form of a string's
// storage, so that Take() need not copy it.
class DomStringBuilder {
 public:
  DomStringBuilder() = default;
  DomStringBuilder(const DomStringBuilder&) = delete;
  DomStringBuilder& operator=(const DomStringBuilder&) = delete;
  ~DomStringBuilder() { std::free(storage_); }

  void Append(char16_t unit) {
    if (unit > 0xFF || !is_latin1_ || size_ == capacity_) return AppendSlowly(std::u16string_view(&unit, 1));
    Bytes()[size_++] = unit;
  }
  void Append(DomStringView text) {
    if (!text.IsLatin1() || !is_latin1_ || size_ + text.size() >= capacity_) return AppendSlowly(text);
    std::memcpy(Bytes() + size_, text.data_, text.size());
    size_ += text.size();
  }
  void AppendCodePoint(char32_t code_point);
  void AppendUtf8(std::string_view text);

  // Valid until the next change.
  DomStringView View() const { return storage_ ? DomStringView(Bytes(), size_, is_latin1_) : DomStringView(); }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  // Keeps the first `length` units.
  void Truncate(size_t length) { size_ = std::min(size_, length); }
  // Keeps the memory, for the next string.
  void Clear() { size_ = 0; }
  DomString Build() const { return DomString(View()); }
  // The same, and leaves the builder empty.
  DomString Take();

 private:
  uint8_t* Bytes() const { return reinterpret_cast<uint8_t*>(storage_ + 1); }
  void AppendSlowly(DomStringView text);
  void Reallocate(size_t capacity);

  DomString::Storage* storage_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
  bool is_latin1_ = true;
};

}  // namespace bulkhead

template <>
struct std::hash<bulkhead::DomString> {
  size_t operator()(const bulkhead::DomString& text) const { return bulkhead::HashOf(text); }
};
