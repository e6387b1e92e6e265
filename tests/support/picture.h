#pragma once

#include <gtest/gtest.h>
#include <png.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace bulkhead::testing {

struct Picture {
  ptrdiff_t Count(uint32_t rgb) const { return std::ranges::count(pixels, 0xFF000000 | rgb); }

  int width = 0;
  int height = 0;
  std::vector<uint32_t> pixels;  // 0xAARRGGBB
};

// libpng checks the file's structure and checksums.
inline Picture DecodePng(const auto& file) {
  png_image png = {.version = PNG_IMAGE_VERSION};
  EXPECT_TRUE(png_image_begin_read_from_memory(&png, file.data(), file.size()));
  png.format = PNG_FORMAT_BGRA;
  Picture picture = {static_cast<int>(png.width), static_cast<int>(png.height),
                     std::vector<uint32_t>(size_t{png.width} * png.height)};
  EXPECT_TRUE(png_image_finish_read(&png, nullptr, picture.pixels.data(), 0, nullptr));
  EXPECT_STREQ(png.message, "");
  return picture;
}

}  // namespace bulkhead::testing
