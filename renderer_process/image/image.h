#pragma once

#include <cstdint>
#include <expected>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.h"

namespace bulkhead::image {

// An image with more pixels than this (256 MiB of them) is refused from its header alone.
inline constexpr int64_t kMaxPixels = int64_t{1} << 26;
// Nor may a side be longer than this, which is the most that the rasteriser can address.
inline constexpr int kMaxSide = 32767;

struct Codec;

struct Bitmap {
  Size size;
  std::vector<uint32_t> pixels;  // Premultiplied 0xAARRGGBB, row after row with no gaps.
};

// A PNG, JPEG, GIF or WebP file. Layout needs only its size, so the pixels are decoded when a raster thread first asks
// for them, and an image that is never on screen never takes their memory. Any thread may use it.
class Image {
 public:
  // The bytes alone decide the format. The error says why they are no image that can be shown.
  static std::expected<std::shared_ptr<const Image>, std::string_view> Create(std::string bytes);

  int Width() const { return width_; }
  int Height() const { return height_; }

  // The picture, halved in size as often as it can be while it is still as large as `wanted`. So drawing a thumbnail
  // costs by the thumbnail's size. An animation gives its first frame. What a damaged or cut-off file lacks is
  // transparent, or grey in a JPEG.
  const Bitmap& BitmapFor(SizeF wanted) const;

  Image(const Codec& codec, std::string bytes, int width, int height);

 private:
  const Codec& codec_;
  const int width_;
  const int height_;
  mutable std::mutex mutex_;  // A thread that needs the pixels waits for the one that is decoding them.
  mutable std::string bytes_;
  mutable std::list<Bitmap> levels_;  // From the whole picture down, as far as has been needed.
};

}  // namespace bulkhead::image
