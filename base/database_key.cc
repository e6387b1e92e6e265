#include "base/database_key.h"

#include <bit>
#include <cstdint>

namespace bulkhead {
namespace {

constexpr uint64_t kDoubleSignBit = uint64_t{1} << 63;
// A unit below this takes one byte, which is one more than the unit. Any other takes this and two more.
constexpr uint8_t kWideUnit = 0x80;

uint8_t TakeKeyByte(std::string_view& bytes) {
  if (bytes.empty()) return 0;
  const auto byte = static_cast<uint8_t>(bytes.front());
  bytes.remove_prefix(1);
  return byte;
}

}  // namespace

// A double's bits sort as it does once the sign is flipped, and for a negative one the rest too.
std::string NumberKey(double number, KeyTag tag) {
  auto bits = std::bit_cast<uint64_t>(number == 0 ? 0.0 : number);
  bits = bits & kDoubleSignBit ? ~bits : bits | kDoubleSignBit;
  std::string key(1, static_cast<char>(tag));
  for (int shift = 56; shift >= 0; shift -= 8) key += static_cast<char>(bits >> shift);
  return key;
}

double TakeNumberKey(std::string_view& bytes) {
  TakeKeyByte(bytes);
  uint64_t bits = 0;
  for (int count = 0; count < 8; ++count) bits = bits << 8 | TakeKeyByte(bytes);
  return std::bit_cast<double>(bits & kDoubleSignBit ? bits & ~kDoubleSignBit : ~bits);
}

std::string UnitsKey(std::u16string_view units, KeyTag tag) {
  std::string key(1, static_cast<char>(tag));
  for (const char16_t unit : units) {
    if (unit + 1 < kWideUnit) {
      key += static_cast<char>(unit + 1);
    } else {
      key += {static_cast<char>(kWideUnit), static_cast<char>(unit >> 8), static_cast<char>(unit)};
    }
  }
  key += static_cast<char>(KeyTag::kEnd);
  return key;
}

std::u16string TakeUnitsKey(std::string_view& bytes) {
  TakeKeyByte(bytes);
  std::u16string units;
  while (const uint8_t byte = TakeKeyByte(bytes)) {
    const int high = byte == kWideUnit ? TakeKeyByte(bytes) : 0;
    units += static_cast<char16_t>(byte == kWideUnit ? high << 8 | TakeKeyByte(bytes) : byte - 1);
  }
  return units;
}

}  // namespace bulkhead
