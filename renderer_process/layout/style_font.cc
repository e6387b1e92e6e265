#include "renderer_process/layout/style_font.h"

#include "base/ascii.h"
#include "renderer_process/text/font_cache.h"

namespace bulkhead::layout {

namespace {

text::Orientation OrientationOf(const css::ComputedStyle& style) {
  if (!style.IsSetVertically()) return text::Orientation::kHorizontal;
  return style.text_orientation == css::TextOrientation::kUpright ? text::Orientation::kUpright
                                                                  : text::Orientation::kMixed;
}

text::FontDescription DescribeFont(const css::ComputedStyle& style) {
  text::FontDescription description{
      .size = style.font_size,
      .weight = static_cast<int>(style.font_weight),
      .stretch = style.font_stretch,
      .italic = style.font_style != css::FontStyle::kNormal,
      .small_caps = style.font_variant_caps == css::FontVariantCaps::kSmallCaps,
      .kerning = style.font_kerning != css::FontKerning::kNone,
      .orientation = OrientationOf(style),
      .letter_spacing = style.letter_spacing,
      .word_spacing = style.word_spacing,
      .language = ToAsciiLower(style.language.ToUtf8()),
  };
  const auto add_preferred = [&description](const std::string& generic) {
    if (const std::string* name = text::FontCache::Current().PreferredFamily(generic))
      description.families.push_back(*name);
  };
  for (const css::FontFamily& family : style.font_family) {
    if (!family.is_generic) {
      if (style.web_fonts) {
        for (text::WebFacePtr& face :
             style.web_fonts->Match(family.name, style.font_weight, style.font_stretch, description.italic)) {
          description.web_faces.emplace_back(description.families.size(), std::move(face));
        }
      }
      description.families.push_back(family.name);
      continue;
    }
    add_preferred(family.name);
    for (const std::string_view name : text::FamiliesOfGeneric(family.name)) description.families.emplace_back(name);
  }
  add_preferred("standard");
  for (const auto* features : {&style.font_variant_ligatures, &style.font_variant_numeric, &style.font_features}) {
    description.features.insert(description.features.end(), features->begin(), features->end());
  }
  description.variations.assign(style.font_variations.begin(), style.font_variations.end());
  return description;
}

}  // namespace

std::shared_ptr<text::Font> SelectFont(const css::ComputedStyle& style) {
  if (style.web_fonts) style.web_fonts->has_given_units = true;
  return text::FontCache::Current().Get(DescribeFont(style));
}

void CacheFont(const css::ComputedStyle& style) {
  text::FontDescription description = DescribeFont(style);
  if (style.font_size_adjust > 0) {
    // https://drafts.csswg.org/css-fonts-5/#font-size-adjust-prop
    const float x_height = text::FontCache::Current().Get(description)->Metrics().x_height;
    if (x_height > 0) description.size *= std::min(style.font_size_adjust * description.size / x_height, 8.0f);
  }
  style.cached_font = text::FontCache::Current().Get(description);
  style.cached_font_version = style.web_fonts ? style.web_fonts->version : 0;
}

LayoutUnit LineHeightOf(const css::ComputedStyle& style) {
  switch (style.line_height.type) {
    case css::LineHeight::Type::kNumber:
      return LayoutUnit::From(style.line_height.value * LayoutUnit::Nearest(style.font_size).ToFloat());
    case css::LineHeight::Type::kPx: return LayoutUnit::Nearest(style.line_height.value);
    case css::LineHeight::Type::kNormal: break;
  }
  return FontOf(style).Metrics().LineSpacing();
}

}  // namespace bulkhead::layout
