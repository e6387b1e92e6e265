#include "renderer_process/canvas/canvas_bitmap.h"

#include <algorithm>
#include <cstdlib>

#include "renderer_process/compositor/raster.h"

namespace bulkhead::canvas {
namespace {

// So that a canvas that is never shown or cleared does not keep all that was ever drawn on it.
constexpr int kMaxPendingOperations = 8192;

// Calls `visit` with the index of each pixel of `part`: in a picture of `width`, and in `area`.
void ForEachPixel(const Rect& part, int width, const Rect& area, const auto& visit) {
  for (int y = part.y; y < part.Bottom(); ++y) {
    const size_t ours = static_cast<size_t>(y) * width + part.x;
    const size_t theirs = static_cast<size_t>(y - area.y) * area.width + (part.x - area.x);
    for (int x = 0; x < part.width; ++x) visit(ours + x, theirs + x);
  }
}

}  // namespace

bool IsAllowedBitmapSize(Size size) {
  return size.width <= image::kMaxSide && size.height <= image::kMaxSide &&
         int64_t{size.width} * size.height <= image::kMaxPixels;
}

Rect UprightRect(int64_t x, int64_t y, int64_t width, int64_t height) {
  const auto near = [](int64_t value) { return static_cast<int>(std::clamp<int64_t>(value, -(1 << 28), 1 << 28)); };
  return {near(std::min(x, x + width)), near(std::min(y, y + height)), near(std::abs(width)), near(std::abs(height))};
}

CanvasBitmap::CanvasBitmap(Size size, bool is_opaque)
    : size_(IsAllowedBitmapSize(size) && !size.IsEmpty() ? size : Size()),
      is_opaque_(is_opaque),
      pending_(ToRectF(Bounds())) {}

paint::Recorder& CanvasBitmap::Record() {
  if (pending_count_ == kMaxPendingOperations) Pixels();
  ++pending_count_;
  return pending_;
}

std::span<uint32_t> CanvasBitmap::Pixels() {
  thread_local compositor::GlyphCache glyphs;
  if (snapshot_) pixels_ = std::exchange(snapshot_, nullptr)->BitmapFor(ToSizeF(size_)).pixels;
  pixels_.resize(static_cast<size_t>(size_.width) * size_.height, Blank());
  if (std::exchange(pending_count_, 0) == 0 || pixels_.empty()) return pixels_;
  compositor::RasterInto(std::exchange(pending_, paint::Recorder(ToRectF(Bounds()))).Finish(), pixels_, size_, {},
                         glyphs);
  if (is_opaque_) std::ranges::for_each(pixels_, [this](uint32_t& pixel) { pixel |= Blank(); });
  return pixels_;
}

void CanvasBitmap::Clear(const Rect& area) {
  if (area.Contains(Bounds())) {
    pixels_.clear();
    snapshot_ = nullptr;
    pending_ = paint::Recorder(ToRectF(Bounds()));
    pending_count_ = 0;
    return;
  }
  const std::span<uint32_t> pixels = Pixels();
  ForEachPixel(area.Intersection(Bounds()), size_.width, area, [&](size_t index, size_t) { pixels[index] = Blank(); });
}

std::shared_ptr<const image::Image> CanvasBitmap::Snapshot() {
  if (size_.IsEmpty() || (snapshot_ && pending_count_ == 0)) return snapshot_;
  Pixels();
  return snapshot_ = std::make_shared<image::Image>(image::Bitmap{size_, std::exchange(pixels_, {})});
}

void CanvasBitmap::Read(const Rect& area, std::span<uint8_t> bytes) {
  const std::span<const uint32_t> pixels = Pixels();
  ForEachPixel(area.Intersection(Bounds()), size_.width, area, [&](size_t ours, size_t theirs) {
    const uint32_t pixel = pixels[ours];
    const uint32_t alpha = pixel >> 24;
    for (int channel = 0; channel < 3; ++channel) {
      const uint32_t value = pixel >> (16 - 8 * channel) & 0xFF;
      bytes[theirs * 4 + channel] =
          alpha == 255 || alpha == 0 ? value : std::min(255U, (value * 255 + alpha / 2) / alpha);
    }
    bytes[theirs * 4 + 3] = alpha;
  });
}

void CanvasBitmap::Write(const Rect& area, const Rect& part, std::span<const uint8_t> bytes) {
  const std::span<uint32_t> pixels = Pixels();
  ForEachPixel(part.Intersection(area).Intersection(Bounds()), size_.width, area, [&](size_t ours, size_t theirs) {
    const uint8_t* rgba = &bytes[theirs * 4];
    pixels[ours] = Color{rgba[0], rgba[1], rgba[2], is_opaque_ ? uint8_t{255} : rgba[3]}.Premultiplied();
  });
}

}  // namespace bulkhead::canvas
