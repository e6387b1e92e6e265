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
#include "renderer_process/image/svg_header.h"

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

// A PNG, JPEG, GIF, WebP or SVG file, or the pixels of a canvas. Layout needs only its size, so the pixels are decoded
// when a raster thread first asks for them, and an image that is never on screen never takes their memory. Any thread
// may use it.
class Image {
 public:
  // The bytes alone decide the format. The error says why they are no image that can be shown.
  static std::expected<std::shared_ptr<const Image>, std::string_view> Create(std::string bytes,
                                                                              bool is_opaque = false);

  const NaturalSize& Natural() const { return natural_; }
  // What an SVG leaves open is filled in as for an <img>.
  int Width() const { return width_; }
  int Height() const { return height_; }

  // An SVG has no pixels. The main thread alone draws it, and keeps the results here.
  bool IsVector() const { return is_vector_; }
  std::string_view SvgSource() const { return bytes_; }
  std::shared_ptr<void>& Pictures() const { return pictures_; }

  // It came from another origin without CORS, so script may show it but not read it.
  bool IsOpaque() const { return is_opaque_; }

  // The picture, halved in size as often as it can be while it is still as large as `wanted`. So drawing a thumbnail
  // costs by the thumbnail's size. An animation gives its first frame. What a damaged or cut-off file lacks is
  // transparent, or grey in a JPEG.
  const Bitmap& BitmapFor(SizeF wanted) const;

  // Without a codec, the bytes are an SVG.
  Image(const Codec* codec, std::string bytes, const NaturalSize& natural, bool is_opaque);
  explicit Image(Bitmap bitmap, bool is_opaque = false);

 private:
  const Codec* const codec_;
  const NaturalSize natural_;
  const int width_;
  const int height_;
  const bool is_vector_;
  const bool is_opaque_;
  mutable std::shared_ptr<void> pictures_;
  mutable std::mutex mutex_;  // A thread that needs the pixels waits for the one that is decoding them.
  mutable std::string bytes_;
  mutable std::list<Bitmap> levels_;  // From the whole picture down, as far as has been needed.
};

}  // namespace bulkhead::image
