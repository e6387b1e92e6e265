#pragma once

namespace bulkhead::text {

class Typeface;

// The measures of a face at one size, in pixels. The vertical ones are each rounded, as Chromium rounds them.
struct FontMetrics {
  // Without a typeface, as on a machine with no fonts, lines still get a plausible height.
  static FontMetrics Of(const Typeface* typeface, float size);

  // The same about the central baseline. https://drafts.csswg.org/css-writing-modes-4/#text-baselines
  FontMetrics Centered() const {
    FontMetrics centered = *this;
    centered.descent = Height() / 2;
    centered.ascent = Height() - centered.descent;
    centered.alphabetic_drop = ascent - centered.ascent;
    return centered;
  }

  int Height() const { return ascent + descent; }
  // What `line-height: normal` gives.
  int LineSpacing() const { return ascent + descent + line_gap; }

  int ascent = 0;
  int descent = 0;
  int line_gap = 0;
  int alphabetic_drop = 0;  // From the baseline that these are measured from to the one that letters stand on.
  float x_height = 0;
  // These size text fields.
  float average_char_width = 0;
  float max_char_width = 0;
};

}  // namespace bulkhead::text
