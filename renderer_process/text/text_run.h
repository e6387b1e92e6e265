#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "renderer_process/text/font.h"

namespace bulkhead::text {

struct TextMeasure {
  float width = 0;
  LineExtent extent;
};

// A stretch of a paragraph in one font and one direction. It is shaped word by word through the font's cache, so
// layout keeps only widths, and paint gets the glyphs again for the little that is on screen.
class TextRun {
 public:
  TextRun(Font& font, std::u16string_view paragraph, uint32_t start, uint32_t end, bool rtl)
      : font_(font), paragraph_(paragraph), start_(start), end_(end), rtl_(rtl) {}
  TextRun(Font& font, std::u16string_view text) : TextRun(font, text, 0, text.size(), false) {}

  // Measures a part of the run, given by offsets in the paragraph. The parts add up to the whole.
  TextMeasure Measure(uint32_t from, uint32_t to) const;
  float Width() const { return Measure(start_, end_).width; }

  // The glyphs, placed from the left end of the run's baseline. `expansion` is added at each ExpansionCount() gap.
  std::vector<ShapedGlyph> Glyphs(float expansion = 0) const;

  // How many gaps justification may widen: one at each space, and one after each CJK character.
  uint32_t ExpansionCount() const;

  // Between the characters on both sides of `offset`.
  float KerningAt(uint32_t offset) const;

  // The blank half of a closing bracket that ends at `offset`, which may be cut off to fit it on a line.
  float TrimmableEnd(uint32_t offset) const;

 private:
  struct Word {
    const ShapedWord* shape = nullptr;  // Null for a space.
    uint32_t end = 0;
    float shift = 0;  // Moves the glyphs within the advance.
    float advance = 0;
  };

  Word WordAt(uint32_t at, uint32_t limit) const;
  void TrimPunctuation(uint32_t at, Word& word) const;

  Font& font_;
  std::u16string_view paragraph_;
  uint32_t start_;
  uint32_t end_;
  bool rtl_;
};

}  // namespace bulkhead::text
