#include "renderer_process/compositor/small_shapes.h"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/graphics/pixels.h"
#include "renderer_process/platform/path_geometry.h"

namespace bulkhead::compositor {
namespace {

constexpr size_t kMaxSmallPathPoints = 256;
constexpr float kMaxSmallSide = 256;
constexpr float kMaxThinWidth = 4;
constexpr float kCurveTolerance = 0.05f;
// The cosine of a turn so gentle that every kind of join looks like a miter.
constexpr float kGentleTurn = 0.85f;

float DotProduct(PointF a, PointF b) { return a.x * b.x + a.y * b.y; }
PointF Times(PointF vector, float factor) { return {vector.x * factor, vector.y * factor}; }

// Absent unless the path is one small subpath.
std::optional<std::vector<PointF>> SmallPolyline(const Path& path, const AffineTransform& transform) {
  if (path.IsEmpty() || path.points.size() > kMaxSmallPathPoints) return std::nullopt;
  const Path placed = Transformed(path, transform);
  const auto is_near = [start = placed.points[0]](PointF point) {
    return std::abs(point.x - start.x) <= kMaxSmallSide && std::abs(point.y - start.y) <= kMaxSmallSide;
  };
  if (!std::ranges::all_of(placed.points, is_near)) return std::nullopt;
  std::vector<std::vector<PointF>> subpaths = Flatten(placed, kCurveTolerance);
  if (subpaths.size() != 1) return std::nullopt;
  return std::move(subpaths[0]);
}

// Where two lines cross, FreeType adds up their areas. That is right only if the winding is all one way.
bool IsConvex(std::span<const PointF> polygon) {
  bool turns_left = false;
  bool turns_right = false;
  int reversals = 0;
  PointF before = {};
  float heading = 0;
  for (size_t index = 0; index <= polygon.size() + 1; ++index) {
    const PointF edge = polygon[(index + 1) % polygon.size()] - polygon[index % polygon.size()];
    if (DotProduct(edge, edge) < 1e-6f) continue;
    const float turn = before.x * edge.y - before.y * edge.x;
    turns_left |= turn < -1e-3f;
    turns_right |= turn > 1e-3f;
    if (index < polygon.size() && std::abs(edge.x) > 1e-3f) reversals += std::exchange(heading, edge.x) * edge.x < 0;
    before = edge;
  }
  return !(turns_left && turns_right) && reversals <= 2;
}

struct Segment {
  static Segment Between(PointF from, PointF to) {
    const float length = std::sqrt(DotProduct(to - from, to - from));
    return {Times(to - from, 1 / length), length};
  }
  PointF Normal() const { return {-direction.y, direction.x}; }

  PointF direction;
  float length;
};

// From a corner to where the two edges on one side of it meet. Absent if the join is any other shape than that.
std::optional<PointF> MiterOffset(const Segment& in, const Segment& out, float radius,
                                  const paint::StrokePath& stroke) {
  const float cosine = DotProduct(in.direction, out.direction);
  const bool is_mitered =
      stroke.join == paint::LineJoin::kMiter && (1 + cosine) * stroke.miter_limit * stroke.miter_limit >= 2;
  if (cosine < kGentleTurn && !is_mitered) return std::nullopt;
  const PointF offset = Times(in.Normal() + out.Normal(), radius / (1 + cosine));
  const bool fits = 2 * std::abs(DotProduct(offset, in.direction)) <= std::min(in.length, out.length);
  return fits ? std::optional(offset) : std::nullopt;
}

// Forwards along one side of the line, and back along the other.
std::optional<SmallShape> OutlineOf(std::vector<PointF> line, bool is_closed, float radius,
                                    const paint::StrokePath& stroke) {
  line.erase(std::ranges::unique(line, [](PointF a, PointF b) { return DotProduct(a - b, a - b) < 1e-4f; }).begin(),
             line.end());
  if (line.size() < 2) return std::nullopt;
  const Segment first = Segment::Between(line[0], line[1]);
  const Segment last = Segment::Between(line.end()[-2], line.back());
  // A whole circle is seldom closed, and its ends must meet without a notch.
  const PointF gap = line.back() - line[0];
  is_closed |= DotProduct(gap, gap) < 1e-4f && DotProduct(first.direction, last.direction) >= kGentleTurn;
  if (!is_closed && stroke.cap != paint::LineCap::kButt) return std::nullopt;

  SmallShape shape = {std::vector<PointF>(line.size() * 2)};
  Segment in = is_closed ? last : first;
  for (size_t index = 0; index < line.size(); ++index) {
    const Segment out = index + 1 < line.size() ? Segment::Between(line[index], line[index + 1])
                        : is_closed             ? first
                                                : last;
    const std::optional<PointF> offset = MiterOffset(std::exchange(in, out), out, radius, stroke);
    if (!offset) return std::nullopt;
    shape.polygon[index] = line[index] + *offset;
    shape.polygon[shape.polygon.size() - 1 - index] = line[index] - *offset;
  }
  return shape;
}

FT_Library ThreadRasterizer() {
  thread_local const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> kLibrary = [] {
    FT_Library library = nullptr;
    FT_Init_FreeType(&library);
    return std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)>(library, FT_Done_FreeType);
  }();
  return kLibrary.get();
}

}  // namespace

