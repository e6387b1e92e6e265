#include "renderer_process/css/computed_style.h"

#include <algorithm>

#include "renderer_process/css/properties/property.h"

namespace bulkhead::css {

Containment ComputedStyle::UsedContainment() const {
  Containment used = contain;
  used.size |= container_type == ContainerType::kSize || content_visibility == ContentVisibility::kHidden;
  used.inline_size |= used.size || container_type == ContainerType::kInlineSize;
  if (content_visibility != ContentVisibility::kVisible) used.layout = used.paint = true;
  return used;
}

BackgroundLayer ComputedStyle::BackgroundLayerAt(size_t index) const {
  const BackgroundLayer initial;
  return {.image = background_image.CyclicAt(index, initial.image),
          .position = {background_position_x.CyclicAt(index, initial.position.x),
                       background_position_y.CyclicAt(index, initial.position.y)},
          .size = background_size.CyclicAt(index, initial.size),
          .repeat = background_repeat.CyclicAt(index, initial.repeat),
          .attachment = background_attachment.CyclicAt(index, initial.attachment),
          .origin = background_origin.CyclicAt(index, initial.origin),
          .clip = background_clip.CyclicAt(index, initial.clip)};
}

BackgroundLayer ComputedStyle::MaskLayerAt(size_t index) const {
  const BackgroundLayer initial;
  return {.image = mask_image.CyclicAt(index, initial.image),
          .position = {mask_position_x.CyclicAt(index, initial.position.x),
                       mask_position_y.CyclicAt(index, initial.position.y)},
          .size = mask_size.CyclicAt(index, initial.size),
          .repeat = mask_repeat.CyclicAt(index, initial.repeat),
          .origin = mask_origin.CyclicAt(index, BackgroundBox::kBorderBox),
          .clip = mask_clip.CyclicAt(index, initial.clip)};
}

bool ComputedStyle::HasMask() const { return !std::ranges::all_of(mask_image, &StyleImage::IsNone); }

bool ComputedStyle::WillChange(const Atom& property) const { return std::ranges::contains(will_change, property); }

bool ComputedStyle::IsTransformRoot() const {
  return !transform.empty() || !translate.empty() || !rotate.empty() || !scale.empty() || perspective ||
         transform_style == TransformStyle::kPreserve3d || !filter.empty() || !backdrop_filter.empty() ||
         animates_transform || std::ranges::any_of(will_change, [](const Atom& name) {
           return name == "transform"_name || name == "translate"_name || name == "rotate"_name ||
                  name == "scale"_name || name == "perspective"_name || name == "filter"_name;
         });
}

bool ComputedStyle::IsGroup() const {
  return opacity < 1 || animates_opacity || !filter.empty() || !backdrop_filter.empty() || !clip_path.empty() ||
         isolation == Isolation::kIsolate || mix_blend_mode != BlendMode::kNormal ||
         (!mask_image.empty() && HasMask()) || (!will_change.empty() && WillChange("opacity"_name));
}

const ComputedStyle& InitialStyle() {
  // It holds nothing that is counted, so threads can share it.
  static const ComputedStyle initial;
  return initial;
}

RefPtr<ComputedStyle> InheritingStyle(const ComputedStyle& parent) {
  RefPtr<ComputedStyle> style = MakeRef<ComputedStyle>();
  static_cast<InheritedStyle&>(*style) = parent;
  return style;
}

StylePtr AnonymousStyle(const ComputedStyle& parent, Display display) {
  RefPtr<ComputedStyle> style = InheritingStyle(parent);
  style->display = style->original_display = display;
  style->border_width = {};
  style->outline_width = 0;
  return style;
}

bool HaveSameValues(const ComputedStyle& a, const ComputedStyle& b) {
  return &a == &b || (a.InheritedStyle::operator==(b) && a.NonInheritedStyle::operator==(b));
}

Stage StageOfChange(const ComputedStyle& before, const ComputedStyle& after) {
  if (&before == &after) return Stage::kNone;
  Stage stage = Stage::kNone;
  if (before.applied_text_decorations != after.applied_text_decorations ||
      before.animates_opacity != after.animates_opacity) {
    stage = Stage::kPaint;
  }
  if (before.language != after.language || before.IsTransformRoot() != after.IsTransformRoot() ||
      before.shows_scrollbars != after.shows_scrollbars || before.effective_zoom != after.effective_zoom ||
      before.original_display != after.original_display ||
      before.has_quirky_margin_top != after.has_quirky_margin_top ||
      before.has_quirky_margin_bottom != after.has_quirky_margin_bottom) {
    stage = Stage::kLayout;
  }
  for (const Longhand& longhand : Longhands()) {
    if (longhand.invalidates > stage && !longhand.equal(before, after)) stage = longhand.invalidates;
  }
  return stage;
}

}  // namespace bulkhead::css
