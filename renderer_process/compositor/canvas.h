#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "renderer_process/compositor/cairo_support.h"
#include "renderer_process/compositor/glyph_cache.h"
#include "renderer_process/paint/display_list.h"

namespace bulkhead::compositor {

// Doubles a filled run with memcpy, which is faster than a loop of single pixels.
void FillPixels(std::span<uint32_t> pixels, uint32_t color);

// Draws display items into pixels: a tile's, or those of a group's own layer. Text and rectangles that lie upright on
// the pixel grid, which is nearly all of a page, are written directly, as are small shapes. Cairo draws the rest.
class Canvas {
 public:
  // `transform` leads from the items' coordinates to the pixels.
  Canvas(std::span<uint32_t> pixels, Size size, const AffineTransform& transform, GlyphCache& glyphs);

  const AffineTransform& Transform() const { return state_.transform; }
  // Around the pixels that can still be drawn on.
  const Rect& ClipBounds() const { return state_.clip; }

  // Clips to `clip`, if there is one, and then applies `transform`, until Restore().
  void Save(const std::optional<RectF>& clip, const AffineTransform& transform);
  void Restore();

  void Draw(const RectF& bounds, const paint::FillRect& fill);
  void Draw(const RectF& bounds, const paint::FillPath& fill);
  void Draw(const RectF& bounds, const paint::StrokePath& stroke);
  void Draw(const RectF& bounds, const paint::DrawGlyphs& run);
  void Draw(const RectF& bounds, const paint::DrawImage& image);
  void Draw(const RectF& bounds, const paint::FillWithShader& fill);
  // Its pixels are in another process.
  void Draw(const RectF&, const paint::EmbedSurface&) {}
  // Blends a layer whose pixels are `area`, enlarged `scale` times, with the group's clip path, opacity and blend mode.
  void DrawLayer(std::span<const uint32_t> layer, const Rect& area, int scale, const paint::Group& group);

 private:
  struct State {
    AffineTransform transform;
    Rect clip;
    size_t slanted_clips = 0;  // How many of `slanted_clips_` apply too.
  };

  bool IsOnPixelGrid() const {
    const AffineTransform& t = state_.transform;
    return t.a > 0 && t.a == t.d && t.b == 0 && t.c == 0 && state_.slanted_clips == 0;
  }
  Rect SnapToPixels(const RectF& rect) const;
  // A context with the clip and the transform. Each drawing gets its own, because a Cairo error is for good.
  CairoPtr<cairo_t> NewContext() const;
  // Calls `draw` with a context whose source is the shader, or else the colour.
  void DrawShape(const RectF& bounds, Color color, const paint::Shader* shader, const auto& draw);
  bool DrawIfSmall(const auto& item);
  void Stamp(const GlyphMask& mask, Point origin, uint32_t color);

  std::span<uint32_t> pixels_;
  Size size_;
  GlyphCache& glyphs_;
  CairoPtr<cairo_surface_t> surface_;
  State state_;
  std::vector<State> saved_;
  std::vector<std::pair<AffineTransform, RectF>> slanted_clips_;
};

}  // namespace bulkhead::compositor
