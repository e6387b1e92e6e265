// IndexedDB's keys as bytes, which sort as the keys do. So the browser orders and compares keys that it cannot read.
// No key is the start of another. Profiles hold these. https://w3c.github.io/IndexedDB/#key-construct
#pragma once

#include <string>
#include <string_view>

namespace bulkhead {

// A key's first byte. An array is its items' keys and then kEnd.
enum class KeyTag : char { kEnd = 0, kNumber = 0x10, kDate = 0x20, kString = 0x30, kBinary = 0x40, kArray = 0x50 };

// Sorts after any key. After a key, it sorts after all that start with that key.
inline constexpr char kAfterKeys = '\xFF';

std::string NumberKey(double number, KeyTag tag = KeyTag::kNumber);
// A binary key has a unit for each byte.
std::string UnitsKey(std::u16string_view units, KeyTag tag = KeyTag::kString);

// These take a key, with its tag, from the start of `bytes`. One that is cut short reads as far as it goes.
double TakeNumberKey(std::string_view& bytes);
std::u16string TakeUnitsKey(std::string_view& bytes);

inline bool HasTag(std::string_view key, KeyTag tag) { return key.starts_with(static_cast<char>(tag)); }

}  // namespace bulkhead
