#include "renderer_process/paint/replaced_painter.h"

#include <algorithm>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/html/elements/html_canvas_element.h"
#include "renderer_process/html/elements/html_plugin_element.h"
#include "renderer_process/html/elements/navigable_container.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/image/image.h"
#include "renderer_process/layout/tree/box.h"
#include "renderer_process/layout/tree/generated_content.h"
#include "renderer_process/layout/widget_parts.h"
#include "renderer_process/paint/image_painter.h"
#include "renderer_process/paint/svg/svg_painter.h"
#include "renderer_process/paint/widget_painter.h"

namespace bulkhead::paint {
namespace {

using layout::BoxRole;

constexpr Color kControlBorder = Color::FromRgb(0x767676);
constexpr Color kDisabledBorder = {0x76, 0x76, 0x76, 0x4D};
constexpr Color kControlAccent = Color::FromRgb(0x0075FF);
constexpr Color kControlTrack = Color::FromRgb(0xEFEFEF);
constexpr Color kControlField = Color::FromRgb(0xFFFFFF);

constexpr Color kDarkControlField = Color::FromRgb(0x3B3B3B);
constexpr Color kDarkButtonFace = Color::FromRgb(0x6B6B6B);

Color FieldColorOf(const css::ComputedStyle& style) { return style.is_dark ? kDarkControlField : kControlField; }

bool IsDisabledControl(const layout::Box& box) {
  return box.GetElement() && box.GetElement()->HasState(dom::ElementState::kDisabled);
}

// https://drafts.csswg.org/css-ui-4/#widget-accent
Color AccentOf(const layout::Box& box) {
  if (IsDisabledControl(box)) return Color::FromRgb(0xCBCBCB);
  return box.Style().accent_color ? box.Style().Resolve(*box.Style().accent_color) : kControlAccent;
}

RoundedRect Rounded(const RectF& rect, float radius) {
  const float limited = std::min({radius, rect.width / 2, rect.height / 2});
  const SizeF corner{limited, limited};
  return {rect, {corner, corner, corner, corner}};
}

RoundedRect Pill(const RectF& rect) { return Rounded(rect, rect.height); }

RectF Centered(const RectF& in, float width, float height) {
  return {in.x + (in.width - width) / 2, in.y + (in.height - height) / 2, width, height};
}

PointF Within(const RectF& rect, float x, float y) { return {rect.x + rect.width * x, rect.y + rect.height * y}; }

void PaintFramed(Recorder& recorder, const RoundedRect& shape, Color fill, Color border) {
  recorder.Fill(shape.Outset(-0.5f), fill);
  recorder.Fill(shape.RingAround(shape.Outset(-1)), border);
}

// https://drafts.csswg.org/css-images-3/#the-object-fit
void PaintImage(Recorder& recorder, const layout::Box& box, const RoundedRect& content,
                std::shared_ptr<const image::Image> image) {
  if (!image) return;
  const layout::ReplacedContent& replaced = box.Replaced();
  const SizeF natural =
      image::NaturalSize{replaced.width, replaced.height, replaced.ratio}.Concrete(content.rect.GetSize());
  const css::ComputedStyle& style = box.Style();
  RectF tile = content.rect;
  if (style.object_fit != css::ObjectFit::kFill) {
    const auto [contain, cover] = std::minmax({tile.width / natural.width, tile.height / natural.height});
    const float scale = style.object_fit == css::ObjectFit::kContain ? contain
                        : style.object_fit == css::ObjectFit::kCover ? cover
                        : style.object_fit == css::ObjectFit::kNone  ? 1
                                                                     : std::min(contain, 1.0f);
    const SizeF size{natural.width * scale, natural.height * scale};
    tile = {tile.x + style.object_position.x.Resolve(tile.width - size.width),
            tile.y + style.object_position.y.Resolve(tile.height - size.height), size.width, size.height};
  }
  const ScopedGroup corners(recorder, content.IsRounded() ? ClipTo(content) : Group());
  PaintAnyImage(recorder, tile.Intersection(content.rect),
                {.image = std::move(image), .tile = tile, .smooth = IsSmooth(style)});
}

void PaintFrame(Recorder& recorder, const html::NavigableContainer& frame, const RoundedRect& content,
                const PaintOptions& options) {
  const auto* embed = dom::As<html::HtmlPluginElement>(&frame);
  const uint32_t surface_id = frame.ContentFrameId() || !embed ? frame.ContentFrameId() : embed->PluginSurfaceId();
  if (surface_id == 0 || !recorder.Touches(content.rect)) return;
  const ScopedGroup corners(recorder, content.IsRounded() ? ClipTo(content) : Group());
  if (dom::Document* document = frame.LocalContentDocument())
    return PaintChildDocument(recorder, *document, content.rect, options);
  recorder.Add(content.rect, EmbedSurface{surface_id});
}

void PaintBrokenImage(Recorder& recorder, const RectF& rect) {
  constexpr Color kFrame = Color::FromRgb(0xC0C0C0);
  if (rect.width > 18 || rect.height > 18) recorder.Fill(RoundedRect{rect}.RingAround({rect.Inflated(-1)}), kFrame);
  const RectF icon = RectF{rect.x + 1, rect.y + 1, 14, 14}.Intersection(rect);
  PaintFramed(recorder, {icon}, Color::FromRgb(0xC6D8F0), Color::FromRgb(0x9A9A9A));
  recorder.Fill(Polyline({Within(icon, 0.1f, 0.9f), Within(icon, 0.4f, 0.5f), Within(icon, 0.8f, 0.9f)}),
                Color::FromRgb(0x58AE3A));
}

void PaintBullet(Recorder& recorder, const layout::Box& box, const RectF& area) {
  const css::ComputedStyle& style = box.Style();
  const auto size = static_cast<float>(layout::BulletSize(style));
  const RectF rect{box.IsRtl() ? area.Right() - size : area.x, area.y, size, size};
  const float tip = box.IsRtl() ? 0.14f : 0.86f;
  const float base = box.IsRtl() ? 1 : 0;
  switch (style.list_style_type.style) {
    case css::CounterStyle::kCircle: return recorder.Stroke({.path = Pill(rect).Outline(), .color = style.color});
    case css::CounterStyle::kSquare: return recorder.Fill(rect, style.color);
    case css::CounterStyle::kDisclosureOpen:
      return recorder.Fill(Polyline({Within(rect, 0, 0.07f), Within(rect, 1, 0.07f), Within(rect, 0.5f, 0.93f)}),
                           style.color);
    case css::CounterStyle::kDisclosureClosed:
      return recorder.Fill(Polyline({Within(rect, base, 0), Within(rect, tip, 0.5f), Within(rect, base, 1)}),
                           style.color);
    default: return recorder.Fill(Pill(rect), style.color);
  }
}

void PaintTick(Recorder& recorder, const html::HtmlInputElement& input, const RectF& area, Color accent) {
  const Color border = input.HasState(dom::ElementState::kDisabled) ? kDisabledBorder : kControlBorder;
  const Color field = FieldColorOf(*css::StyleOf(input));
  const float side = std::min(area.width, area.height);
  const RectF rect = Centered(area, side, side);
  if (input.GetType() == html::InputType::kRadio) {
    PaintFramed(recorder, Pill(rect), field, input.Checked() ? accent : border);
    if (input.Checked()) recorder.Fill(Pill(rect.Inflated(-side * 0.2f)), accent);
    return;
  }
  if (!input.Checked() && !input.Indeterminate()) return PaintFramed(recorder, Rounded(rect, 2), field, border);
  recorder.Fill(Rounded(rect, 2), accent);
  Path mark = input.Indeterminate()
                  ? Polyline({Within(rect, 0.2f, 0.5f), Within(rect, 0.8f, 0.5f)})
                  : Polyline({Within(rect, 0.2f, 0.5f), Within(rect, 0.4f, 0.7f), Within(rect, 0.8f, 0.2f)});
  recorder.Stroke({.path = std::move(mark), .color = kControlField, .width = side * 0.16f});
}

void PaintGauge(Recorder& recorder, const RectF& area, float fraction, Color color) {
  const RectF track = Centered(area, area.width, area.height / 2);
  PaintFramed(recorder, Pill(track), kControlTrack, Color::FromRgb(0xB2B2B2));
  recorder.Fill(Pill({track.x, track.y, track.width * fraction, track.height}), color);
}

void PaintProgress(Recorder& recorder, const dom::Element& element, const RectF& area, Color accent) {
  const auto number = [&](const Atom& name, double if_absent) {
    return html::ParseFloatingPoint(element.AttributeValue(name).ToUtf8()).value_or(if_absent);
  };
  const bool is_meter = element.IsHtml("meter"_name);
  const double min = is_meter ? number("min"_name, 0) : 0;
  const double range = number("max"_name, 1) - min;
  const double fraction = range > 0 ? std::clamp((number("value"_name, 0) - min) / range, 0.0, 1.0) : 0;
  // A background or a border of the page's own turns the native look off.
  const css::ComputedStyle& style = *css::StyleOf(element);
  const bool is_native = style.appearance != css::Appearance::kNone && !HasBackground(style) &&
                         style.border_width == css::Sides<float>() &&
                         !RoundedRect::OfBorderBox(area, style).IsRounded();
  if (is_meter || is_native) return PaintGauge(recorder, area, fraction, is_meter ? Color::FromRgb(0x107C10) : accent);
  const float width = std::round(area.width * fraction);
  const float left = style.direction == css::Direction::kRtl ? area.Right() - width : area.x;
  PaintWidgetPart(recorder, css::StyleOf(element, css::PseudoElement::kProgressBar), area);
  PaintWidgetPart(recorder, css::StyleOf(element, css::PseudoElement::kProgressValue),
                  {left, area.y, width, area.height});
}

void PaintSlider(Recorder& recorder, const html::HtmlInputElement& input, const RectF& area, Color accent) {
  const float fraction = input.RangeFraction();
  const layout::SliderParts parts = layout::SliderParts::Of(input);
  const bool is_rtl = css::StyleOf(input)->direction == css::Direction::kRtl;
  const RectF thumb = Snap(layout::LayoutRect::Around(parts.ThumbIn(area, is_rtl ? 1 - fraction : fraction)));
  if (parts.has_native_track) PaintGauge(recorder, Centered(area, area.width, 16), is_rtl ? 0 : fraction, accent);
  PaintWidgetPart(recorder, parts.track, Snap(layout::LayoutRect::Around(parts.TrackIn(area))));
  parts.has_native_thumb ? recorder.Fill(Pill(thumb), accent) : PaintWidgetPart(recorder, parts.thumb, thumb);
}

void PaintColorWell(Recorder& recorder, const html::HtmlInputElement& input, const RectF& area) {
  const Color color = Color::FromRgb(html::ParseLegacyColor(input.Value()).value_or(0));
  PaintFramed(recorder, RoundedRect{area}.Inset({4, 2, 4, 2}), color, kControlBorder);
}

void PaintDropDownArrow(Recorder& recorder, const RectF& padding_box, Color color) {
  const RectF arrow = Centered({padding_box.Right() - 16, padding_box.y, 16, padding_box.height}, 8, 4);
  recorder.Stroke({.path = Polyline({Within(arrow, 0, 0), Within(arrow, 0.5f, 1), Within(arrow, 1, 0)}),
                   .color = color,
                   .width = 2});
}

}  // namespace

void PaintReplacedContent(Recorder& recorder, const layout::Fragment& fragment, layout::Offset origin,
                          const BoxShape& shape, const PaintOptions& options) {
  const layout::Box& box = *fragment.box;
  const RoundedRect content{Snap(fragment.ContentBox().Moved(origin)),
                            shape.Area(css::BackgroundBox::kContentBox).radii};
  const bool is_native = box.Style().appearance != css::Appearance::kNone;
  const auto* input = dom::As<html::HtmlInputElement>(box.GetNode());
  const bool clips_parts = box.ClipsOverflow() && (box.Role() == BoxRole::kSlider || box.Role() == BoxRole::kProgress);
  const ScopedGroup clip(recorder, clips_parts ? ClipTo(shape.Area(css::BackgroundBox::kPaddingBox)) : Group());
  switch (box.Role()) {
    case BoxRole::kBullet: return PaintBullet(recorder, box, content.rect);
    case BoxRole::kBrokenImage: return PaintBrokenImage(recorder, content.rect);
    case BoxRole::kProgress: return PaintProgress(recorder, *box.GetElement(), content.rect, AccentOf(box));
    case BoxRole::kSlider: return PaintSlider(recorder, *input, content.rect, AccentOf(box));
    case BoxRole::kColorWell: return PaintColorWell(recorder, *input, content.rect);
    case BoxRole::kCheckbox:
    case BoxRole::kRadio:
      if (is_native) PaintTick(recorder, *input, content.rect, AccentOf(box));
      return;
    case BoxRole::kDropDown:
      if (is_native) PaintDropDownArrow(recorder, shape.Area(css::BackgroundBox::kPaddingBox).rect, box.Style().color);
      return;
    default:
      if (const auto* frame = dom::As<html::NavigableContainer>(box.GetNode()))
        return PaintFrame(recorder, *frame, content, options);
      if (html::IsSvg(box.GetNode())) {
        const ScopedGroup corners(recorder, content.IsRounded() ? ClipTo(content) : Group());
        return PaintSvgRoot(recorder, *box.GetElement(), content.rect);
      }
      const auto* canvas = dom::As<html::HtmlCanvasElement>(box.GetNode());
      PaintImage(recorder, box, content, canvas ? canvas->Snapshot() : box.Replaced().image);
  }
}

void PaintResizeGrip(Recorder& recorder, const BoxShape& shape) {
  const RectF box = shape.Area(css::BackgroundBox::kPaddingBox).rect;
  for (const float size : {3.0f, 7.0f}) {
    const PointF corner = {box.Right() - 1, box.Bottom() - 1};
    recorder.Stroke({.path = Polyline({corner - PointF{size, 0}, corner - PointF{0, size}}), .color = {0, 0, 0, 153}});
  }
}

bool PaintNativeFrame(Recorder& recorder, const layout::Box& box, const BoxShape& shape) {
  const css::ComputedStyle& style = box.Style();
  if (!box.IsControl() || style.appearance == css::Appearance::kNone) return false;
  // The default style sheet gives controls a thin bevel or a grey line, on white or grey.
  const css::BorderStyle line = style.border_style.top;
  const Color border = IsDisabledControl(box) ? kDisabledBorder : kControlBorder;
  const bool has_default_border = line == css::BorderStyle::kInset || line == css::BorderStyle::kOutset ||
                                  (line == css::BorderStyle::kSolid && style.Resolve(style.border_color.top) == border);
  const Color background = style.Resolve(style.background_color);
  const bool has_default_background = background == FieldColorOf(style) ||
                                      (style.is_dark && background == kDarkButtonFace) ||
                                      Color{background.r, background.g, background.b, 255} == kControlTrack;
  if (!has_default_border || !has_default_background || shape.border_box.IsRounded()) return false;
  const Color fill = box.Role() == BoxRole::kDropDown ? FieldColorOf(style) : background;
  PaintFramed(recorder, Rounded(shape.border_box.rect, 2), fill, border);
  return true;
}

}  // namespace bulkhead::paint
