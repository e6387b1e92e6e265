#include "renderer_process/text/font_metrics.h"

#include <hb-ot.h>

#include <cmath>
#include <cstdint>

#include "renderer_process/text/typeface.h"

namespace bulkhead::text {
namespace {

// Reads a signed 16-bit field that HarfBuzz has no getter for. 0 if the table is missing.
int ReadTableField(hb_font_t* font, hb_tag_t tag, unsigned offset) {
  hb_blob_t* table = hb_face_reference_table(hb_font_get_face(font), tag);
  unsigned length = 0;
  const auto* bytes = reinterpret_cast<const uint8_t*>(hb_blob_get_data(table, &length));
  const int value = offset + 2 <= length ? static_cast<int16_t>(bytes[offset] << 8 | bytes[offset + 1]) : 0;
  hb_blob_destroy(table);
  return value;
}

float XHeightOf(const Typeface& typeface, float scale) {
  hb_position_t declared = 0;
  if (hb_ot_metrics_get_position(typeface.HarfBuzzFont(), HB_OT_METRICS_TAG_X_HEIGHT, &declared))
    return declared * scale;
  // Chromium then measures a hinted letter, and FreeType's hinter rounds the top of round letters up from 3/8.
  hb_glyph_extents_t letter{};
  hb_font_get_glyph_extents(typeface.HarfBuzzFont(), typeface.GlyphFor('o'), &letter);
  return std::floor(letter.y_bearing * scale + 0.625f);
}

}  // namespace

FontMetrics FontMetrics::Of(const Typeface* typeface, float size) {
  const auto round = [](float value) { return static_cast<int>(std::lround(value)); };
  if (!typeface) return {.ascent = round(size * 0.9f), .descent = round(size * 0.25f), .x_height = size / 2};

  hb_font_t* font = typeface->HarfBuzzFont();
  const float scale = size / typeface->UnitsPerEm();
  hb_font_extents_t extents{};
  hb_font_get_h_extents(font, &extents);

  constexpr hb_tag_t kHead = HB_TAG('h', 'e', 'a', 'd');
  const int x_min = ReadTableField(font, kHead, 36);
  const int x_max = ReadTableField(font, kHead, 40);
  return {
      .ascent = round(extents.ascender * scale),
      .descent = round(-extents.descender * scale),
      .line_gap = round(extents.line_gap * scale),
      .x_height = XHeightOf(*typeface, scale),
      .average_char_width = ReadTableField(font, HB_TAG('O', 'S', '/', '2'), 2) * scale,
      .max_char_width = std::round((x_max - x_min) * scale),
  };
}

}  // namespace bulkhead::text
