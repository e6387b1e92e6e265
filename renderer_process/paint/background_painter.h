// https://drafts.csswg.org/css-backgrounds-3/#backgrounds
#pragma once

#include <optional>

#include "renderer_process/paint/recorder.h"

namespace bulkhead::paint {

// The edges of one box, on whole pixels.
struct BoxShape {
  RoundedRect Area(css::BackgroundBox which) const;

  RoundedRect border_box;
  SideWidths border = {};
  SideWidths padding = {};
  std::optional<RectF> scrolled = {};  // For a scroll container: where the padding box of all its content is now.
  Shared<DisplayList> text = {};       // The glyphs in it, if a background is clipped to them.
};

bool HasBackground(const css::ComputedStyle& style);

inline bool IsSmooth(const css::ComputedStyle& style) { return style.image_rendering <= css::ImageRendering::kSmooth; }

// Fills `bounds` with an image that has loaded, or a gradient, at the place and size of `tile`.
void PaintImageTile(Recorder& recorder, const css::ComputedStyle& style, const css::StyleImage& source,
                    const RectF& tile, const RectF& bounds, const std::optional<RectF>& part = {});
// One layer of a background or a mask, which is positioned in `area` and shows in `clip`.
void PaintImageLayer(Recorder& recorder, const css::ComputedStyle& style, const css::BackgroundLayer& layer,
                     const RectF& area, const RoundedRect& clip);

// The images are positioned in `positioned`, or in `viewport` if they are fixed, and show in `painted`. The two differ
// for the canvas, and for the parts of a table.
void PaintBackground(Recorder& recorder, const css::ComputedStyle& style, const BoxShape& positioned,
                     const BoxShape& painted, const RectF& viewport);
void PaintBackgroundImages(Recorder& recorder, const css::ComputedStyle& style, const BoxShape& positioned,
                           const BoxShape& painted, const RectF& viewport);

// Outer shadows go under the background, and inset ones over it. https://drafts.csswg.org/css-backgrounds-3/#box-shadow
void PaintBoxShadows(Recorder& recorder, const css::ComputedStyle& style, const BoxShape& shape, bool inset);

}  // namespace bulkhead::paint
