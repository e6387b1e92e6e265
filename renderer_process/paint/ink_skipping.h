// https://drafts.csswg.org/css-text-decor-4/#text-decoration-skip-ink-property
#pragma once

#include <span>
#include <vector>

#include "base/geometry.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::paint {

// The stretches of an underline that keep clear of the glyphs. `start` is the left end of their baseline.
std::vector<RectF> SkipInk(const RectF& line, std::span<const text::ShapedGlyph> glyphs, PointF start);

}  // namespace bulkhead::paint
