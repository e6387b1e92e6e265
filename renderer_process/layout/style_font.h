// From a computed style to the font and line height that it asks for.
#pragma once

#include <memory>

#include "renderer_process/css/computed_style.h"
#include "renderer_process/layout/layout_unit.h"
#include "renderer_process/text/font.h"

namespace bulkhead::layout {

// For the units that depend on the font, while `style` is still being made.
std::shared_ptr<text::Font> SelectFont(const css::ComputedStyle& style);

void CacheFont(const css::ComputedStyle& style);

inline text::Font& FontOf(const css::ComputedStyle& style) {
  if (!style.cached_font || (style.web_fonts && style.web_fonts->version != style.cached_font_version))
    CacheFont(style);
  return *style.cached_font;
}

// https://drafts.csswg.org/css-inline-3/#line-height-property
LayoutUnit LineHeightOf(const css::ComputedStyle& style);

}  // namespace bulkhead::layout
