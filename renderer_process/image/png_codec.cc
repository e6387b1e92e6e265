#include <png.h>

#include "renderer_process/image/codec.h"
#include "renderer_process/platform/color.h"

namespace bulkhead::image {
namespace {

// libpng's simplified interface, which turns every colour type and depth into the format that is asked for.
struct PngReader {
  explicit PngReader(std::string_view bytes) : ok(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size())) {}
  ~PngReader() { png_image_free(&png); }

  png_image png = {.version = PNG_IMAGE_VERSION};
  bool ok;
};

std::optional<Size> ReadPngSize(std::string_view bytes) {
  const PngReader reader(bytes);
  if (!reader.ok) return std::nullopt;
  return Size{static_cast<int>(reader.png.width), static_cast<int>(reader.png.height)};
}

void DecodePng(std::string_view bytes, Size, std::span<uint32_t> pixels) {
  PngReader reader(bytes);
  const bool has_alpha = (reader.png.format & PNG_FORMAT_FLAG_ALPHA) != 0;
  reader.png.format = PNG_FORMAT_BGRA;
  reader.png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  png_image_finish_read(&reader.png, nullptr, pixels.data(), 0, nullptr);
  if (!has_alpha) return;
  for (uint32_t& pixel : pixels) {
    Color color = Color::FromRgb(pixel);
    color.a = static_cast<uint8_t>(pixel >> 24);
    if (!color.IsOpaque()) pixel = color.Premultiplied();
  }
}

}  // namespace

constexpr Codec kPngCodec = {[](std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1a\n"); }, ReadPngSize,
                             DecodePng};

}  // namespace bulkhead::image
