#pragma once

#include "renderer_process/layout/tree/box.h"
#include "renderer_process/paint/recorder.h"

namespace bulkhead::paint {

// `origin` is the corner of the scroller's border box.
void PaintScrollbars(Recorder& recorder, const layout::Box& scroller, layout::Offset origin);

}  // namespace bulkhead::paint
