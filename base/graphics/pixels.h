// Arithmetic on pixels, each of which is a premultiplied 0xAARRGGBB.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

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

// PixelOver() for each, four at a time.
inline void BlendPixels(std::span<uint32_t> pixels, uint32_t color) {
  using Pairs [[gnu::vector_size(16)]] = uint16_t;
  const auto scale = [factor = static_cast<uint16_t>(255 - (color >> 24))](Pairs channels) {
    const Pairs product = channels * factor + 0x80;
    return (product + (product >> 8)) & 0xff00;
  };
  for (; pixels.size() >= 4; pixels = pixels.subspan(4)) {
    Pairs four;
    std::memcpy(&four, pixels.data(), sizeof four);
    four = scale(four & 0xff) >> 8 | scale(four >> 8);
    std::memcpy(pixels.data(), &four, sizeof four);
    for (uint32_t& pixel : pixels.first<4>()) pixel += color;
  }
  for (uint32_t& pixel : pixels) pixel = PixelOver(color, pixel);
}

inline uint32_t UnpremultiplyPixel(uint32_t pixel) {
  const uint32_t alpha = pixel >> 24;
  if (alpha == 0 || alpha == 255) return pixel;
  const auto channel = [&](int shift) {
    return std::min(((pixel >> shift & 255) * 255 + alpha / 2) / alpha, 255U) << shift;
  };
  return alpha << 24 | channel(16) | channel(8) | channel(0);
}

}  // namespace bulkhead
