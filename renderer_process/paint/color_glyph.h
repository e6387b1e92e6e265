#pragma once

#include "renderer_process/paint/recorder.h"
#include "renderer_process/text/font.h"

namespace bulkhead::paint {

// Records a glyph that has colours of its own, as emoji do: layers of outlines and gradients, or a bitmap. Returns
// false if it has none. https://learn.microsoft.com/typography/opentype/spec/colr
bool PaintColorGlyph(Recorder& recorder, const text::SizedFace& face, text::GlyphId glyph, PointF origin,
                     Color foreground);

}  // namespace bulkhead::paint
