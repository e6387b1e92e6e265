// The parts of widgets that a page styles through pseudo-elements, such as ::-webkit-slider-thumb.
#pragma once

#include "renderer_process/paint/recorder.h"

namespace bulkhead::paint {

// The shadows, background and border of a part with that border box. Nothing if `style` is null.
void PaintWidgetPart(Recorder& recorder, const css::ComputedStyle* style, const RectF& rect);

}  // namespace bulkhead::paint
