#include "renderer_process/paint/scrollbar_painter.h"

#include <cmath>

#include "renderer_process/layout/scrollbars.h"
#include "renderer_process/paint/widget_painter.h"

namespace bulkhead::paint {
namespace {

struct ScrollbarColors {
  Color thumb;
  Color track;
};

// https://drafts.csswg.org/css-scrollbars-1/#scrollbar-color
ScrollbarColors ScrollbarColorsOf(const css::ComputedStyle& style) {
  if (!style.scrollbar_color.empty())
    return {style.Resolve(style.scrollbar_color[0]), style.Resolve(style.scrollbar_color[1])};
  if (style.is_dark) return {Color::FromRgb(0x9F9F9F), Color::FromRgb(0x2C2C2C)};
  return {Color::FromRgb(0x8B8B8B), Color::FromRgb(0xFCFCFC)};
}

void PaintNativeScrollbar(Recorder& recorder, const layout::Scrollbar& bar, layout::Offset origin,
                          const ScrollbarColors& colors) {
  const RectF rect = Snap(bar.rect.Moved(origin));
  const float thickness = bar.is_vertical ? rect.width : rect.height;
  const float margin = std::round(thickness / 5);
  const float half = thickness / 2 - margin;
  recorder.Fill(rect, colors.track);

  const float button = (bar.LengthOf(bar.rect) - bar.LengthOf(bar.track)).ToFloat() / 2;
  const auto point = [&](float along, float across) {
    return rect.Origin() +
           (bar.is_vertical ? PointF{thickness / 2 + across, along} : PointF{along, thickness / 2 + across});
  };
  for (const float outwards : {-1.0f, 1.0f}) {
    const float middle = outwards < 0 ? button / 2 : bar.LengthOf(bar.rect).ToFloat() - button / 2;
    const float reach = outwards * half * 0.6f;
    recorder.Fill(Polyline({point(middle + reach, 0), point(middle - reach, -half), point(middle - reach, half)}),
                  colors.thumb);
  }
  if (bar.thumb.IsEmpty()) return;
  const SizeF corner = {half, half};
  const RectF thumb = RoundedRect{Snap(bar.thumb.Moved(origin))}
                          .Inset(bar.is_vertical ? SideWidths{0, margin, 0, margin} : SideWidths{margin, 0, margin, 0})
                          .rect;
  recorder.Fill(RoundedRect{thumb, {corner, corner, corner, corner}}, colors.thumb);
}

}  // namespace

void PaintScrollbars(Recorder& recorder, const layout::Box& scroller, layout::Offset origin) {
  using enum css::PseudoElement;
  const layout::ScrollbarStyle style = layout::ScrollbarStyle::Of(scroller);
  const ScrollbarColors colors = ScrollbarColorsOf(*style.own);
  const auto paint_part = [&](css::PseudoElement part, const layout::LayoutRect& rect) {
    PaintWidgetPart(recorder, style.Part(part), Snap(rect.Moved(origin)));
  };
  for (const layout::Scrollbar& bar : layout::ScrollbarsOf(scroller)) {
    if (!style.customized_by) PaintNativeScrollbar(recorder, bar, origin, colors);
    paint_part(kScrollbar, bar.rect);
    paint_part(kScrollbarTrack, bar.track);
    paint_part(kScrollbarThumb, bar.thumb);
  }
  const layout::LayoutRect corner = layout::ScrollCornerOf(scroller);
  if (!style.Part(kScrollbarCorner)) recorder.Fill(Snap(corner.Moved(origin)), colors.track);
  paint_part(kScrollbarCorner, corner);
}

}  // namespace bulkhead::paint
