#include "renderer_process/image/image.h"

#include <utility>

#include "renderer_process/image/codec.h"

namespace bulkhead::image {

std::expected<std::shared_ptr<const Image>, std::string_view> Image::Create(std::string bytes) {
  for (const Codec* codec : {&kPngCodec, &kJpegCodec, &kGifCodec, &kWebpCodec}) {
    if (!codec->has_signature(bytes)) continue;
    const std::optional<Size> size = codec->read_size(bytes);
    if (!size || size->IsEmpty()) return std::unexpected("the image's header is damaged");
    if (size->width > kMaxSide || size->height > kMaxSide || int64_t{size->width} * size->height > kMaxPixels) {
      return std::unexpected("the image is too large");
    }
    return std::make_shared<Image>(*codec, std::move(bytes), size->width, size->height);
  }
  return std::unexpected("the file is no PNG, JPEG, GIF or WebP image");
}

Image::Image(const Codec& codec, std::string bytes, int width, int height)
    : codec_(codec), width_(width), height_(height), bytes_(std::move(bytes)) {}

std::span<const uint32_t> Image::Pixels() const {
  std::call_once(decoded_, [this] {
    pixels_.resize(static_cast<size_t>(width_) * height_);
    codec_.decode(std::exchange(bytes_, {}), {width_, height_}, pixels_);
  });
  return pixels_;
}

}  // namespace bulkhead::image
