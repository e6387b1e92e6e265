#include "renderer_process/compositor/glyph_cache.h"

#include <algorithm>
#include <bit>

#include "renderer_process/compositor/cairo_support.h"

namespace bulkhead::compositor {
namespace {

constexpr size_t kMaxGlyphCacheBytes = size_t{2} << 20;
// A font can claim any outline. What lies further than this from the origin is cut off.
constexpr Rect kLargestGlyph = {-1024, -512, 2048, 1024};

GlyphMask FillGlyph(const Path& outline, float shift) {
  if (outline.IsEmpty()) return {};
  const auto [left, right] = std::ranges::minmax(outline.points, {}, &PointF::x);
  const auto [top, bottom] = std::ranges::minmax(outline.points, {}, &PointF::y);
  GlyphMask mask;
  mask.bounds =
      EnclosingRect(RectF::FromEdges(left.x + shift, top.y, right.x + shift, bottom.y)).Intersection(kLargestGlyph);
  if (mask.bounds.IsEmpty()) return {};
  mask.stride = cairo_format_stride_for_width(CAIRO_FORMAT_A8, mask.bounds.width);
  mask.coverage.resize(static_cast<size_t>(mask.stride) * mask.bounds.height);

  const CairoPtr<cairo_surface_t> surface(cairo_image_surface_create_for_data(
      mask.coverage.data(), CAIRO_FORMAT_A8, mask.bounds.width, mask.bounds.height, mask.stride));
  const CairoPtr<cairo_t> context(cairo_create(surface.get()));
  AddPath(context.get(), outline, PointF{shift, 0} - ToPointF(mask.bounds.Origin()));
  cairo_fill(context.get());
  return mask;
}

}  // namespace

size_t GlyphCache::KeyHash::operator()(const Key& key) const {
  return ((size_t{key.typeface} * 31 + std::bit_cast<uint32_t>(key.size)) * 65599 + key.glyph) * kPhases + key.phase;
}

const GlyphMask& GlyphCache::MaskOf(const paint::DrawGlyphs& run, float size, text::GlyphId glyph, int phase) {
  if (bytes_ > kMaxGlyphCacheBytes) *this = {};
  const auto [slot, is_new] = masks_.try_emplace({run.typeface->Id(), size, glyph, run.synthesis, phase});
  if (is_new) {
    slot->second = FillGlyph(run.typeface->Outline(glyph, size, run.synthesis), static_cast<float>(phase) / kPhases);
    bytes_ += sizeof(*slot) + slot->second.coverage.size();
  }
  return slot->second;
}

}  // namespace bulkhead::compositor
