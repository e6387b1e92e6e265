#include "renderer_process/paint/ink_skipping.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "renderer_process/platform/path.h"

namespace bulkhead::paint {
namespace {

// How far to the left and right an outline reaches between two heights. It is empty if `left` is beyond `right`.
struct InkSpan {
  void AddEdge(PointF a, PointF b) {
    if (a.y > b.y) std::swap(a, b);
    if (b.y <= top || a.y >= bottom) return;
    for (const float y : {std::max(a.y, top), std::min(b.y, bottom)}) {
      const float x = a.y == b.y ? a.x : std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y));
      left = std::min(left, x);
      right = std::max(right, x);
    }
  }

  void AddCurve(PointF from, std::span<const PointF> p) {
    constexpr int kSteps = 8;
    PointF last = from;
    for (int step = 1; step <= kSteps; ++step) {
      const float t = static_cast<float>(step) / kSteps;
      const auto along = [&](float PointF::* axis) {
        const float u = 1 - t;
        return u * u * u * (from.*axis) + 3 * u * t * (u * (p[0].*axis) + t * (p[1].*axis)) + t * t * t * (p[2].*axis);
      };
      const PointF next = {along(&PointF::x), along(&PointF::y)};
      AddEdge(std::exchange(last, next), next);
    }
  }

  float top;
  float bottom;
  float left = HUGE_VALF;
  float right = -HUGE_VALF;
};

InkSpan MeasureInk(const Path& outline, InkSpan span) {
  size_t next = 0;
  for (const Path::Verb verb : outline.verbs) {
    if (verb == Path::Verb::kLine) span.AddEdge(outline.points[next - 1], outline.points[next]);
    if (verb == Path::Verb::kCubic) span.AddCurve(outline.points[next - 1], std::span(outline.points).subspan(next, 3));
    next += verb == Path::Verb::kCubic ? 3 : verb == Path::Verb::kClose ? 0 : 1;
  }
  return span;
}

const InkSpan& InkOf(const text::ShapedGlyph& glyph, float top, float bottom) {
  constexpr size_t kMaxRemembered = 4096;
  thread_local std::map<std::tuple<text::GlyphId, uint32_t, float, float, float, bool, bool>, InkSpan> known;
  if (known.size() > kMaxRemembered) known.clear();
  const text::SizedFace& face = *glyph.face;
  const auto [slot, is_new] = known.try_emplace(
      {glyph.id, face.typeface->Id(), face.size, top, bottom, face.synthesis.bold, face.synthesis.italic}, top, bottom);
  if (is_new) slot->second = MeasureInk(face.typeface->Outline(glyph.id, face.size, face.synthesis), slot->second);
  return slot->second;
}

}  // namespace

std::vector<RectF> SkipInk(const RectF& line, std::span<const text::ShapedGlyph> glyphs, PointF start) {
  // As in Chromium, a glyph that only grazes the line leaves it whole, and a gap is as wide again as the line is thick.
  constexpr float kGraze = 0.5;
  const float gap = std::min(line.height, 13.0f);
  std::vector<RectF> parts;
  float from = line.x;
  const auto end_part = [&](float to) {
    if (to > from) parts.push_back(RectF::FromEdges(from, line.y, to, line.Bottom()));
  };
  for (const text::ShapedGlyph& glyph : glyphs) {
    const PointF origin = start + glyph.offset;
    const InkSpan& ink = InkOf(glyph, line.y + kGraze - origin.y, line.Bottom() - kGraze - origin.y);
    if (ink.left > ink.right) continue;
    end_part(std::min(std::round(origin.x + ink.left - gap), line.Right()));
    from = std::max(from, std::round(origin.x + ink.right + gap));
  }
  end_part(line.Right());
  return parts;
}

}  // namespace bulkhead::paint
