#include "renderer_process/paint/effects.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "renderer_process/paint/svg/svg_painter.h"
#include "renderer_process/platform/path_geometry.h"
#include "renderer_process/platform/svg_syntax.h"

namespace bulkhead::paint {
namespace {

// https://drafts.fxtf.org/filter-effects/#ShorthandEquivalents
Filter FilterOf(const css::FilterFunction& function, const css::ComputedStyle& style) {
  using enum css::FilterFunction::Type;
  const float amount = function.amount;
  const css::Shadow& shadow = function.shadow;
  switch (function.type) {
    case kBlur: return BlurFilter{amount};
    case kHueRotate: return ColorMatrix::HueRotate(amount);
    case kGrayscale: return ColorMatrix::Saturate(1 - amount);
    case kInvert: return ColorMatrix::Linear(1 - 2 * amount, amount);
    case kSepia: return ColorMatrix::Sepia(amount);
    case kOpacity: return ColorMatrix::Opacity(amount);
    case kBrightness: return ColorMatrix::Linear(amount, 0);
    case kContrast: return ColorMatrix::Linear(amount, (1 - amount) / 2);
    case kSaturate: return ColorMatrix::Saturate(amount);
    case kDropShadow:
    case kReference: break;
  }
  return DropShadowFilter{{shadow.x, shadow.y}, shadow.blur, style.Resolve(shadow.color).Premultiplied()};
}

// https://drafts.csswg.org/css-shapes-1/#funcdef-basic-shape-ellipse
RoundedRect EllipseOf(const css::ClipShape& shape, const RectF& box) {
  const PointF center = {shape.lengths[0].Resolve(box.width), shape.lengths[1].Resolve(box.height)};
  const auto radius = [](const css::Length& length, float basis, std::initializer_list<float> to_sides) {
    const auto [closest, farthest] = std::minmax(to_sides);
    return length.IsAuto() ? closest : length.IsNone() ? farthest : length.Resolve(basis);
  };
  const SizeF to_start = {std::abs(center.x), std::abs(center.y)};
  const SizeF to_end = {std::abs(box.width - center.x), std::abs(box.height - center.y)};
  SizeF radii;
  if (shape.type == css::ClipShape::Type::kCircle) {
    radii.width = radii.height =
        radius(shape.lengths[2], std::hypot(box.width, box.height) / std::numbers::sqrt2_v<float>,
               {to_start.width, to_start.height, to_end.width, to_end.height});
  } else {
    radii = {radius(shape.lengths[2], box.width, {to_start.width, to_end.width}),
             radius(shape.lengths[3], box.height, {to_start.height, to_end.height})};
  }
  return {{box.x + center.x - radii.width, box.y + center.y - radii.height, radii.width * 2, radii.height * 2},
          {radii, radii, radii, radii}};
}

RoundedRect InsetOf(const css::ClipShape& shape, const RectF& box) {
  SideWidths by;
  for (size_t i = 0; i < 4; ++i) by[i] = shape.lengths[i].Resolve(i % 2 == 0 ? box.height : box.width);
  RoundedRect inset = RoundedRect{box}.Inset(by);
  for (size_t i = 0; i < shape.radii.size(); ++i) {
    inset.radii[i] = {shape.radii[i].x.Resolve(box.width), shape.radii[i].y.Resolve(box.height)};
  }
  // Which shrinks the corners that overlap.
  return inset.Inset({});
}

Path PolygonOf(const css::ClipShape& shape, const RectF& box) {
  Path path;
  for (size_t i = 0; i < shape.lengths.size(); i += 2) {
    const PointF at =
        box.Origin() + PointF{shape.lengths[i].Resolve(box.width), shape.lengths[i + 1].Resolve(box.height)};
    i == 0 ? path.MoveTo(at) : path.LineTo(at);
  }
  return path;
}

}  // namespace

Filters FiltersOf(const css::SharedList<css::FilterFunction>& functions, const css::ComputedStyle& style,
                  const dom::Element* element) {
  Filters filters;
  for (const css::FilterFunction& function : functions) {
    if (function.type != css::FilterFunction::Type::kReference) {
      filters.push_back(FilterOf(function, style));
    } else if (const dom::Element* filter = FindEffectElement(element, function.url, "filter"_name)) {
      filters.append_range(FiltersOfElement(*filter));
    }
  }
  return filters;
}

Group ClipPathGroupOf(const layout::Box& owner, const BoxShape& shape, const RectF& region) {
  using enum css::ClipShape::Type;
  const css::ComputedStyle& style = owner.Style();
  if (style.clip_path.empty()) return {};
  const css::ClipShape& clip = style.clip_path[0];
  const RoundedRect box = shape.Area(clip.box);
  const FillRule rule = clip.is_even_odd ? FillRule::kEvenOdd : FillRule::kNonZero;
  const AffineTransform from_corner = AffineTransform::Translation(box.rect.x, box.rect.y);
  if (clip.type == kPolygon) return ClipTo(PolygonOf(clip, box.rect), rule);
  if (clip.type == kPath) return ClipTo(Transformed(ParsePathData(clip.text.ToUtf8()), from_corner), rule);
  if (clip.type == kReference) {
    dom::Element* element = FindEffectElement(owner.GetElement(), clip.text, "clipPath"_name);
    const SizeF size = box.rect.GetSize();
    return element ? SvgPainter({}).ClipToElement(*element, from_corner, RectF::At({}, size), size, region) : Group();
  }
  return ClipTo(clip.type == kBox ? box : clip.type == kInset ? InsetOf(clip, box.rect) : EllipseOf(clip, box.rect));
}

// https://drafts.fxtf.org/css-masking/#positioned-masks
Group MaskGroupOf(const css::ComputedStyle& style, const BoxShape& shape, const RectF& region) {
  if (!style.HasMask()) return {};
  constexpr std::array kOperators = {BlendMode::kNormal, BlendMode::kSourceOut, BlendMode::kSourceIn, BlendMode::kXor};
  Recorder recorder(region);
  for (size_t index = style.mask_image.size(); index-- > 0;) {
    const css::BackgroundLayer layer = style.MaskLayerAt(index);
    const css::MaskComposite composite = style.mask_composite.CyclicAt(index, css::MaskComposite::kAdd);
    const bool is_lowest = index + 1 == style.mask_image.size();
    const ScopedGroup blend(recorder, {.blend = kOperators[is_lowest ? 0 : std::to_underlying(composite)]});
    PaintImageLayer(recorder, style, layer, shape.Area(layer.origin).rect, shape.Area(layer.clip));
  }
  return {.clip = shape.border_box.rect,
          .mask = Shared(recorder.Finish()),
          .masks_by_luminance = style.mask_mode.CyclicAt(0, {}) == css::MaskMode::kLuminance};
}

}  // namespace bulkhead::paint
