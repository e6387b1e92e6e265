// Images, child frames, list bullets, and the native look of form controls.
#pragma once

#include "renderer_process/layout/fragment.h"
#include "renderer_process/paint/background_painter.h"
#include "renderer_process/paint/paint_document.h"

namespace bulkhead::paint {

// What a replaced box shows in its content box, or a drop-down's arrow.
void PaintReplacedContent(Recorder& recorder, const layout::Fragment& fragment, layout::Offset origin,
                          const BoxShape& shape, const PaintOptions& options);

// The mark in the corner of a box that has `resize`.
void PaintResizeGrip(Recorder& recorder, const BoxShape& shape);

// Paints a control's background and border, and returns true, unless the page has styled them itself.
// https://drafts.csswg.org/css-ui-4/#appearance-disabling-properties
bool PaintNativeFrame(Recorder& recorder, const layout::Box& box, const BoxShape& shape);

}  // namespace bulkhead::paint
