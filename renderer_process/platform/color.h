#pragma once

#include <cstdint>

namespace bulkhead {

// An sRGB colour. The channels are not premultiplied by alpha.
struct Color {
  static constexpr Color FromRgb(uint32_t rgb) {
    return {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8), static_cast<uint8_t>(rgb), 255};
  }

  bool operator==(const Color&) const = default;
  bool IsOpaque() const { return a == 255; }
  bool IsTransparent() const { return a == 0; }
  // As tiles and images store a pixel: 0xAARRGGBB, with each channel multiplied by alpha.
  uint32_t Premultiplied() const {
    const auto scale = [this](uint32_t channel) { return (channel * a + 127) / 255; };
    return uint32_t{a} << 24 | scale(r) << 16 | scale(g) << 8 | scale(b);
  }

  uint8_t r = 0;
  uint8_t g = 0;
  uint8_t b = 0;
  uint8_t a = 0;
};

}  // namespace bulkhead
