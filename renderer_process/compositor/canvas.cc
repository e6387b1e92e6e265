#include "renderer_process/compositor/canvas.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "renderer_process/image/image.h"

namespace bulkhead::compositor {
namespace {

// Each channel times `factor` / 255, two channels at a time.
uint32_t ScalePixel(uint32_t pixel, uint32_t factor) {
  const auto scale_pair = [factor](uint32_t pair) {
    const uint32_t product = (pair & 0x00ff00ff) * factor + 0x00800080;
    return (product + (product >> 8 & 0x00ff00ff)) & 0xff00ff00;
  };
  return scale_pair(pixel) >> 8 | scale_pair(pixel >> 8);
}

uint32_t PixelOver(uint32_t source, uint32_t backdrop) { return source + ScalePixel(backdrop, 255 - (source >> 24)); }

void SetMatrix(cairo_t* context, const AffineTransform& transform) {
  const cairo_matrix_t matrix = ToCairo(transform);
  cairo_set_matrix(context, &matrix);
}

// The colour `share` of the way between two stops, mixed premultiplied as CSS says.
// https://drafts.csswg.org/css-images-3/#coloring-gradient-line
void AddMixedStop(cairo_pattern_t* pattern, const paint::GradientStop& from, const paint::GradientStop& to,
                  double share) {
  const double alpha = std::lerp(from.color.a, to.color.a, share);
  // Where nothing shows, the colour is that of the stop that does.
  const double weight = alpha > 0 ? share * to.color.a / alpha : 1 - share;
  const auto mix = [&](uint8_t Color::* channel) {
    return std::lerp(from.color.*channel, to.color.*channel, weight) / 255;
  };
  cairo_pattern_add_color_stop_rgba(pattern, std::lerp(from.offset, to.offset, share), mix(&Color::r), mix(&Color::g),
                                    mix(&Color::b), alpha / 255);
}

// Cairo mixes colours that are not premultiplied, so where alpha changes it is given short steps.
void AddGradientStops(cairo_pattern_t* pattern, const std::vector<paint::GradientStop>& stops) {
  for (size_t i = 0; i < stops.size(); ++i) {
    const paint::GradientStop& from = stops[i > 0 ? i - 1 : 0];
    const int steps = from.color.a == stops[i].color.a ? 1 : 16;
    for (int step = steps == 1 ? 1 : 0; step <= steps; ++step)
      AddMixedStop(pattern, from, stops[i], 1.0 * step / steps);
  }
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
  if (clip && state_.transform.IsTranslation()) {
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
  if (!IsOnPixelGrid()) {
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
    if (fill.color.IsOpaque()) {
      FillPixels(row, color);
    } else {
      for (uint32_t& pixel : row) pixel = PixelOver(color, pixel);
    }
  }
}

void Canvas::Draw(const RectF&, const paint::FillPath& fill) {
  const CairoPtr<cairo_t> context = NewContext();
  SetSourceColor(context.get(), fill.color);
  cairo_set_fill_rule(context.get(), CAIRO_FILL_RULE_EVEN_ODD);
  AddPath(context.get(), fill.path);
  cairo_fill(context.get());
}

void Canvas::Draw(const RectF&, const paint::StrokePath& stroke) {
  const CairoPtr<cairo_t> context = NewContext();
  SetSourceColor(context.get(), stroke.color);
  const AffineTransform& t = state_.transform;
  cairo_set_line_width(context.get(),
                       std::fmin(stroke.width, kCairoRange / std::hypot(std::hypot(t.a, t.b), t.c, t.d)));
  cairo_set_line_cap(context.get(), stroke.round_caps ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
  const std::array<double, 2> dashes = {stroke.dash, stroke.gap};
  if (stroke.gap > 0) cairo_set_dash(context.get(), dashes.data(), dashes.size(), 0);
  AddPath(context.get(), stroke.path);
  cairo_stroke(context.get());
}

void Canvas::Draw(const RectF&, const paint::DrawGlyphs& run) {
  // No glyph of a sane font strays further than this from its origin.
  const RectF nearby = ToRectF(state_.clip).Inflated(3 * run.size * state_.transform.Scale() + 1);
  const CairoPtr<cairo_t> context = IsOnPixelGrid() && run.size <= GlyphCache::kMaxFontSize ? nullptr : NewContext();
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
    Stamp(glyphs_.MaskOf(run, glyph.id, phase),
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
  const float scale = state_.transform.Scale();
  const SizeF drawn = {image.tile.width * scale, image.tile.height * scale};
  const auto& [size, pixels] = image.image->BitmapFor(image.smooth ? drawn : SizeF{image::kMaxSide, image::kMaxSide});
  const CairoPtr<cairo_surface_t> source = SurfaceOver(pixels.data(), size);
  const CairoPtr<cairo_pattern_t> pattern(cairo_pattern_create_for_surface(source.get()));
  // Padding keeps the edges of a scaled image from fading.
  cairo_pattern_set_extend(pattern.get(), image.repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD);
  // Bilinear filtering is the fast one, and is enough unless the picture is squeezed on one axis.
  const bool is_squeezed = size.width > 2 * drawn.width || size.height > 2 * drawn.height;
  const cairo_filter_t smooth_filter = is_squeezed ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR;
  cairo_pattern_set_filter(pattern.get(), image.smooth ? smooth_filter : CAIRO_FILTER_NEAREST);
  RectF tile = image.tile;
  if (const auto inverse = state_.transform.Inverse(); inverse && image.repeats) {
    // Cairo's patterns reach only 32,767 pixels, so the copy that counts as the first is one nearby.
    const PointF corner = inverse->Map(PointF{});
    tile.x = corner.x - std::fmod(corner.x - tile.x, tile.width);
    tile.y = corner.y - std::fmod(corner.y - tile.y, tile.height);
  }
  FillWithPattern(image.repeats ? bounds : bounds.Intersection(tile), pattern.get(),
                  {tile.width / size.width, 0, 0, tile.height / size.height, tile.x, tile.y});
}

void Canvas::Draw(const RectF& bounds, const paint::DrawGradient& gradient) {
  // Both are drawn in a space where they are kSpan long, and where Cairo's fixed point has the most to work with.
  constexpr float kSpan = 256;
  const PointF reach = gradient.end - gradient.start;
  const CairoPtr<cairo_pattern_t> pattern(gradient.radial ? cairo_pattern_create_radial(0, 0, 0, 0, 0, kSpan)
                                                          : cairo_pattern_create_linear(0, 0, kSpan, 0));
  AddGradientStops(pattern.get(), gradient.stops);
  cairo_pattern_set_extend(pattern.get(), gradient.repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD);
  const auto [x, y] = PointF{reach.x / kSpan, reach.y / kSpan};
  FillWithPattern(bounds, pattern.get(),
                  gradient.radial ? AffineTransform{x, 0, 0, y, gradient.start.x, gradient.start.y}
                                  : AffineTransform{x, y, -y, x, gradient.start.x, gradient.start.y});
}

void Canvas::FillWithPattern(const RectF& bounds, cairo_pattern_t* pattern, const AffineTransform& pattern_to_item) {
  const CairoPtr<cairo_t> context = NewContext();
  AddRect(context.get(), bounds);
  SetMatrix(context.get(), state_.transform * pattern_to_item);
  cairo_set_source(context.get(), pattern);
  cairo_fill(context.get());
}

void Canvas::DrawLayer(std::span<const uint32_t> layer, const Rect& area, const Path& clip_path, float opacity) {
  const CairoPtr<cairo_t> context = NewContext();
  if (!clip_path.IsEmpty()) {
    cairo_set_fill_rule(context.get(), CAIRO_FILL_RULE_EVEN_ODD);
    AddPath(context.get(), clip_path);
    cairo_clip(context.get());
  }
  cairo_identity_matrix(context.get());
  cairo_set_source_surface(context.get(), SurfaceOver(layer.data(), area.GetSize()).get(), area.x, area.y);
  cairo_paint_with_alpha(context.get(), opacity);
}

}  // namespace bulkhead::compositor
