#include "renderer_process/image/exif.h"

namespace bulkhead::image {
namespace {

// Bytes past the end read as zero.
uint32_t ReadUnsigned(std::string_view bytes, size_t offset, size_t width, bool big_endian) {
  uint32_t value = 0;
  for (size_t i = 0; i < width; ++i) {
    const size_t at = offset + (big_endian ? i : width - 1 - i);
    value = value << 8 | (at < bytes.size() ? static_cast<uint8_t>(bytes[at]) : 0);
  }
  return value;
}

// Exif data is a TIFF file: a byte order, and the offset of a directory of 12-byte entries.
uint32_t ReadOrientationTag(std::string_view tiff) {
  constexpr uint32_t kOrientationTag = 0x0112;
  const auto read = [&](size_t offset, size_t width) {
    return ReadUnsigned(tiff, offset, width, tiff.starts_with("MM"));
  };
  const size_t directory = read(4, 4);
  for (size_t i = 0; i < read(directory, 2); ++i) {
    const size_t entry = directory + 2 + 12 * i;
    if (read(entry, 2) == kOrientationTag) return read(entry + 8, 2);
  }
  return 0;
}

}  // namespace

Orientation Orientation::OfJpeg(std::string_view bytes) {
  constexpr uint32_t kApp1 = 0xffe1;
  constexpr uint32_t kStartOfScan = 0xffda;
  constexpr std::string_view kExifHeader("Exif\0\0", 6);
  for (size_t at = 2; at + 4 < bytes.size(); at += 2 + ReadUnsigned(bytes, at + 2, 2, true)) {
    const uint32_t marker = ReadUnsigned(bytes, at, 2, true);
    if (marker == kStartOfScan) break;
    const std::string_view segment = bytes.substr(at + 4);
    if (marker != kApp1 || !segment.starts_with(kExifHeader)) continue;
    const uint32_t tag = ReadOrientationTag(segment.substr(kExifHeader.size()));
    return {.flips_x = tag == 2 || tag == 3 || tag == 7 || tag == 8,
            .flips_y = tag == 3 || tag == 4 || tag == 6 || tag == 7,
            .transposes = tag >= 5 && tag <= 8};
  }
  return {};
}

void Orientation::Apply(std::span<const uint32_t> stored, Size stored_size, std::span<uint32_t> upright) const {
  const auto width = static_cast<size_t>(stored_size.width);
  const auto height = static_cast<size_t>(stored_size.height);
  for (size_t row = 0; row < height; ++row) {
    const size_t y = flips_y ? height - 1 - row : row;
    for (size_t column = 0; column < width; ++column) {
      const size_t x = flips_x ? width - 1 - column : column;
      upright[transposes ? x * height + y : y * width + x] = stored[row * width + column];
    }
  }
}

}  // namespace bulkhead::image
