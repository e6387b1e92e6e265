#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/known_name.h"

namespace bulkhead {

// An interned string: two are equal if and only if they are the same word of memory. A KnownName is held as its value,
// and costs nothing to make or copy. Any other name is counted, in a table that belongs to its thread.
class Atom {
 public:
  constexpr Atom() = default;  // The empty string.
  constexpr Atom(KnownName name) : bits_(BitsOf(name)) {}
  explicit Atom(DomStringView text);
  static Atom FromUtf8(std::string_view text);

  constexpr Atom(const Atom& other) : bits_(other.bits_) {
    if (IsCounted()) ++GetEntry()->references;
  }
  constexpr Atom(Atom&& other) noexcept : bits_(std::exchange(other.bits_, kEmptyBits)) {}
  constexpr Atom& operator=(Atom other) noexcept {
    std::swap(bits_, other.bits_);
    return *this;
  }
  constexpr ~Atom() {
    if (IsCounted() && --GetEntry()->references == 0) Forget(GetEntry());
  }

  constexpr bool operator==(const Atom&) const = default;
  constexpr bool operator==(KnownName name) const { return bits_ == BitsOf(name); }
  constexpr bool empty() const { return bits_ == kEmptyBits; }
  // KnownName::kOther for a name that the engine's code never mentions.
  constexpr KnownName Known() const {
    return IsCounted() ? KnownName::kOther : KnownName{static_cast<uint32_t>(bits_ >> 32)};
  }
  // The same as HashOf(View()), unless it is empty.
  uint32_t Hash() const { return IsCounted() ? GetEntry()->hash : bits_ >> 32; }

  const DomString& String() const { return IsCounted() ? GetEntry()->text : KnownNames::TextOf(Known()); }
  DomStringView View() const { return String().View(); }
  std::string ToUtf8() const { return View().ToUtf8(); }
  Atom ToAsciiLower() const;

 private:
  friend class AtomTable;
  static constexpr uintptr_t kEmptyBits = 1;

  struct Entry {
    uint32_t references;
    uint32_t hash;
    DomString text;
  };

  // An entry's address is even.
  static constexpr uintptr_t BitsOf(KnownName name) { return uintptr_t{name.hash} << 32 | 1; }
  constexpr bool IsCounted() const { return (bits_ & 1) == 0; }
  Entry* GetEntry() const { return reinterpret_cast<Entry*>(bits_); }  // NOLINT(performance-no-int-to-ptr)
  static void Forget(Entry* entry);

  uintptr_t bits_ = kEmptyBits;
};

}  // namespace bulkhead

template <>
struct std::hash<bulkhead::Atom> {
  size_t operator()(const bulkhead::Atom& atom) const noexcept { return atom.Hash(); }
};
