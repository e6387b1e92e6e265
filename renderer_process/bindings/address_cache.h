#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace bulkhead::bindings {

// Remembers values by an address, in the manner of a processor's cache: each address has one place, and takes it from
// whichever had it. A hit costs a multiplication and a comparison.
template <typename T, unsigned kBits>
class AddressCache {
 public:
  // Calls `fill(T&)` unless the value for `address`, which is not null, is still there.
  template <typename Fill>
  const T& Get(const void* address, Fill fill) {
    Entry& entry = entries_[(reinterpret_cast<uintptr_t>(address) * kGoldenRatio) >> (64 - kBits)];
    if (entry.address != address) [[unlikely]] {
      fill(entry.value);
      entry.address = address;
    }
    return entry.value;
  }

 private:
  static constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;  // Spreads addresses that lie close together.

  struct Entry {
    const void* address = nullptr;
    T value{};
  };

  std::array<Entry, size_t{1} << kBits> entries_;
};

}  // namespace bulkhead::bindings
