#include <gif_lib.h>

#include <vector>

#include "renderer_process/image/codec.h"
#include "renderer_process/platform/color.h"

namespace bulkhead::image {
namespace {

// Reads a file as far as its first frame's pixels.
class GifReader {
 public:
  explicit GifReader(std::string_view bytes) : rest_(bytes), file_(DGifOpen(this, Read, nullptr)) {
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    while (file_ && DGifGetRecordType(file_, &record) == GIF_OK && record == EXTENSION_RECORD_TYPE && ReadExtension()) {
    }
    has_frame_ = record == IMAGE_DESC_RECORD_TYPE && DGifGetImageDesc(file_) == GIF_OK;
  }
  GifReader(const GifReader&) = delete;
  GifReader& operator=(const GifReader&) = delete;
  ~GifReader() { DGifCloseFile(file_, nullptr); }

  // As in other browsers, the picture grows to hold a first frame that overhangs it.
  std::optional<Size> CanvasSize() const {
    if (!has_frame_) return std::nullopt;
    const GifImageDesc& frame = file_->Image;
    return Size{std::max(file_->SWidth, frame.Left + frame.Width), std::max(file_->SHeight, frame.Top + frame.Height)};
  }

  void Decode(size_t canvas_width, std::span<uint32_t> pixels) {
    const GifImageDesc& frame = file_->Image;
    std::vector<uint32_t> palette(256);
    const ColorMapObject* colors = frame.ColorMap ? frame.ColorMap : file_->SColorMap;
    for (int i = 0; colors && i < colors->ColorCount; ++i) {
      const auto [red, green, blue] = colors->Colors[i];
      if (i != control_.TransparentColor) palette[i] = Color{red, green, blue, 255}.Premultiplied();
    }

    // Each pass gives its first row and the step between rows.
    using Passes = std::vector<std::pair<int, int>>;
    std::vector<GifPixelType> line(frame.Width);
    for (const auto& [first, step] : frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
      for (int y = first; y < frame.Height; y += step) {
        if (line.empty() || DGifGetLine(file_, line.data(), frame.Width) != GIF_OK) return;
        std::ranges::transform(line, &pixels[(frame.Top + y) * canvas_width + frame.Left],
                               [&](GifPixelType index) { return palette[index]; });
      }
    }
  }

 private:
  static int Read(GifFileType* file, GifByteType* buffer, int wanted) {
    std::string_view& rest = static_cast<GifReader*>(file->UserData)->rest_;
    const size_t count = rest.copy(reinterpret_cast<char*>(buffer), wanted);
    rest.remove_prefix(count);
    return static_cast<int>(count);
  }

  // A block starts with its length.
  bool ReadExtension() {
    int code = 0;
    GifByteType* block = nullptr;
    if (DGifGetExtension(file_, &code, &block) != GIF_OK) return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, &control_);
    while (block) {
      if (DGifGetExtensionNext(file_, &block) != GIF_OK) return false;
    }
    return true;
  }

  std::string_view rest_;
  GifFileType* file_;
  GraphicsControlBlock control_ = {.TransparentColor = NO_TRANSPARENT_COLOR};
  bool has_frame_ = false;
};

}  // namespace

constexpr Codec kGifCodec = {
    [](std::string_view bytes) { return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"); },
    [](std::string_view bytes) { return GifReader(bytes).CanvasSize(); },
    [](std::string_view bytes, Size size, std::span<uint32_t> pixels) { GifReader(bytes).Decode(size.width, pixels); }};

}  // namespace bulkhead::image
