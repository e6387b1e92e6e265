#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bulkhead {

// UTF-16 code units that someone else owns. They are stored one byte each (Latin-1) or two, as in V8.
class DomStringView {
 public:
  static constexpr size_t npos = std::string_view::npos;

  class Iterator {
   public:
    using iterator_category = std::bidirectional_iterator_tag;
    using value_type = char16_t;
    using difference_type = ptrdiff_t;
    using reference = char16_t;

    Iterator() : Iterator(nullptr, 1) {}
    Iterator(const void* unit, int width) : unit_(static_cast<const uint8_t*>(unit)), width_(width) {}

    char16_t operator*() const { return width_ == 1 ? *unit_ : *reinterpret_cast<const char16_t*>(unit_); }
    Iterator& operator++() { return *this = {unit_ + width_, width_}; }
    Iterator& operator--() { return *this = {unit_ - width_, width_}; }
    Iterator operator++(int) { return std::exchange(*this, {unit_ + width_, width_}); }
    Iterator operator--(int) { return std::exchange(*this, {unit_ - width_, width_}); }
    bool operator==(const Iterator& other) const { return unit_ == other.unit_; }

   private:
    const uint8_t* unit_;
    int width_;
  };

  constexpr DomStringView() = default;
  // An ASCII literal. Other bytes must say what they are: Latin1() here, or DomString::FromUtf8().
  template <size_t N>
  constexpr DomStringView(const char (&literal)[N]) : data_(literal), size_(N - 1) {}
  constexpr DomStringView(std::u16string_view units) : data_(units.data()), size_(units.size()), is_latin1_(false) {}
  DomStringView(const std::u16string& units) : DomStringView(std::u16string_view(units)) {}
  constexpr DomStringView(std::span<const char16_t> units) : DomStringView(std::u16string_view(units)) {}
  constexpr DomStringView(std::span<const uint8_t> latin1) : data_(latin1.data()), size_(latin1.size()) {}
  static DomStringView Latin1(std::string_view bytes) {
    return std::span(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  char16_t operator[](size_t index) const {
    return is_latin1_ ? static_cast<const uint8_t*>(data_)[index] : static_cast<const char16_t*>(data_)[index];
  }
  char16_t front() const { return (*this)[0]; }
  char16_t back() const { return (*this)[size_ - 1]; }
  Iterator begin() const { return {data_, is_latin1_ ? 1 : 2}; }
  Iterator end() const { return Substring(size_).begin(); }

  // How the units are stored. Two-byte storage may hold only Latin-1 characters all the same.
  bool IsLatin1() const { return is_latin1_; }
  std::span<const uint8_t> Latin1Units() const { return {static_cast<const uint8_t*>(data_), size_}; }
  std::string_view Latin1Bytes() const { return {static_cast<const char*>(data_), size_}; }
  std::span<const char16_t> Utf16Units() const { return {static_cast<const char16_t*>(data_), size_}; }
  // Calls `function` with whichever span this is, so that a hot loop tests the width once.
  template <typename Function>
  decltype(auto) Visit(Function&& function) const {
    return is_latin1_ ? function(Latin1Units()) : function(Utf16Units());
  }

  // Both ends are clamped to the string.
  DomStringView Substring(size_t start, size_t count = npos) const {
    DomStringView part = *this;
    start = std::min<size_t>(start, size_);
    part.data_ = static_cast<const char*>(data_) + (is_latin1_ ? start : start * 2);
    part.size_ = std::min(count, size_ - start);
    return part;
  }
  size_t Find(char16_t unit, size_t from = 0) const;
  size_t Find(DomStringView text, size_t from = 0) const;
  // NOLINTBEGIN(readability-container-contains): these define it.
  bool Contains(char16_t unit) const { return Find(unit) != npos; }
  bool Contains(DomStringView text) const { return Find(text) != npos; }
  // NOLINTEND(readability-container-contains)
  bool StartsWith(DomStringView prefix) const { return Substring(0, prefix.size()).Equals(prefix); }
  bool EndsWith(DomStringView suffix) const {
    return size() >= suffix.size() && Substring(size() - suffix.size()).Equals(suffix);
  }
  bool Equals(DomStringView other) const { return size_ == other.size_ && HasSameUnits(other); }

  // A lone surrogate becomes U+FFFD.
  std::string ToUtf8() const;
  std::u16string ToUtf16() const;

 private:
  friend class DomString;
  friend class DomStringBuilder;

  DomStringView(const void* data, uint32_t size, bool is_latin1) : data_(data), size_(size), is_latin1_(is_latin1) {}
  bool HasSameUnits(DomStringView other) const;

  const void* data_ = "";
  uint32_t size_ = 0;
  bool is_latin1_ = true;
};

// These also take a DomString, an Atom's View() or an ASCII literal.
inline bool operator==(DomStringView a, DomStringView b) { return a.Equals(b); }
// By code unit, as JavaScript sorts.
bool CodeUnitLess(DomStringView a, DomStringView b);
bool EqualsIgnoringAsciiCase(DomStringView a, DomStringView b);
DomStringView TrimAsciiWhitespace(DomStringView text);
// https://infra.spec.whatwg.org/#split-on-ascii-whitespace
std::vector<DomStringView> SplitOnAsciiWhitespace(DomStringView text);

// FNV-1a, which gives the same for both widths, and at compile time too.
template <typename Units>
constexpr uint32_t HashCodeUnits(const Units& units) {
  uint32_t hash = 2166136261;
  for (const auto unit : units) hash = (hash ^ static_cast<uint32_t>(unit)) * 16777619;
  return hash;
}
inline uint32_t HashOf(DomStringView text) {
  return text.Visit([](auto units) { return HashCodeUnits(units); });
}

}  // namespace bulkhead
