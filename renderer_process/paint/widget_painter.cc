#include "renderer_process/paint/widget_painter.h"

#include "renderer_process/paint/background_painter.h"
#include "renderer_process/paint/border_painter.h"

namespace bulkhead::paint {

void PaintWidgetPart(Recorder& recorder, const css::ComputedStyle* style, const RectF& rect) {
  if (!style || rect.IsEmpty() || style->visibility != css::Visibility::kVisible) return;
  const SizeF size = rect.GetSize();
  const PointF center = rect.Origin() + PointF{size.width / 2, size.height / 2};
  AffineTransform transform = AffineTransform::Translation(center.x, center.y);
  for (const css::TransformSteps* steps : {&style->translate, &style->rotate, &style->scale, &style->transform}) {
    if (!steps->empty()) transform = transform * ToAffine(MatrixOf(css::ResolveTransform(*steps, size), size), size);
  }
  const ScopedGroup group(recorder, {.transform = transform * AffineTransform::Translation(-center.x, -center.y),
                                     .opacity = style->opacity});
  const auto& [top, right, bottom, left] = style->border_width;
  const BoxShape shape = {RoundedRect::OfBorderBox(rect, *style), {top, right, bottom, left}};
  PaintBoxShadows(recorder, *style, shape, /*inset=*/false);
  PaintBackground(recorder, *style, shape, shape, rect);
  PaintBoxShadows(recorder, *style, shape, /*inset=*/true);
  PaintBorder(recorder, shape.border_box, shape.border, BorderSidesOf(*style));
}

}  // namespace bulkhead::paint
