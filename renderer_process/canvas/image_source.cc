#include "renderer_process/canvas/image_source.h"

#include "renderer_process/canvas/context_2d.h"
#include "renderer_process/canvas/image_bitmap.h"

namespace bulkhead::canvas {

DomResult<UsableImage> UsableImageOf(const CanvasImageSource& source) {
  if (ImageBitmap* const* bitmap = std::get_if<ImageBitmap*>(&source)) {
    if ((*bitmap)->IsClosed()) return Fail(DomError::kInvalidState, "The ImageBitmap is closed.");
    return (*bitmap)->Contents();
  }
  if (html::HtmlCanvasElement* const* canvas = std::get_if<html::HtmlCanvasElement*>(&source)) {
    if ((*canvas)->BitmapSize().IsEmpty())
      return Fail(DomError::kInvalidState, "The canvas has a width or a height of 0.");
    Context2d& context = Context2d::Of(**canvas);
    return UsableImage{context.Picture(), ToSizeF((*canvas)->BitmapSize()), !context.ReadableBitmap()};
  }
  const html::HtmlImageElement& element = *std::get<html::HtmlImageElement*>(source);
  if (element.IsBroken()) return Fail(DomError::kInvalidState, "The image is broken.");
  const std::shared_ptr<const image::Image>& image = element.GetImage();
  if (!image) return UsableImage();
  return UsableImage{
      image, {image->Width() / element.Density(), image->Height() / element.Density()}, image->IsOpaque()};
}

}  // namespace bulkhead::canvas