std::optional<SmallShape> SmallShape::Of(const paint::FillPath& fill, const AffineTransform& transform) {
  std::optional<std::vector<PointF>> polygon = fill.shader ? std::nullopt : SmallPolyline(fill.path, transform);
  if (!polygon || !IsConvex(*polygon)) return std::nullopt;
  return SmallShape{*std::move(polygon)};
}

std::optional<SmallShape> SmallShape::Of(const paint::StrokePath& stroke, const AffineTransform& transform) {
  const float width = stroke.width * std::hypot(transform.a, transform.b);
  const bool pen_is_round = transform.a == transform.d && transform.b == -transform.c;
  if (stroke.shader || !stroke.dashes.empty() || !pen_is_round || !(width > 0 && width <= kMaxThinWidth))
    return std::nullopt;
  std::optional<std::vector<PointF>> line = SmallPolyline(stroke.path, transform);
  if (!line) return std::nullopt;
  return OutlineOf(*std::move(line), std::ranges::contains(stroke.path.verbs, Path::Verb::kClose), width / 2, stroke);
}

void SmallShape::Fill(uint32_t color, std::span<uint32_t> pixels, int width, const Rect& clip) const {
  // FreeType's coordinates are narrow, so they start from the shape's own corner.
  const auto [left, right] = std::ranges::minmax(polygon, {}, &PointF::x);
  const auto [top, bottom] = std::ranges::minmax(polygon, {}, &PointF::y);
  const Rect area = EnclosingRect(RectF::FromEdges(left.x, top.y, right.x, bottom.y)).Intersection(clip);
  if (area.IsEmpty()) return;
  // In 64ths of a pixel. The bias makes the cast round alike on both sides of zero.
  const auto to_fixed = [](float length) { return static_cast<FT_Pos>(length * 64 + 65536.5f) - 65536; };
  std::vector<FT_Vector> points(polygon.size());
  std::ranges::transform(polygon, points.begin(), [&](PointF point) {
    return FT_Vector{to_fixed(point.x - area.x), to_fixed(point.y - area.y)};
  });
  std::vector<unsigned char> tags(points.size(), FT_CURVE_TAG_ON);
  auto last = static_cast<unsigned short>(points.size() - 1);
  FT_Outline outline = {
      1, static_cast<unsigned short>(points.size()), points.data(), tags.data(), &last, FT_OUTLINE_NONE};

  struct Target {
    uint32_t color;
    uint32_t* corner;
    ptrdiff_t width;
  } target = {color, &pixels[static_cast<size_t>(area.y) * width + area.x], width};
  FT_Raster_Params parameters = {};
  parameters.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP;
  parameters.clip_box = {0, 0, area.width, area.height};
  parameters.user = &target;
  parameters.gray_spans = [](int y, int count, const FT_Span* spans, void* user) {
    const Target to = *static_cast<Target*>(user);
    for (const FT_Span& span : std::span(spans, count)) {
      BlendPixels({to.corner + y * to.width + span.x, span.len}, ScalePixel(to.color, span.coverage));
    }
  };
  FT_Outline_Render(ThreadRasterizer(), &outline, &parameters);
}

}  // namespace bulkhead::compositor
