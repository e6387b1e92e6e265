#include "renderer_process/image/image.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "renderer_process/image/codec.h"

namespace bulkhead::image {
namespace {

Bitmap BlankBitmap(Size size) { return {size, std::vector<uint32_t>(static_cast<size_t>(size.width) * size.height)}; }

NaturalSize NaturalSizeOf(Size size) {
  const auto [width, height] = ToSizeF(size);
  return {width, height, width / height};
}

int WholePixels(float length) { return static_cast<int>(std::clamp(std::round(length), 1.0f, 1e7f)); }

constexpr SizeF kDefaultObjectSize = {300, 150};

bool CanBeHalved(Size size, SizeF wanted) {
  return size.width >= 2 * std::max(wanted.width, 1.0f) && size.height >= 2 * std::max(wanted.height, 1.0f);
}

// Each pixel is the mean of four. An odd row or column at the edge is dropped.
Bitmap Halved(const Bitmap& source) {
  constexpr uint32_t kTwoChannels = 0x00ff00ff;
  Bitmap half = BlankBitmap({source.size.width / 2, source.size.height / 2});
  uint32_t* out = half.pixels.data();
  for (int y = 0; y < half.size.height; ++y) {
    const uint32_t* upper = &source.pixels[size_t{2} * y * source.size.width];
    const uint32_t* lower = upper + source.size.width;
    for (int x = 0; x < half.size.width; ++x, upper += 2, lower += 2) {
      const auto mean = [&](int shift) {
        const uint32_t sum = (upper[0] >> shift & kTwoChannels) + (upper[1] >> shift & kTwoChannels) +
                             (lower[0] >> shift & kTwoChannels) + (lower[1] >> shift & kTwoChannels);
        return ((sum + 0x00020002) >> 2 & kTwoChannels) << shift;
      };
      *out++ = mean(0) | mean(8);
    }
  }
  return half;
}

}  // namespace

std::expected<std::shared_ptr<const Image>, std::string_view> Image::Create(std::string bytes, bool is_opaque) {
  for (const Codec* codec : {&kPngCodec, &kJpegCodec, &kGifCodec, &kWebpCodec, &kIcoCodec}) {
    if (!codec->has_signature(bytes)) continue;
    const std::optional<Size> size = codec->read_size(bytes);
    if (!size || size->IsEmpty()) return std::unexpected("the image's header is damaged");
    if (size->width > kMaxSide || size->height > kMaxSide || int64_t{size->width} * size->height > kMaxPixels) {
      return std::unexpected("the image is too large");
    }
    return std::make_shared<Image>(codec, std::move(bytes), NaturalSizeOf(*size), is_opaque);
  }
  if (const std::optional<NaturalSize> size = ReadSvgSize(bytes))
    return std::make_shared<Image>(nullptr, std::move(bytes), *size, is_opaque);
  return std::unexpected("the file is no PNG, JPEG, GIF, WebP or SVG image");
}

Image::Image(const Codec* codec, std::string bytes, const NaturalSize& natural, bool is_opaque)
    : codec_(codec),
      natural_(natural),
      width_(WholePixels(natural.Concrete(kDefaultObjectSize).width)),
      height_(WholePixels(natural.Concrete(kDefaultObjectSize).height)),
      is_vector_(!codec),
      is_opaque_(is_opaque),
      bytes_(std::move(bytes)) {}

Image::Image(Bitmap bitmap, bool is_opaque)
    : codec_(nullptr),
      natural_(NaturalSizeOf(bitmap.size)),
      width_(bitmap.size.width),
      height_(bitmap.size.height),
      is_vector_(false),
      is_opaque_(is_opaque) {
  levels_.push_back(std::move(bitmap));
}

const Bitmap& Image::BitmapFor(SizeF wanted) const {
  const std::scoped_lock lock(mutex_);
  if (levels_.empty()) {
    Bitmap& whole = levels_.emplace_back(BlankBitmap({width_, height_}));
    codec_->decode(std::exchange(bytes_, {}), whole.size, whole.pixels);
  }
  auto level = levels_.begin();
  for (; CanBeHalved(level->size, wanted); ++level) {
    if (std::next(level) == levels_.end()) levels_.push_back(Halved(*level));
  }
  return *level;
}

}  // namespace bulkhead::image
