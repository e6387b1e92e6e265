// https://drafts.csswg.org/css-backgrounds-3/#borders
#pragma once

#include <array>

#include "renderer_process/layout/fragment.h"
#include "renderer_process/paint/recorder.h"

namespace bulkhead::paint {

struct BorderSide {
  bool operator==(const BorderSide&) const = default;

  css::BorderStyle style = css::BorderStyle::kNone;
  Color color;
};
using BorderSides = std::array<BorderSide, 4>;  // Top, right, bottom and left.

BorderSides BorderSidesOf(const css::ComputedStyle& style);

void PaintBorder(Recorder& recorder, const RoundedRect& outer, const SideWidths& widths, const BorderSides& sides);
void PaintOutline(Recorder& recorder, const RoundedRect& border_box, const css::ComputedStyle& style);
void PaintCollapsedBorders(Recorder& recorder, const layout::Fragment& table, layout::Offset origin);

// A solid, double, dotted or dashed line that fills `rect`, running along it horizontally or vertically.
void PaintLine(Recorder& recorder, const RectF& rect, bool horizontal, BorderSide line);

}  // namespace bulkhead::paint
