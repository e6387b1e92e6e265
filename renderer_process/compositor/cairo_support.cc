#include "renderer_process/compositor/cairo_support.h"

namespace bulkhead::compositor {

CairoPtr<cairo_surface_t> SurfaceOver(const uint32_t* pixels, Size size) {
  auto* bytes = reinterpret_cast<unsigned char*>(const_cast<uint32_t*>(pixels));
  return CairoPtr<cairo_surface_t>(
      cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, size.width, size.height, size.width * 4));
}

cairo_matrix_t ToCairo(const AffineTransform& t) { return {t.a, t.b, t.c, t.d, t.e, t.f}; }

void SetSourceColor(cairo_t* context, Color color) {
  cairo_set_source_rgba(context, color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0);
}

void AddRect(cairo_t* context, const RectF& rect) { cairo_rectangle(context, rect.x, rect.y, rect.width, rect.height); }

void AddPath(cairo_t* context, const Path& path, PointF offset) {
  size_t next = 0;
  const auto take = [&] { return path.points[next++] + offset; };
  for (const Path::Verb verb : path.verbs) {
    if (verb == Path::Verb::kClose) {
      cairo_close_path(context);
      continue;
    }
    const PointF first = take();
    if (verb == Path::Verb::kCubic) {
      const PointF second = take();
      const PointF end = take();
      cairo_curve_to(context, first.x, first.y, second.x, second.y, end.x, end.y);
    } else {
      (verb == Path::Verb::kMove ? cairo_move_to : cairo_line_to)(context, first.x, first.y);
    }
  }
}

}  // namespace bulkhead::compositor
