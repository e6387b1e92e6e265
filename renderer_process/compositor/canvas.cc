#include "renderer_process/compositor/canvas.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/graphics/pixels.h"
#include "renderer_process/compositor/shading.h"
#include "renderer_process/compositor/shapes.h"
#include "renderer_process/compositor/small_shapes.h"

namespace bulkhead::compositor {
namespace {

cairo_operator_t OperatorOf(BlendMode mode) {
  constexpr std::array kAfterTheBlendModes = {CAIRO_OPERATOR_ADD,      CAIRO_OPERATOR_DEST_OVER, CAIRO_OPERATOR_ATOP,
                                              CAIRO_OPERATOR_DEST_OUT, CAIRO_OPERATOR_XOR,       CAIRO_OPERATOR_CLEAR,
                                              CAIRO_OPERATOR_SOURCE,   CAIRO_OPERATOR_IN,        CAIRO_OPERATOR_DEST_IN,
                                              CAIRO_OPERATOR_OUT,      CAIRO_OPERATOR_DEST_ATOP};
  const int index = std::to_underlying(mode);
  if (mode == BlendMode::kNormal) return CAIRO_OPERATOR_OVER;
  // Cairo has the blend modes in the standard's order too.
  if (mode <= BlendMode::kLuminosity) return static_cast<cairo_operator_t>(CAIRO_OPERATOR_MULTIPLY + index - 1);
  return kAfterTheBlendModes[index - std::to_underlying(BlendMode::kPlusLighter)];
}

}  // namespace

void FillPixels(std::span<uint32_t> pixels, uint32_t color) {
  constexpr size_t kSeedPixels = 16;
  std::fill_n(pixels.begin(), std::min(kSeedPixels, pixels.size()), color);
  for (size_t done = kSeedPixels; done < pixels.size(); done *= 2) {
    std::memcpy(&pixels[done], pixels.data(), std::min(done, pixels.size() - done) * sizeof color);
  }
}

Canvas::Canvas(std::span<uint32_t> pixels, Size size, const AffineTransform& transform, GlyphCache& glyphs)
    : pixels_(pixels),
      size_(size),
      glyphs_(glyphs),
      surface_(SurfaceOver(pixels.data(), size)),
      state_{.transform = transform, .clip = Rect::At({}, size)} {}

void Canvas::Save(const std::optional<RectF>& clip, const AffineTransform& transform) {
  saved_.push_back(state_);
  if (clip && state_.transform.b == 0 && state_.transform.c == 0) {
    state_.clip = SnapToPixels(*clip);
  } else if (clip) {
    state_.clip = state_.clip.Intersection(EnclosingRect(state_.transform.Map(*clip)));
    slanted_clips_.resize(state_.slanted_clips++);
    slanted_clips_.emplace_back(state_.transform, *clip);
  }
  state_.transform = state_.transform * transform;
}

void Canvas::Restore() {
  state_ = saved_.back();
  saved_.pop_back();
}

// The result lies inside the clip.
Rect Canvas::SnapToPixels(const RectF& rect) const {
  const RectF mapped = state_.transform.Map(rect);
  const auto snap = [](float edge) { return std::floor(edge + 0.5f); };
  return EnclosingRect(RectF::FromEdges(snap(mapped.x), snap(mapped.y), snap(mapped.Right()), snap(mapped.Bottom())))
      .Intersection(state_.clip);
}

CairoPtr<cairo_t> Canvas::NewContext() const {
  cairo_surface_mark_dirty(surface_.get());
  CairoPtr<cairo_t> context(cairo_create(surface_.get()));
  AddRect(context.get(), ToRectF(state_.clip));
  cairo_clip(context.get());
  for (const auto& [transform, clip] : std::span(slanted_clips_).first(state_.slanted_clips)) {
    SetMatrix(context.get(), transform);
    AddRect(context.get(), clip);
    cairo_clip(context.get());
  }
  SetMatrix(context.get(), state_.transform);
  return context;
}

void Canvas::Draw(const RectF& bounds, const paint::FillRect& fill) {
  // Snapping would lose the thin lines of a box that is scaled down.
  if (!IsOnPixelGrid() || state_.transform.a < 1) {
    const CairoPtr<cairo_t> context = NewContext();
    SetSourceColor(context.get(), fill.color);
    AddRect(context.get(), bounds);
    cairo_fill(context.get());
    return;
  }
  const Rect area = SnapToPixels(bounds);
  const uint32_t color = fill.color.Premultiplied();
  for (int y = area.y; y < area.Bottom(); ++y) {
    const std::span<uint32_t> row = pixels_.subspan(y * size_.width + area.x, area.width);
    fill.color.IsOpaque() ? FillPixels(row, color) : BlendPixels(row, color);
  }
}

void Canvas::DrawShape(const RectF& bounds, Color color, const paint::Shader* shader, const auto& draw) {
  const CairoPtr<cairo_t> context = NewContext();
  // Cairo fills with a pattern or with an alpha, but not with both at once.
  const bool needs_layer = shader && !color.IsOpaque();
  if (needs_layer) cairo_push_group(context.get());
  if (shader) {
    const Rect area = EnclosingRect(state_.transform.Map(bounds)).Intersection(state_.clip);
    SetSourceShader(context.get(), *shader, state_.transform, area, glyphs_);
  } else {
    SetSourceColor(context.get(), color);
  }
  draw(context.get());
  if (!needs_layer) return;
  cairo_pop_group_to_source(context.get());
  cairo_paint_with_alpha(context.get(), color.a / 255.0);
}

void Canvas::Draw(const RectF& bounds, const paint::FillWithShader& fill) {
  DrawShape(bounds, Color::FromRgb(0), &fill.shader, [&](cairo_t* context) {
    AddRect(context, bounds);
    cairo_fill(context);
  });
}

bool Canvas::DrawIfSmall(const auto& item) {
  const std::optional<SmallShape> shape =
      state_.slanted_clips == 0 ? SmallShape::Of(item, state_.transform) : std::nullopt;
  if (shape) shape->Fill(item.color.Premultiplied(), pixels_, size_.width, state_.clip);
  return shape.has_value();
}

void Canvas::Draw(const RectF& bounds, const paint::FillPath& fill) {
  if (DrawIfSmall(fill)) return;
  DrawShape(bounds, fill.color, fill.shader.get(), [&](cairo_t* context) {
    SetFillRule(context, fill.rule);
    AddPath(context, fill.path);
    cairo_fill(context);
  });
}

void Canvas::Draw(const RectF& bounds, const paint::StrokePath& stroke) {
  if (DrawIfSmall(stroke)) return;
  DrawShape(bounds, stroke.color, stroke.shader.get(),
            [&](cairo_t* context) { Stroke(context, stroke, bounds, state_.transform); });
}

void Canvas::Draw(const RectF&, const paint::DrawGlyphs& run) {
  // No glyph of a sane font strays further than this from its origin.
  const RectF nearby = ToRectF(state_.clip).Inflated(3 * run.size * state_.transform.Scale() + 1);
  const float size = run.size * state_.transform.a;
  const CairoPtr<cairo_t> context = IsOnPixelGrid() && size <= GlyphCache::kMaxFontSize ? nullptr : NewContext();
  const uint32_t color = run.color.Premultiplied();
  for (const paint::PositionedGlyph& glyph : run.glyphs) {
    const PointF origin = state_.transform.Map(glyph.origin);
    if (!nearby.Contains(origin)) continue;
    if (context) {
      AddPath(context.get(), run.typeface->Outline(glyph.id, run.size, run.synthesis), glyph.origin);
      continue;
    }
    const auto steps = static_cast<int>(std::floor(origin.x * GlyphCache::kPhases + 0.5f));
    const int phase = steps & (GlyphCache::kPhases - 1);
    Stamp(glyphs_.MaskOf(run, size, glyph.id, phase),
          {(steps - phase) / GlyphCache::kPhases, static_cast<int>(std::floor(origin.y + 0.5f))}, color);
  }
  if (!context) return;
  SetSourceColor(context.get(), run.color);
  cairo_fill(context.get());
}

void Canvas::Stamp(const GlyphMask& mask, Point origin, uint32_t color) {
  const Rect placed = mask.bounds.Translated(origin);
  const Rect area = placed.Intersection(state_.clip);
  for (int y = area.y; y < area.Bottom(); ++y) {
    const uint8_t* coverage = &mask.coverage[(y - placed.y) * mask.stride + area.x - placed.x];
    uint32_t* row = &pixels_[y * size_.width + area.x];
    for (int x = 0; x < area.width; ++x) {
      if (coverage[x] != 0) row[x] = PixelOver(ScalePixel(color, coverage[x]), row[x]);
    }
  }
}

void Canvas::Draw(const RectF& bounds, const paint::DrawImage& image) {
  const paint::Pattern pattern{.image = image.image,
                               .size = image.tile.GetSize(),
                               .repeats_x = image.repeats,
                               .repeats_y = image.repeats,
                               .smooth = image.smooth,
                               .part = image.part};
  Draw(bounds, paint::FillWithShader{{pattern, AffineTransform::Translation(image.tile.x, image.tile.y)}});
}

void Canvas::DrawLayer(std::span<const uint32_t> layer, const Rect& area, int scale, const paint::Group& group) {
  const CairoPtr<cairo_t> context = NewContext();
  if (!group.clip_path.IsEmpty()) {
    SetFillRule(context.get(), group.clip_rule);
    AddPath(context.get(), group.clip_path);
    cairo_clip(context.get());
  }
  SetMatrix(context.get(), {static_cast<float>(scale), 0, 0, static_cast<float>(scale)});
  cairo_set_operator(context.get(), OperatorOf(group.blend));
  cairo_set_source_surface(context.get(), SurfaceOver(layer.data(), area.GetSize()).get(), area.x, area.y);
  cairo_pattern_set_filter(cairo_get_source(context.get()), CAIRO_FILTER_BILINEAR);
  cairo_paint_with_alpha(context.get(), group.opacity);
}

}  // namespace bulkhead::compositor
