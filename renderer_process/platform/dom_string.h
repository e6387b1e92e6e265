#pragma once

#include <cstdint>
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
    if (storage_ && storage_->references != kImmortal && --storage_->references == 0) Free(storage_);
  }

  DomStringView View() const {
    if (!storage_) return {};
    if (storage_->is_latin1) return std::span(reinterpret_cast<const uint8_t*>(storage_ + 1), size());
    return std::span(reinterpret_cast<const char16_t*>(storage_ + 1), size());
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

 private:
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

// Grows a string piece by piece, in one byte a unit until a piece needs two.
class DomStringBuilder {
 public:
  void Append(char16_t unit) {
    if (unit <= 0xFF && wide_.empty()) {
      narrow_ += static_cast<char>(unit);
    } else {
      Widen() += unit;
    }
  }
  void Append(DomStringView text);
  void AppendCodePoint(char32_t code_point);
  void AppendUtf8(std::string_view text);

  // Valid until the next change.
  DomStringView View() const { return wide_.empty() ? DomStringView::Latin1(narrow_) : DomStringView(wide_); }
  size_t size() const { return narrow_.size() + wide_.size(); }
  bool empty() const { return size() == 0; }
  void Reserve(size_t length) { wide_.empty() ? narrow_.reserve(length) : wide_.reserve(length); }
  // Keeps the first `length` units.
  void Truncate(size_t length) { wide_.empty() ? narrow_.resize(length) : wide_.resize(length); }
  // Keeps the memory, for the next string.
  void Clear() {
    narrow_.clear();
    wide_.clear();
  }
  DomString Build() const { return DomString(View()); }

 private:
  std::u16string& Widen();

  // At most one of them has anything in it.
  std::string narrow_;
  std::u16string wide_;
};

}  // namespace bulkhead

template <>
struct std::hash<bulkhead::DomString> {
  size_t operator()(const bulkhead::DomString& text) const { return bulkhead::HashOf(text); }
};
