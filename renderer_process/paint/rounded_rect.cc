#include "renderer_process/paint/rounded_rect.h"

#include <algorithm>

namespace bulkhead::paint {
namespace {

// How far from a corner's ends the control points lie, as a share of the radius, for a cubic to follow an ellipse.
constexpr float kEllipseControl = 0.5523f;

// https://drafts.csswg.org/css-backgrounds-3/#corner-overlap
void ShrinkOverlappingCorners(RoundedRect& shape) {
  const auto& [top_left, top_right, bottom_right, bottom_left] = shape.radii;
  const float across = std::max(top_left.width + top_right.width, bottom_left.width + bottom_right.width);
  const float down = std::max(top_left.height + bottom_left.height, top_right.height + bottom_right.height);
  const float scale = std::min(across > 0 ? shape.rect.width / across : 1, down > 0 ? shape.rect.height / down : 1);
  if (scale >= 1) return;
  for (SizeF& radius : shape.radii) radius = {radius.width * scale, radius.height * scale};
}

void AppendOutline(const RoundedRect& shape, Path& path) {
  const RectF& rect = shape.rect;
  if (rect.IsEmpty()) return;
  const std::array<PointF, 4> corners = {
      {{rect.x, rect.y}, {rect.Right(), rect.y}, {rect.Right(), rect.Bottom()}, {rect.x, rect.Bottom()}}};
  // The direction in which the outline leaves each corner.
  constexpr std::array<PointF, 4> kOnward = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  for (size_t i = 0; i < 4; ++i) {
    const auto from_corner = [&](PointF direction, float share) {
      return corners[i] +
             PointF{direction.x * shape.radii[i].width * share, direction.y * shape.radii[i].height * share};
    };
    const PointF back = -kOnward[(i + 3) % 4];
    i == 0 ? path.MoveTo(from_corner(back, 1)) : path.LineTo(from_corner(back, 1));
    if (shape.radii[i].IsEmpty()) continue;
    path.CubicTo(from_corner(back, 1 - kEllipseControl), from_corner(kOnward[i], 1 - kEllipseControl),
                 from_corner(kOnward[i], 1));
  }
  path.Close();
}

}  // namespace

RectF Snap(const layout::LayoutRect& rect) {
  // A hairline must not vanish.
  const auto size = [](layout::LayoutUnit start, layout::LayoutUnit length) {
    return std::max((start + length).Round() - start.Round(), length.Raw() > 4 ? 1 : 0);
  };
  return ToRectF({rect.x.Round(), rect.y.Round(), size(rect.x, rect.width), size(rect.y, rect.height)});
}

SideWidths WidthsOf(const layout::Edges& edges) {
  return {edges.top.ToFloat(), edges.right.ToFloat(), edges.bottom.ToFloat(), edges.left.ToFloat()};
}

RoundedRect RoundedRect::OfBorderBox(const RectF& rect, const css::ComputedStyle& style) {
  const auto resolve = [&](const css::LengthPair& pair) {
    const SizeF radius{pair.x.Resolve(rect.width), pair.y.Resolve(rect.height)};
    return radius.IsEmpty() ? SizeF{} : radius;
  };
  const css::Corners<css::LengthPair>& radii = style.border_radius;
  RoundedRect shape{
      rect,
      {resolve(radii.top_left), resolve(radii.top_right), resolve(radii.bottom_right), resolve(radii.bottom_left)}};
  ShrinkOverlappingCorners(shape);
  return shape;
}

RoundedRect RoundedRect::Inset(const SideWidths& by) const {
  const auto [top, right, bottom, left] = by;
  RoundedRect inner{{rect.x + left, rect.y + top, std::max(0.0f, rect.width - left - right),
                     std::max(0.0f, rect.height - top - bottom)}};
  for (size_t i = 0; i < 4; ++i) {
    const SizeF radius{radii[i].width - (i == 0 || i == 3 ? left : right), radii[i].height - (i < 2 ? top : bottom)};
    if (!radii[i].IsEmpty() && !radius.IsEmpty()) inner.radii[i] = radius;
  }
  ShrinkOverlappingCorners(inner);
  return inner;
}

Path RoundedRect::Outline() const {
  Path path;
  AppendOutline(*this, path);
  return path;
}

Path RoundedRect::RingAround(const RoundedRect& inner) const {
  Path path = Outline();
  AppendOutline(inner, path);
  return path;
}

}  // namespace bulkhead::paint
