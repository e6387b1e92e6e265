#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace bulkhead::text {

// "wght"
constexpr uint32_t FontTag(std::string_view letters) {
  uint32_t tag = 0;
  for (const char letter : letters) tag = tag << 8 | static_cast<uint8_t>(letter);
  return tag;
}

// A value for an OpenType feature, or for an axis of a variable font.
struct FontSetting {
  auto operator<=>(const FontSetting&) const = default;

  uint32_t tag = 0;
  float value = 0;
};

}  // namespace bulkhead::text
