#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "renderer_process/image/image.h"
#include "renderer_process/paint/recorder.h"

namespace bulkhead::canvas {

// Whether a bitmap of this size may exist.
bool IsAllowedBitmapSize(Size size);
// Negative sizes reach the other way. Nothing here is so far off that a sum could overflow.
Rect UprightRect(int64_t x, int64_t y, int64_t width, int64_t height);

// A canvas's pixels, and what has been drawn on it since they were last needed. It takes no memory until then.
class CanvasBitmap {
 public:
  // A size that is not allowed becomes empty.
  explicit CanvasBitmap(Size size, bool is_opaque);

  Rect Bounds() const { return Rect::At({}, size_); }
  // For one more operation.
  paint::Recorder& Record();
  void Flush() { Pixels(); }
  void Clear(const Rect& area);
  // Null if it is empty.
  std::shared_ptr<const image::Image> Snapshot();

  // RGBA, not premultiplied. `area` is the whole of `bytes`, and may reach outside the canvas.
  void Read(const Rect& area, std::span<uint8_t> bytes);
  // Only `part` of `area` is written.
  void Write(const Rect& area, const Rect& part, std::span<const uint8_t> bytes);

 private:
  uint32_t Blank() const { return is_opaque_ ? 0xFF000000 : 0; }
  std::span<uint32_t> Pixels();

  Size size_;
  bool is_opaque_;
  // The pixels are in one of these two at most. They move into a snapshot, and are copied back only if they are needed.
  std::vector<uint32_t> pixels_;
  std::shared_ptr<const image::Image> snapshot_;
  paint::Recorder pending_;
  int pending_count_ = 0;
};

}  // namespace bulkhead::canvas
