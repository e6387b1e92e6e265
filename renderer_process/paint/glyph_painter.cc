#include "renderer_process/paint/glyph_painter.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "renderer_process/paint/color_glyph.h"

namespace bulkhead::paint {

void PaintGlyphs(Recorder& recorder, std::span<const text::ShapedGlyph> glyphs, std::u16string_view characters,
                 PointF start, Color color) {
  if (color.IsTransparent()) return;
  for (auto first = glyphs.begin(); first != glyphs.end();) {
    const text::SizedFace& face = *first->face;
    const bool is_upright = first->is_upright;
    const auto last = std::find_if(first, glyphs.end(), [&](const text::ShapedGlyph& glyph) {
      return glyph.face != &face || glyph.is_upright != is_upright;
    });
    std::optional<ScopedGroup> turned_back;
    if (is_upright) turned_back.emplace(recorder, Group{.transform = {0, -1, 1, 0, 0, 0}});
    DrawGlyphs draw{face.typeface, face.size, face.synthesis, color, {}, std::u16string(std::exchange(characters, {}))};
    draw.glyphs.reserve(last - first);
    RectF bounds;
    for (; first != last; ++first) {
      const PointF on_line = start + first->offset;
      const PointF at = is_upright ? PointF{-on_line.y, on_line.x} : on_line;
      const RectF reach{at.x - face.size, at.y - face.size * 1.5f, face.size * 3, face.size * 2.25f};
      if (!recorder.Touches(reach) ||
          (face.typeface->HasColorGlyphs() && PaintColorGlyph(recorder, face, first->id, at, color)))
        continue;
      draw.glyphs.push_back({first->id, at});
      bounds = bounds.Union(reach);
    }
    recorder.Add(bounds, std::move(draw));
  }
}

Path OutlineOfGlyphs(std::span<const text::ShapedGlyph> glyphs, PointF start) {
  Path whole;
  for (const auto& [face, id, offset, is_upright] : glyphs) {
    const Path outline = face->typeface->Outline(id, face->size, face->synthesis);
    whole.verbs.insert(whole.verbs.end(), outline.verbs.begin(), outline.verbs.end());
    for (const PointF point : outline.points)
      whole.points.push_back((is_upright ? PointF{point.y, -point.x} : point) + start + offset);
  }
  return whole;
}

}  // namespace bulkhead::paint
