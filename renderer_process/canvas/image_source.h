#pragma once

#include <memory>
#include <variant>

#include "renderer_process/html/elements/html_canvas_element.h"
#include "renderer_process/html/elements/html_image_element.h"
#include "renderer_process/image/image.h"

namespace bulkhead::canvas {

class ImageBitmap;

using CanvasImageSource = std::variant<ImageBitmap*, html::HtmlImageElement*, html::HtmlCanvasElement*>;

struct UsableImage {
  std::shared_ptr<const image::Image> image;  // Null if there is nothing to draw yet.
  SizeF size;
  bool taints = false;
};

// https://html.spec.whatwg.org/multipage/canvas.html#check-the-usability-of-the-image-argument
DomResult<UsableImage> UsableImageOf(const CanvasImageSource& source);

}  // namespace bulkhead::canvas
