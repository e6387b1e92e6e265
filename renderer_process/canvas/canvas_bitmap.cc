#include "renderer_process/canvas/canvas_bitmap.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <functional>

#include "base/graphics/pixels.h"
#include "renderer_process/compositor/raster.h"

namespace bulkhead::canvas {
namespace {

// So that a canvas that is never shown or cleared does not keep all that was ever drawn on it.
constexpr int kMaxPendingOperations = 8192;

// Calls `visit` with each row of `part` in a picture of `width`, and with where that starts in the bytes of `area`.
void ForEachRow(const Rect& part, std::span<uint32_t> pixels, int width, const Rect& area, const auto& visit) {
  for (int y = part.y; y < part.Bottom() && !part.IsEmpty(); ++y) {
    visit(pixels.subspan(static_cast<size_t>(y) * width + part.x, part.width),
          (static_cast<size_t>(y - area.y) * area.width + (part.x - area.x)) * sizeof(uint32_t));
  }
}

// Between our order of channels and that of an ImageData.
uint32_t SwapRedAndBlue(uint32_t pixel) { return (pixel & 0xFF00FF00) | (pixel >> 16 & 0xFF) | (pixel & 0xFF) << 16; }

bool IsAnyTranslucent(std::span<const uint32_t> pixels) {
  uint32_t found = 0;
  for (const uint32_t pixel : pixels) found |= ((pixel >> 24) + 1) & 0xFE;
  return found != 0;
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
  ForEachRow(area.Intersection(Bounds()), Pixels(), size_.width, area,
             [&](std::span<uint32_t> row, size_t) { std::ranges::fill(row, Blank()); });
}

std::shared_ptr<const image::Image> CanvasBitmap::Snapshot() {
  if (size_.IsEmpty() || (snapshot_ && pending_count_ == 0)) return snapshot_;
  Pixels();
  return snapshot_ = std::make_shared<image::Image>(image::Bitmap{size_, std::exchange(pixels_, {})});
}

// Division is slow, and most rows need none. The loops without it run on several pixels at once.
void CanvasBitmap::Read(const Rect& area, std::span<uint8_t> bytes) {
  ForEachRow(area.Intersection(Bounds()), Pixels(), size_.width, area, [&](std::span<uint32_t> row, size_t offset) {
    const auto copy = [row, out = &bytes[offset]](const auto& convert) {
      for (size_t x = 0; x < row.size(); ++x) {
        const uint32_t rgba = SwapRedAndBlue(convert(row[x]));
        std::memcpy(out + x * sizeof rgba, &rgba, sizeof rgba);
      }
    };
    IsAnyTranslucent(row) ? copy(UnpremultiplyPixel) : copy(std::identity());
  });
}

void CanvasBitmap::Write(const Rect& area, const Rect& part, std::span<const uint8_t> bytes) {
  const Rect written = part.Intersection(area).Intersection(Bounds());
  ForEachRow(written, Pixels(), size_.width, area, [&, blank = Blank()](std::span<uint32_t> row, size_t offset) {
    std::memcpy(row.data(), &bytes[offset], row.size_bytes());
    if (IsAnyTranslucent(row)) {
      for (uint32_t& pixel : row) pixel = ScalePixel(SwapRedAndBlue(pixel) | 0xFF000000, (pixel | blank) >> 24);
    } else {
      for (uint32_t& pixel : row) pixel = (pixel | blank) >> 24 ? SwapRedAndBlue(pixel) | blank : 0;
    }
  });
}

}  // namespace bulkhead::canvas
