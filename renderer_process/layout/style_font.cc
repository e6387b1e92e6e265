#include "renderer_process/layout/style_font.h"

#include "base/ascii.h"
#include "renderer_process/text/font_cache.h"

namespace bulkhead::layout {

std::shared_ptr<text::Font> SelectFont(const css::ComputedStyle& style) {
  text::FontDescription description{
      .size = style.font_size,
      .weight = static_cast<int>(style.font_weight),
      .italic = style.font_style != css::FontStyle::kNormal,
      .small_caps = style.font_variant_caps == css::FontVariantCaps::kSmallCaps,
      .kerning = style.font_kerning != css::FontKerning::kNone,
      .letter_spacing = style.letter_spacing,
      .word_spacing = style.word_spacing,
      .language = ToAsciiLower(style.language.ToUtf8()),
  };
  for (const css::FontFamily& family : style.font_family) {
    if (!family.is_generic) {
      description.families.push_back(family.name);
      continue;
    }
    for (const std::string_view name : text::FamiliesOfGeneric(family.name)) description.families.emplace_back(name);
  }
  return text::FontCache::Current().Get(description);
}

LayoutUnit LineHeightOf(const css::ComputedStyle& style) {
  switch (style.line_height.type) {
    case css::LineHeight::Type::kNumber: return LayoutUnit::From(style.line_height.value * style.font_size);
    case css::LineHeight::Type::kPx: return LayoutUnit::Nearest(style.line_height.value);
    case css::LineHeight::Type::kNormal: break;
  }
  return FontOf(style).Metrics().LineSpacing();
}

}  // namespace bulkhead::layout
