#pragma once

#include <span>
#include <string_view>

#include "renderer_process/paint/recorder.h"
#include "renderer_process/text/font.h"

namespace bulkhead::paint {

// `start` is the left end of the baseline, and `characters` are what the glyphs spell.
void PaintGlyphs(Recorder& recorder, std::span<const text::ShapedGlyph> glyphs, std::u16string_view characters,
                 PointF start, Color color);

// For text that is stroked, or filled with a shader. Fill it by the non-zero rule.
Path OutlineOfGlyphs(std::span<const text::ShapedGlyph> glyphs, PointF start);

}  // namespace bulkhead::paint
