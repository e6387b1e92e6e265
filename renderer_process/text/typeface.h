#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "renderer_process/platform/path.h"
#include "renderer_process/text/font_setting.h"

struct hb_font_t;

namespace bulkhead::text {

struct FontFile;

using GlyphId = uint16_t;

// What is faked when a family has no bold or italic face.
struct Synthesis {
  bool operator==(const Synthesis&) const = default;

  bool bold = false;
  bool italic = false;
};

// One face of a font file, at no particular size. It is immutable, so raster threads share it with the main thread.
class Typeface {
 public:
  // Maps the file into memory. Null if it is no OpenType font.
  static std::shared_ptr<const Typeface> Load(const FontFile& file);

  // From an OpenType, WOFF or WOFF2 file. Null if it is damaged, or past kMaxWebFontSize.
  static std::shared_ptr<const Typeface> FromWebFont(std::string bytes);

  Typeface(uint32_t id, hb_font_t* font);
  Typeface(const Typeface&) = delete;
  Typeface& operator=(const Typeface&) = delete;
  ~Typeface();

  // No other face in this process has it, so it can key a cache of glyph masks.
  uint32_t Id() const { return id_; }
  bool IsBold() const;
  bool IsItalic() const;
  bool HasColorGlyphs() const { return has_color_glyphs_; }
  // This face with its axes set, or null if it has none of them. For the main thread alone.
  std::shared_ptr<const Typeface> Instance(std::vector<FontSetting> axes) const;
  int UnitsPerEm() const { return units_per_em_; }

  // 0 if the face lacks the character.
  GlyphId GlyphFor(char32_t character) const;

  // The glyph's shape at `size` pixels, with its origin on the baseline and y growing downwards. Fill it by the
  // non-zero rule.
  Path Outline(GlyphId glyph, float size, Synthesis synthesis) const;

  // Around that shape.
  RectF BoundsOf(GlyphId glyph, float size) const;

  // Scaled so that its results are in font units.
  hb_font_t* HarfBuzzFont() const { return font_; }

 private:
  uint32_t id_;
  hb_font_t* font_;
  int units_per_em_;
  bool has_color_glyphs_;
  mutable std::map<std::vector<FontSetting>, std::weak_ptr<const Typeface>> instances_;
};

}  // namespace bulkhead::text
