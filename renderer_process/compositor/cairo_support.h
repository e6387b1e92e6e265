// Ownership of Cairo's objects, and our geometry in its terms.
#pragma once

#include <cairo.h>

#include <memory>

#include "renderer_process/platform/affine_transform.h"
#include "renderer_process/platform/color.h"
#include "renderer_process/platform/path.h"

namespace bulkhead::compositor {

// Cairo computes in fixed point, and crashes when that overflows. No point or width in pixels may pass this.
inline constexpr double kCairoRange = 1 << 19;

struct CairoDeleter {
  void operator()(cairo_t* context) const { cairo_destroy(context); }
  void operator()(cairo_surface_t* surface) const { cairo_surface_destroy(surface); }
  void operator()(cairo_pattern_t* pattern) const { cairo_pattern_destroy(pattern); }
};
template <typename T>
using CairoPtr = std::unique_ptr<T, CairoDeleter>;

// Over premultiplied pixels that have no gaps between rows. Cairo writes to them only if it is drawn on.
CairoPtr<cairo_surface_t> SurfaceOver(const uint32_t* pixels, Size size);

void SetMatrix(cairo_t* context, const AffineTransform& transform);
void SetSourceColor(cairo_t* context, Color color);
void AddRect(cairo_t* context, const RectF& rect);
void AddPath(cairo_t* context, const Path& path, PointF offset = {});

}  // namespace bulkhead::compositor
