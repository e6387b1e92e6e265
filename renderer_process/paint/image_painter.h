#pragma once

#include <memory>

#include "renderer_process/paint/recorder.h"

namespace bulkhead::paint {

// Records `draw`, whose image may also be an SVG. That one becomes drawing operations here and now, since raster
// threads know nothing of elements.
void PaintAnyImage(Recorder& recorder, const RectF& bounds, DrawImage draw);

// A tile of `size` that shows the image.
Pattern PatternOfImage(std::shared_ptr<const image::Image> image, SizeF size);

}  // namespace bulkhead::paint
