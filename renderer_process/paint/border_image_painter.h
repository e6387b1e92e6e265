#pragma once

#include "renderer_process/paint/background_painter.h"

namespace bulkhead::paint {

// Paints the border from its image, and returns true, unless there is none or it has not loaded.
// https://drafts.csswg.org/css-backgrounds-3/#border-image-process
bool PaintBorderImage(Recorder& recorder, const css::ComputedStyle& style, const BoxShape& shape);

}  // namespace bulkhead::paint
