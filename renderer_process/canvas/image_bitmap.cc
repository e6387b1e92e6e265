#include "renderer_process/canvas/image_bitmap.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "renderer_process/canvas/canvas_bitmap.h"
#include "renderer_process/paint/image_painter.h"

namespace bulkhead::canvas {
namespace {

// A side that is not given keeps the proportions.
Size OutputSizeOf(SizeF cropped, const ImageBitmapOptions& options) {
  const auto side = [](std::optional<uint32_t> given, double natural, std::optional<uint32_t> other,
                       double natural_other) {
    const double length = given ? *given : other ? natural * *other / natural_other : natural;
    return static_cast<int>(std::min(std::ceil(length), image::kMaxSide + 1.0));
  };
  return {side(options.resize_width, cropped.width, options.resize_height, cropped.height),
          side(options.resize_height, cropped.height, options.resize_width, cropped.width)};
}

}  // namespace

DomResult<ImageBitmap*> ImageBitmap::Create(const UsableImage& source, std::optional<Rect> crop,
                                            const ImageBitmapOptions& options) {
  if (!source.image || source.size.width <= 0 || source.size.height <= 0)
    return Fail(DomError::kInvalidState, "The source has no picture yet.");
  const RectF whole = RectF::At({}, source.size);
  const RectF from = crop ? ToRectF(*crop) : whole;
  const Size size = OutputSizeOf({from.width, from.height}, options);
  if (size.IsEmpty() || !IsAllowedBitmapSize(size))
    return Fail(DomError::kInvalidState, "An image has at least one pixel, at most 2^26, and 32767 on a side.");
  const SizeF output = ToSizeF(size);
  const bool is_unchanged = !crop && !options.flips_y && !source.image->IsVector() &&
                            size == Size{source.image->Width(), source.image->Height()};
  if (is_unchanged) return Make<ImageBitmap>(UsableImage{source.image, output, source.taints});

  const RectF tile = (AffineTransform{output.width / from.width, 0, 0, output.height / from.height, 0, 0} *
                      AffineTransform::Translation(-from.x, -from.y))
                         .Map(whole);
  CanvasBitmap bitmap(size, /*is_opaque=*/false);
  {
    paint::Recorder& recorder = bitmap.Record();
    const paint::ScopedGroup group(
        recorder, {.transform = options.flips_y ? AffineTransform{1, 0, 0, -1, 0, output.height} : AffineTransform()});
    paint::PaintAnyImage(recorder, RectF::At({}, output).Intersection(tile),
                         {.image = source.image, .tile = tile, .smooth = options.smooths});
  }
  return Make<ImageBitmap>(UsableImage{bitmap.Snapshot(), output, source.taints});
}

DomResult<UsableImage> ImageBitmap::Decode(std::string_view file) {
  const auto image = image::Image::Create(std::string(file));
  if (!image || (*image)->IsVector())
    return Fail(DomError::kInvalidState, "The blob is no PNG, JPEG, GIF, WebP or ICO image.");
  return UsableImage{*image, ToSizeF(Size{(*image)->Width(), (*image)->Height()})};
}

DomResult<UsableImage> ImageBitmap::FromRgba(Size size, std::span<const uint8_t> bytes) {
  if (bytes.size() < size_t{4} * size.width * size.height)
    return Fail(DomError::kInvalidState, "The data has been detached.");
  CanvasBitmap bitmap(size, /*is_opaque=*/false);
  bitmap.Write(bitmap.Bounds(), bitmap.Bounds(), bytes);
  return UsableImage{bitmap.Snapshot(), ToSizeF(size)};
}

}  // namespace bulkhead::canvas
