// Arithmetic on one pixel, which is a premultiplied 0xAARRGGBB.
#pragma once

#include <cstdint>

namespace bulkhead {

// Each channel times `factor` / 255, two channels at a time.
inline uint32_t ScalePixel(uint32_t pixel, uint32_t factor) {
  const auto scale_pair = [factor](uint32_t pair) {
    const uint32_t product = (pair & 0x00ff00ff) * factor + 0x00800080;
    return (product + (product >> 8 & 0x00ff00ff)) & 0xff00ff00;
  };
  return scale_pair(pixel) >> 8 | scale_pair(pixel >> 8);
}

inline uint32_t PixelOver(uint32_t source, uint32_t backdrop) {
  return source + ScalePixel(backdrop, 255 - (source >> 24));
}

}  // namespace bulkhead
