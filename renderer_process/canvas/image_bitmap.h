#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "renderer_process/canvas/image_source.h"

namespace bulkhead::canvas {

struct ImageBitmapOptions {
  bool flips_y = false;
  std::optional<uint32_t> resize_height = {};
  bool smooths = true;
  std::optional<uint32_t> resize_width = {};
};

// Pixels that never change, which windows and workers can pass to each other and draw.
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#imagebitmap
class ImageBitmap final : public ScriptObject {
 public:
  // https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#cropped-to-the-source-rectangle-with-formatting
  static DomResult<ImageBitmap*> Create(const UsableImage& source, std::optional<Rect> crop,
                                        const ImageBitmapOptions& options);
  // Two more sources for it: an image file, and the RGBA of an ImageData.
  static DomResult<UsableImage> Decode(std::string_view file);
  static DomResult<UsableImage> FromRgba(Size size, std::span<const uint8_t> bytes);

  explicit ImageBitmap(UsableImage contents) : contents_(std::move(contents)) {}
  std::string_view InterfaceName() const override { return "ImageBitmap"; }

  int Width() const { return IsClosed() ? 0 : contents_.image->Width(); }
  int Height() const { return IsClosed() ? 0 : contents_.image->Height(); }
  void Close() { contents_ = {}; }

  bool IsClosed() const { return !contents_.image; }
  const UsableImage& Contents() const { return contents_; }

 private:
  UsableImage contents_;  // Never a vector image.
};

}  // namespace bulkhead::canvas
