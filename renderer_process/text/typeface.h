#pragma once

#include <cstdint>
#include <memory>

#include "renderer_process/platform/path.h"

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

  Typeface(uint32_t id, hb_font_t* font);
  Typeface(const Typeface&) = delete;
  Typeface& operator=(const Typeface&) = delete;
  ~Typeface();

  // The same in every renderer for as long as the browser runs, so it can key a cache of glyph masks.
  uint32_t Id() const { return id_; }
  bool IsBold() const;
  bool IsItalic() const;
  int UnitsPerEm() const { return units_per_em_; }

  // 0 if the face lacks the character.
  GlyphId GlyphFor(char32_t character) const;

  // The glyph's shape at `size` pixels, with its origin on the baseline and y growing downwards. Fill it by the
  // non-zero rule.
  Path Outline(GlyphId glyph, float size, Synthesis synthesis) const;

  // Scaled so that its results are in font units.
  hb_font_t* HarfBuzzFont() const { return font_; }

 private:
  uint32_t id_;
  hb_font_t* font_;
  int units_per_em_;
};

}  // namespace bulkhead::text
