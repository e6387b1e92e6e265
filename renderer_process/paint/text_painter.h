#pragma once

#include "renderer_process/layout/fragment.h"
#include "renderer_process/paint/recorder.h"

namespace bulkhead::paint {

// Paints a text, hyphen or ellipsis item of `container`, with its shadows and decorations.
void PaintText(Recorder& recorder, const layout::Fragment& container, const layout::LineItem& item,
               layout::Offset origin);

// Only its shape, in an opaque colour.
void PaintTextShape(Recorder& recorder, const layout::Fragment& container, const layout::LineItem& item,
                    layout::Offset origin);

}  // namespace bulkhead::paint
