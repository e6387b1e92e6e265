// An icon file holds several pictures, each a PNG or a Windows bitmap with a mask. The largest is shown.
// https://en.wikipedia.org/wiki/ICO_(file_format)

#include <algorithm>
#include <utility>

#include "renderer_process/image/codec.h"
#include "renderer_process/platform/color.h"

namespace bulkhead::image {
namespace {

// A little-endian number. What lies past the end reads as 0.
uint32_t NumberAt(std::string_view bytes, size_t offset, size_t length) {
  uint32_t number = 0;
  for (size_t i = 0; i < length && offset + i < bytes.size(); ++i)
    number |= uint32_t{BytesOf(bytes)[offset + i]} << 8 * i;
  return number;
}

std::string_view LargestPicture(std::string_view file) {
  std::string_view largest;
  std::pair<uint32_t, uint32_t> best;
  for (size_t index = 0; index < NumberAt(file, 4, 2); ++index) {
    const size_t entry = 6 + 16 * index;
    // A width of 0 stands for 256.
    const std::pair rank = {(NumberAt(file, entry, 1) + 255) % 256 + 1, NumberAt(file, entry + 6, 2)};
    const size_t offset = NumberAt(file, entry + 12, 4);
    if (rank <= best || offset == 0 || offset >= file.size()) continue;
    best = rank;
    largest = file.substr(offset, NumberAt(file, entry + 8, 4));
  }
  return largest;
}

std::optional<Size> ReadIconSize(std::string_view file) {
  const std::string_view picture = LargestPicture(file);
  if (kPngCodec.has_signature(picture)) return kPngCodec.read_size(picture);
  const uint32_t width = NumberAt(picture, 4, 4);
  const uint32_t height = NumberAt(picture, 8, 4) / 2;  // The mask counts too.
  const uint32_t depth = NumberAt(picture, 14, 2);
  const bool is_plain =
      NumberAt(picture, 16, 4) == 0 && (depth == 1 || depth == 4 || depth == 8 || depth == 24 || depth == 32);
  if (!is_plain || width > 256 || height > 256) return std::nullopt;
  return Size{static_cast<int>(width), static_cast<int>(height)};
}

void DecodeIconFile(std::string_view file, Size size, std::span<uint32_t> pixels) {
  const std::string_view picture = LargestPicture(file);
  if (kPngCodec.has_signature(picture)) return kPngCodec.decode(picture, size, pixels);
  const size_t depth = NumberAt(picture, 14, 2);
  const size_t palette = NumberAt(picture, 0, 4);
  const size_t listed_colors = NumberAt(picture, 32, 4);
  const size_t rows = palette + 4 * (listed_colors == 0 && depth <= 8 ? size_t{1} << depth : listed_colors);
  const auto stride = [&size](size_t bits) { return (size.width * bits + 31) / 32 * 4; };
  const size_t mask = rows + stride(depth) * size.height;
  // Rows run upwards, and the first pixel of a byte is in its highest bits.
  const auto sample = [&](size_t start, size_t bits, size_t index) {
    const size_t bit = index % size.width * bits;
    const size_t offset = start + (size.height - 1 - index / size.width) * stride(bits) + bit / 8;
    return bits >= 8 ? NumberAt(picture, offset, bits / 8)
                     : NumberAt(picture, offset, 1) >> (8 - bits - bit % 8) & ((1U << bits) - 1);
  };
  for (size_t i = 0; i < pixels.size(); ++i) {
    const uint32_t value = sample(rows, depth, i);
    pixels[i] = depth <= 8 ? NumberAt(picture, palette + size_t{4} * value, 3) : value;
  }
  const bool has_alpha = std::ranges::any_of(pixels, [](uint32_t pixel) { return pixel >> 24 != 0; });
  for (size_t i = 0; i < pixels.size(); ++i) {
    const auto channel = [&](int shift) { return static_cast<uint8_t>(pixels[i] >> shift); };
    const uint8_t alpha = has_alpha ? channel(24) : sample(mask, 1, i) ? 0 : 255;
    pixels[i] = Color{channel(16), channel(8), channel(0), alpha}.Premultiplied();
  }
}

}  // namespace

constexpr Codec kIcoCodec = {[](std::string_view bytes) { return bytes.starts_with(std::string_view("\0\0\1\0", 4)); },
                             ReadIconSize, DecodeIconFile};

}  // namespace bulkhead::image
