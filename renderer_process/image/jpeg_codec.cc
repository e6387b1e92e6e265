#include <turbojpeg.h>

#include <memory>
#include <vector>

#include "renderer_process/image/codec.h"
#include "renderer_process/image/exif.h"

namespace bulkhead::image {
namespace {

using JpegDecoder = std::unique_ptr<void, decltype(&tj3Destroy)>;

// A small progressive file can ask for thousands of passes over a large picture.
constexpr int kMaxJpegScans = 100;

JpegDecoder OpenJpeg(std::string_view bytes) {
  JpegDecoder decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  tj3Set(decoder.get(), TJPARAM_SCANLIMIT, kMaxJpegScans);
  // After a failure the size stays at -1. A mere warning also returns an error, so the size is what tells.
  tj3DecompressHeader(decoder.get(), BytesOf(bytes), bytes.size());
  return decoder;
}

std::optional<Size> ReadJpegSize(std::string_view bytes) {
  const JpegDecoder decoder = OpenJpeg(bytes);
  const Size stored = {tj3Get(decoder.get(), TJPARAM_JPEGWIDTH), tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT)};
  return stored.IsEmpty() ? std::nullopt : std::optional(Orientation::OfJpeg(bytes).Apply(stored));
}

// Files store each ink inverted, so a channel is just the product of its ink's value and black's.
uint32_t InksToPixel(uint32_t cmyk) {
  const auto channel = [&](int shift) { return (cmyk >> shift & 0xff) * (cmyk >> 24) / 255; };
  return 0xff000000 | channel(0) << 16 | channel(8) << 8 | channel(16);
}

void DecodeStoredJpeg(std::string_view bytes, std::span<uint32_t> pixels) {
  const JpegDecoder decoder = OpenJpeg(bytes);
  const int color_space = tj3Get(decoder.get(), TJPARAM_COLORSPACE);
  const bool has_inks = color_space == TJCS_CMYK || color_space == TJCS_YCCK;
  tj3Decompress8(decoder.get(), BytesOf(bytes), bytes.size(), reinterpret_cast<uint8_t*>(pixels.data()), 0,
                 has_inks ? TJPF_CMYK : TJPF_BGRA);
  if (has_inks) std::ranges::transform(pixels, pixels.begin(), InksToPixel);
}

void DecodeJpeg(std::string_view bytes, Size size, std::span<uint32_t> pixels) {
  const Orientation orientation = Orientation::OfJpeg(bytes);
  if (orientation == Orientation{}) {
    DecodeStoredJpeg(bytes, pixels);
    return;
  }
  std::vector<uint32_t> stored(pixels.size());
  DecodeStoredJpeg(bytes, stored);
  orientation.Apply(stored, orientation.Apply(size), pixels);
}

}  // namespace

constexpr Codec kJpegCodec = {[](std::string_view bytes) { return bytes.starts_with("\xff\xd8\xff"); }, ReadJpegSize,
                              DecodeJpeg};

}  // namespace bulkhead::image
