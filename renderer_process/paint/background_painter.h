// https://drafts.csswg.org/css-backgrounds-3/#backgrounds
#pragma once

#include "renderer_process/paint/recorder.h"

namespace bulkhead::paint {

// The edges of one box, on whole pixels.
struct BoxShape {
  RoundedRect Area(css::BackgroundBox which) const;

  RoundedRect border_box;
  SideWidths border = {};
  SideWidths padding = {};
};

bool HasBackground(const css::ComputedStyle& style);

// The images are positioned in `positioned`, or in `viewport` if they are fixed, and show in `painted`. The two differ
// for the canvas, and for the parts of a table.
void PaintBackground(Recorder& recorder, const css::ComputedStyle& style, const BoxShape& positioned,
                     const BoxShape& painted, const RectF& viewport);
void PaintBackgroundImages(Recorder& recorder, const css::ComputedStyle& style, const BoxShape& positioned,
                           const BoxShape& painted, const RectF& viewport);

// Outer shadows go under the background, and inset ones over it. https://drafts.csswg.org/css-backgrounds-3/#box-shadow
void PaintBoxShadows(Recorder& recorder, const css::ComputedStyle& style, const BoxShape& shape, bool inset);

}  // namespace bulkhead::paint
