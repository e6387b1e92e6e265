#include "renderer_process/compositor/cairo_support.h"

#include <cmath>

namespace bulkhead::compositor {

CairoPtr<cairo_surface_t> SurfaceOver(const uint32_t* pixels, Size size) {
  auto* bytes = reinterpret_cast<unsigned char*>(const_cast<uint32_t*>(pixels));
  return CairoPtr<cairo_surface_t>(
      cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, size.width, size.height, size.width * 4));
}

void SetMatrix(cairo_t* context, const AffineTransform& t) {
  const cairo_matrix_t matrix = {t.a, t.b, t.c, t.d, t.e, t.f};
  cairo_set_matrix(context, &matrix);
}

void SetSourceColor(cairo_t* context, Color color) {
  cairo_set_source_rgba(context, color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0);
}

void AddRect(cairo_t* context, const RectF& rect) {
  using enum Path::Verb;
  AddPath(context, {{kMove, kLine, kLine, kLine, kClose},
                    {rect.Origin(), {rect.Right(), rect.y}, {rect.Right(), rect.Bottom()}, {rect.x, rect.Bottom()}}});
}

void AddPath(cairo_t* context, const Path& path, PointF offset) {
  // The points are mapped to pixels here, so that they can be kept within Cairo's range.
  cairo_matrix_t matrix;
  cairo_get_matrix(context, &matrix);
  cairo_identity_matrix(context);
  size_t next = 0;
  const auto take = [&] {
    const PointF point = path.points[next++] + offset;
    BasicPoint<double> pixel = {point.x, point.y};
    cairo_matrix_transform_point(&matrix, &pixel.x, &pixel.y);
    const auto bound = [](double value) { return std::fmin(std::fmax(value, -kCairoRange), kCairoRange); };
    return BasicPoint<double>{bound(pixel.x), bound(pixel.y)};
  };
  for (const Path::Verb verb : path.verbs) {
    if (verb == Path::Verb::kClose) {
      cairo_close_path(context);
      continue;
    }
    const auto first = take();
    if (verb == Path::Verb::kCubic) {
      const auto second = take();
      const auto end = take();
      cairo_curve_to(context, first.x, first.y, second.x, second.y, end.x, end.y);
    } else {
      (verb == Path::Verb::kMove ? cairo_move_to : cairo_line_to)(context, first.x, first.y);
    }
  }
  cairo_set_matrix(context, &matrix);
}

}  // namespace bulkhead::compositor
