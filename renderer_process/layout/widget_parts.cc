#include "renderer_process/layout/widget_parts.h"

#include <algorithm>

#include "renderer_process/css/style_engine.h"

namespace bulkhead::layout {
namespace {

constexpr float kNativeThumbSize = 16;

SizeF InsetsOf(const css::ComputedStyle& style) {
  return {style.border_width.left + style.border_width.right + style.padding.left.px + style.padding.right.px,
          style.border_width.top + style.border_width.bottom + style.padding.top.px + style.padding.bottom.px};
}

float OuterLength(const css::ComputedStyle& style, const css::Length& length, float basis, float insets) {
  const float size = length.Resolve(basis);
  return style.box_sizing == css::BoxSizing::kBorderBox ? std::max(size, insets) : size + insets;
}

SizeF ThumbSize(const SliderParts& parts, float track_height) {
  if (!parts.thumb) return {};
  if (parts.has_native_thumb) return {kNativeThumbSize, kNativeThumbSize};
  const SizeF insets = InsetsOf(*parts.thumb);
  return {OuterLength(*parts.thumb, parts.thumb->width, 0, insets.width),
          OuterLength(*parts.thumb, parts.thumb->height, track_height, insets.height)};
}

float TrackHeight(const SliderParts& parts, float input_height) {
  if (!parts.track) return 0;
  const float insets = InsetsOf(*parts.track).height;
  if (!parts.track->height.IsKeyword()) return OuterLength(*parts.track, parts.track->height, input_height, insets);
  const float margins = parts.thumb ? parts.thumb->margin.top.px + parts.thumb->margin.bottom.px : 0;
  return std::max(ThumbSize(parts, 0).height + margins, 0.0f) + insets;
}

}  // namespace

SliderParts SliderParts::Of(const dom::Element& input) {
  SliderParts parts = {css::StyleOf(input, css::PseudoElement::kSliderTrack),
                       css::StyleOf(input, css::PseudoElement::kSliderThumb)};
  parts.has_native_track = css::StyleOf(input)->appearance != css::Appearance::kNone;
  parts.has_native_thumb = parts.has_native_track || (parts.thumb && parts.thumb->appearance != css::Appearance::kNone);
  return parts;
}

float SliderParts::Height() const { return TrackHeight(*this, 0); }

RectF SliderParts::TrackIn(const RectF& content_box) const {
  const float height = TrackHeight(*this, content_box.height);
  return {content_box.x, content_box.y + (content_box.height - height) / 2, content_box.width, height};
}

RectF SliderParts::ThumbIn(const RectF& content_box, float fraction) const {
  if (!track || !thumb) return {};
  const RectF outer = TrackIn(content_box);
  const SizeF insets = InsetsOf(*track);
  const SizeF size = ThumbSize(*this, outer.height - insets.height);
  RectF rect = RectF::At({outer.x + track->border_width.left + track->padding.left.px +
                              (outer.width - insets.width - size.width) * fraction,
                          outer.y + track->border_width.top + track->padding.top.px + thumb->margin.top.px},
                         size);
  if (thumb->IsPositioned()) rect.y += thumb->inset.top.Resolve(outer.height - insets.height);
  return rect;
}

}  // namespace bulkhead::layout
