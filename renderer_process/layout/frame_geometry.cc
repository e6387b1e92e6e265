#include "renderer_process/layout/frame_geometry.h"

#include <algorithm>
#include <cmath>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::layout {
namespace {

struct FramePlacement {
  PointF origin;
  SizeF scale;
};

FramePlacement PlacementOfFrame(dom::Element& owner) {
  const DomRect& outer = GetBoundingClientRect(owner);
  const css::ComputedStyle* style = owner.Box() ? css::StyleOf(owner) : nullptr;
  if (!style || outer.Width() == 0 || outer.Height() == 0) return {{}, {1, 1}};
  // offsetWidth is rounded, which must not pass for a scale.
  const auto scale_of = [](double shown, int laid_out) {
    return std::abs(shown - laid_out) < 1 ? 1 : static_cast<float>(shown / laid_out);
  };
  const SizeF scale = {scale_of(outer.Width(), OffsetWidth(owner)), scale_of(outer.Height(), OffsetHeight(owner))};
  return {{static_cast<float>(outer.X()) +
               (static_cast<float>(ClientLeft(owner)) + style->padding.left.Resolve(0)) * scale.width,
           static_cast<float>(outer.Y()) +
               (static_cast<float>(ClientTop(owner)) + style->padding.top.Resolve(0)) * scale.height},
          scale};
}

}  // namespace

Size SizeInsideFrame(dom::Element& owner) {
  const Size padding_box = {ClientWidth(owner), ClientHeight(owner)};
  const css::ComputedStyle* style = owner.Box() ? css::StyleOf(owner) : nullptr;
  if (!style) return {};
  const auto& padding = style->padding;
  return {std::max(0, padding_box.width - static_cast<int>(padding.left.Resolve(0) + padding.right.Resolve(0))),
          std::max(0, padding_box.height - static_cast<int>(padding.top.Resolve(0) + padding.bottom.Resolve(0)))};
}

PointF PointInsideFrame(dom::Element& owner, PointF outside) {
  const auto [origin, scale] = PlacementOfFrame(owner);
  return {(outside.x - origin.x) / scale.width, (outside.y - origin.y) / scale.height};
}

PointF PointOutsideFrame(dom::Element& owner, PointF inside) {
  const auto [origin, scale] = PlacementOfFrame(owner);
  return {origin.x + inside.x * scale.width, origin.y + inside.y * scale.height};
}

}  // namespace bulkhead::layout
