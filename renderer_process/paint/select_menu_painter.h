#pragma once

#include "renderer_process/layout/select_menu.h"
#include "renderer_process/paint/recorder.h"

namespace bulkhead::paint {

// It goes over all else in its document.
void PaintSelectMenu(Recorder& recorder, const layout::SelectMenu& menu);

}  // namespace bulkhead::paint
