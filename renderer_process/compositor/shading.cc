#include "renderer_process/compositor/shading.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "renderer_process/compositor/raster.h"
#include "renderer_process/image/image.h"

namespace bulkhead::compositor {
namespace {

using paint::Gradient;
using paint::GradientStop;

// A pattern's picture is drawn no larger than this.
constexpr float kMaxPatternSide = 2048;

// The colour `share` of the way between two stops: red, green, blue and alpha from 0 to 1, not premultiplied.
// https://drafts.csswg.org/css-images-3/#coloring-gradient-line
std::array<double, 4> MixStops(Color from, Color to, double share, bool premultiplies) {
  const double alpha = std::lerp(from.a, to.a, share);
  // Where nothing shows, the colour is that of the stop that does.
  const double weight = !premultiplies ? share : alpha > 0 ? share * to.a / alpha : 1 - share;
  const auto mix = [&](uint8_t Color::* channel) { return std::lerp(from.*channel, to.*channel, weight) / 255; };
  return {mix(&Color::r), mix(&Color::g), mix(&Color::b), alpha / 255};
}

// Cairo mixes colours that are not premultiplied, so where alpha changes it is given short steps.
void AddGradientStops(cairo_pattern_t* pattern, const Gradient& gradient) {
  for (size_t i = 0; i < gradient.stops.size(); ++i) {
    const GradientStop& from = gradient.stops[i > 0 ? i - 1 : 0];
    const GradientStop& to = gradient.stops[i];
    const int steps = from.color.a == to.color.a || !gradient.premultiplies ? 1 : 16;
    for (int step = steps == 1 ? 1 : 0; step <= steps; ++step) {
      const double share = 1.0 * step / steps;
      const auto [red, green, blue, alpha] = MixStops(from.color, to.color, share, gradient.premultiplies);
      cairo_pattern_add_color_stop_rgba(pattern, std::lerp(from.offset, to.offset, share), red, green, blue, alpha);
    }
  }
}

uint32_t ConicPixel(const Gradient& gradient, PointF from_center) {
  const double turn = std::atan2(from_center.x, -from_center.y) * 180 / std::numbers::pi;
  double offset = (turn < 0 ? turn + 360 : turn) / gradient.sweep;
  if (gradient.spread != paint::Spread::kPad) offset -= std::floor(offset);
  const auto after = std::ranges::upper_bound(gradient.stops, offset, {}, &GradientStop::offset);
  if (after == gradient.stops.begin()) return after->color.Premultiplied();
  if (after == gradient.stops.end()) return after[-1].color.Premultiplied();
  const auto mixed = MixStops(after[-1].color, after->color,
                              (offset - after[-1].offset) / (after->offset - after[-1].offset), gradient.premultiplies);
  const auto byte = [&](size_t i) { return static_cast<uint8_t>(std::lround(mixed[i] * 255)); };
  return Color{byte(0), byte(1), byte(2), byte(3)}.Premultiplied();
}

CairoPtr<cairo_surface_t> NewSurface(Size size) {
  return CairoPtr<cairo_surface_t>(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.width, size.height));
}

// Empty if Cairo could not make the surface.
std::span<uint32_t> PixelsOf(cairo_surface_t* surface) {
  return {reinterpret_cast<uint32_t*>(cairo_image_surface_get_data(surface)),
          static_cast<size_t>(cairo_image_surface_get_width(surface)) * cairo_image_surface_get_height(surface)};
}

// Cairo has no conic gradient, so each pixel is computed here.
void SetConicSource(cairo_t* context, const Gradient& gradient, const AffineTransform& transform, const Rect& area) {
  const float angle = gradient.start_angle * std::numbers::pi_v<float> / 180;
  const AffineTransform turn = {std::cos(angle), std::sin(angle),  -std::sin(angle),
                                std::cos(angle), gradient.start.x, gradient.start.y};
  const AffineTransform inverse = (transform * turn).Inverse().value_or(AffineTransform{});
  const CairoPtr<cairo_surface_t> surface = NewSurface(area.GetSize());
  const std::span<uint32_t> pixels = PixelsOf(surface.get());
  for (size_t i = 0; i < pixels.size() && !gradient.stops.empty(); ++i) {
    const auto [y, x] = std::div(static_cast<int>(i), area.width);
    pixels[i] = ConicPixel(gradient, inverse.Map(PointF{area.x + x + 0.5f, area.y + y + 0.5f}));
  }
  cairo_surface_mark_dirty(surface.get());
  cairo_identity_matrix(context);
  cairo_set_source_surface(context, surface.get(), area.x, area.y);
}

void SetSource(cairo_t* context, const Gradient& gradient, const AffineTransform& transform, const Rect& area,
               GlyphCache&) {
  if (gradient.type == Gradient::Type::kConic) return SetConicSource(context, gradient, transform, area);
  // It is drawn in a space where it is kSpan long, and where Cairo's fixed point has the most to work with.
  constexpr float kSpan = 256;
  const PointF reach = gradient.end - gradient.start;
  const float unit =
      std::max({std::hypot(reach.x, reach.y), gradient.start_radius, gradient.end_radius, 1e-6f}) / kSpan;
  const CairoPtr<cairo_pattern_t> pattern(gradient.type == Gradient::Type::kRadial
                                              ? cairo_pattern_create_radial(0, 0, gradient.start_radius / unit,
                                                                            reach.x / unit, reach.y / unit,
                                                                            gradient.end_radius / unit)
                                              : cairo_pattern_create_linear(0, 0, reach.x / unit, reach.y / unit));
  AddGradientStops(pattern.get(), gradient);
  constexpr std::array kExtends = {CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT, CAIRO_EXTEND_REFLECT};
  cairo_pattern_set_extend(pattern.get(), kExtends[std::to_underlying(gradient.spread)]);
  SetMatrix(context, transform * AffineTransform{unit, 0, 0, unit, gradient.start.x, gradient.start.y});
  cairo_set_source(context, pattern.get());
}

// The tile's pixels, about `drawn` in size.
CairoPtr<cairo_surface_t> TileSurfaceOf(const paint::Pattern& pattern, SizeF drawn, GlyphCache& glyphs) {
  if (pattern.image) {
    const auto& [size, pixels] =
        pattern.image->BitmapFor(pattern.smooth ? drawn : SizeF{image::kMaxSide, image::kMaxSide});
    return SurfaceOver(pixels.data(), size);
  }
  const auto side = [](float px) {
    return static_cast<int>(std::fmin(std::fmax(std::ceil(px - 0.01F), 1), kMaxPatternSide));
  };
  const Size size = {side(drawn.width), side(drawn.height)};
  CairoPtr<cairo_surface_t> surface = NewSurface(size);
  if (const std::span<uint32_t> pixels = PixelsOf(surface.get()); pattern.picture && !pixels.empty()) {
    RasterInto(*pattern.picture, pixels, size,
               {size.width / pattern.size.width, 0, 0, size.height / pattern.size.height, 0, 0}, glyphs);
  }
  cairo_surface_mark_dirty(surface.get());
  return surface;
}

void SetSource(cairo_t* context, const paint::Pattern& pattern, const AffineTransform& transform, const Rect& area,
               GlyphCache& glyphs) {
  const SizeF drawn = {pattern.size.width * std::hypot(transform.a, transform.b),
                       pattern.size.height * std::hypot(transform.c, transform.d)};
  const CairoPtr<cairo_surface_t> surface = TileSurfaceOf(pattern, drawn, glyphs);
  const SizeF size =
      ToSizeF({cairo_image_surface_get_width(surface.get()), cairo_image_surface_get_height(surface.get())});
  CairoPtr<cairo_pattern_t> source(cairo_pattern_create_for_surface(surface.get()));
  if (pattern.part) {
    const AffineTransform to_pixels = {.a = size.width / pattern.size.width, .d = size.height / pattern.size.height};
    const RectF part = ToRectF(EnclosingRect(to_pixels.Map(*pattern.part))).Intersection(RectF::At({}, size));
    const CairoPtr<cairo_surface_t> slice(
        cairo_surface_create_for_rectangle(surface.get(), part.x, part.y, part.width, part.height));
    source.reset(cairo_pattern_create_for_surface(slice.get()));
    const cairo_matrix_t shift = {1, 0, 0, 1, -part.x, -part.y};
    cairo_pattern_set_matrix(source.get(), &shift);
  }
  // Padding keeps the edges of a scaled image from fading.
  cairo_pattern_set_extend(source.get(),
                           pattern.repeats_x || pattern.repeats_y ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD);
  // Bilinear filtering is the fast one, and is enough unless the picture is squeezed on one axis.
  const bool is_squeezed = size.width > 2 * drawn.width || size.height > 2 * drawn.height;
  const cairo_filter_t smooth_filter = is_squeezed ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR;
  cairo_pattern_set_filter(source.get(), pattern.smooth ? smooth_filter : CAIRO_FILTER_NEAREST);

  // Cairo's patterns reach only 32,767 pixels, so the copy that counts as the first is one nearby.
  const RectF seen = transform.Inverse().value_or(AffineTransform{}).Map(ToRectF(area));
  const PointF first = {pattern.repeats_x ? seen.x - std::fmod(seen.x, pattern.size.width) : 0,
                        pattern.repeats_y ? seen.y - std::fmod(seen.y, pattern.size.height) : 0};
  if (!pattern.repeats_x || !pattern.repeats_y) {
    const RectF around = seen.Inflated(1);
    SetMatrix(context, transform);
    AddRect(context, around.Intersection({pattern.repeats_x ? around.x : 0, pattern.repeats_y ? around.y : 0,
                                          pattern.repeats_x ? around.width : pattern.size.width,
                                          pattern.repeats_y ? around.height : pattern.size.height}));
    cairo_clip(context);
  }
  SetMatrix(context, transform * AffineTransform{pattern.size.width / size.width, 0, 0,
                                                 pattern.size.height / size.height, first.x, first.y});
  cairo_set_source(context, source.get());
}

}  // namespace

void SetSourceShader(cairo_t* context, const paint::Shader& shader, const AffineTransform& transform, const Rect& area,
                     GlyphCache& glyphs) {
  std::visit([&](const auto& source) { SetSource(context, source, transform * shader.transform, area, glyphs); },
             shader.source);
  SetMatrix(context, transform);
}

}  // namespace bulkhead::compositor
