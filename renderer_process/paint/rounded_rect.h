#pragma once

#include <array>

#include "base/geometry.h"
#include "renderer_process/css/computed_style.h"
#include "renderer_process/layout/layout_unit.h"
#include "renderer_process/platform/path.h"

namespace bulkhead::paint {

// Moves each edge to the nearest pixel, so that boxes that touch neither blur nor leave a gap.
RectF Snap(const layout::LayoutRect& rect);

// Top, right, bottom and left.
using SideWidths = std::array<float, 4>;
SideWidths WidthsOf(const layout::Edges& edges);

// https://drafts.csswg.org/css-backgrounds-3/#corners
struct RoundedRect {
  static RoundedRect OfBorderBox(const RectF& rect, const css::ComputedStyle& style);

  bool IsRounded() const { return radii != decltype(radii){}; }
  // Negative widths grow it. Square corners stay square.
  RoundedRect Inset(const SideWidths& by) const;
  RoundedRect Outset(float by) const { return Inset({-by, -by, -by, -by}); }
  RoundedRect Moved(PointF by) const { return {rect.Translated(by), radii}; }
  Path Outline() const;
  // What lies between this and `inner`, by the even-odd rule.
  Path RingAround(const RoundedRect& inner) const;

  RectF rect;
  std::array<SizeF, 4> radii = {};  // Clockwise from the top left.
};

}  // namespace bulkhead::paint
