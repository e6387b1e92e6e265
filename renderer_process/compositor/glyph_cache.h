#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "base/geometry.h"
#include "renderer_process/paint/display_list.h"

namespace bulkhead::compositor {

// How much of each pixel a glyph covers.
struct GlyphMask {
  Rect bounds;  // From the glyph's origin.
  int stride = 0;
  std::vector<uint8_t> coverage;
};

// A page repeats few glyphs many times, so each is filled once and then stamped. One raster thread owns it.
class GlyphCache {
 public:
  // A glyph may start at any quarter of a pixel across, as in Chromium.
  static constexpr int kPhases = 4;
  // Larger text is filled from its outlines.
  static constexpr float kMaxFontSize = 128;

  // At `size` in pixels, in place of the run's own. Valid until the next call.
  const GlyphMask& MaskOf(const paint::DrawGlyphs& run, float size, text::GlyphId glyph, int phase);

 private:
  struct Key {
    bool operator==(const Key&) const = default;
    uint32_t typeface;
    float size;
    text::GlyphId glyph;
    text::Synthesis synthesis;
    int phase;
  };
  struct KeyHash {
    size_t operator()(const Key& key) const;
  };

  std::unordered_map<Key, GlyphMask, KeyHash> masks_;
  size_t bytes_ = 0;
};

}  // namespace bulkhead::compositor
