#include "renderer_process/compositor/shapes.h"

#include <cmath>
#include <numeric>
#include <vector>

namespace bulkhead::compositor {
namespace {

void SetDashes(cairo_t* context, const paint::StrokePath& stroke, const RectF& bounds) {
  // Cairo walks every dash of a path, seen or not. So many of them would look like a solid line.
  constexpr double kMaxDashes = 1 << 20;
  const std::vector<double> dashes(stroke.dashes.begin(), stroke.dashes.end());
  const double period = std::accumulate(dashes.begin(), dashes.end(), 0.0);
  if (period * kMaxDashes > bounds.width + bounds.height) {
    cairo_set_dash(context, dashes.data(), static_cast<int>(dashes.size()), stroke.dash_offset);
  }
}

}  // namespace

void SetFillRule(cairo_t* context, paint::FillRule rule) {
  cairo_set_fill_rule(context, rule == paint::FillRule::kEvenOdd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
}

void Stroke(cairo_t* context, const paint::StrokePath& stroke, const RectF& bounds, const AffineTransform& transform) {
  const AffineTransform& t = transform;
  cairo_set_line_width(context, std::fmin(stroke.width, kCairoRange / std::hypot(std::hypot(t.a, t.b), t.c, t.d)));
  // Cairo has these in the same order.
  cairo_set_line_cap(context, static_cast<cairo_line_cap_t>(stroke.cap));
  cairo_set_line_join(context, static_cast<cairo_line_join_t>(stroke.join));
  cairo_set_miter_limit(context, stroke.miter_limit);
  SetDashes(context, stroke, bounds);
  AddPath(context, stroke.path);
  cairo_stroke(context);
}

}  // namespace bulkhead::compositor
