#include "renderer_process/paint/layer_painter.h"

#include <algorithm>

#include "renderer_process/layout/placement.h"
#include "renderer_process/paint/placement_group.h"

namespace bulkhead::paint {
namespace {

// The box that clip paths and masks refer to.
BoxShape ReferenceShapeOf(const layout::Box& layer, layout::Offset origin) {
  if (layer.placement.fragment) return FragmentPainter::ShapeOf(*layer.placement.fragment, origin);
  return {{Snap(layout::BoundsOf(layout::RectsInFlow(layer)).Moved(origin))}};
}

}  // namespace

template <typename Painter>
void LayerPainter::WithClips(std::span<const layout::OverflowClip> clips, const Painter& paint) {
  if (clips.empty()) return paint();
  const ScopedGroup group(recorder_, ClipTo(clips.back()));
  WithClips(clips.first(clips.size() - 1), paint);
}

void LayerPainter::Paint(const layout::Box& layer) {
  const layout::LayerPosition position = layout::PositionOfLayer(layer);
  if (!layer.IsStackingContext()) return PaintStack(layer, position);
  if (layer.HasTransform() && !layer.Style().backdrop_filter.empty()) PaintBackdrop(layer, position);
  const ScopedGroup blend(recorder_, {.blend = layer.Style().mix_blend_mode});
  if (!layer.HasTransform()) {
    const ScopedGroup place(recorder_, PlacementGroupOf(layer, position.origin, options_));
    return PaintWithEffects(layer, position);
  }
  // A transformed box contains all its descendants, so they share its clips and start from its corner.
  WithClips(position.clips, [&] {
    const ScopedGroup place(recorder_, PlacementGroupOf(layer, position.origin, options_));
    PaintWithEffects(layer, {});
  });
}

// It stands beside the box's own group, since from inside that nothing behind could be seen.
void LayerPainter::PaintBackdrop(const layout::Box& layer, const layout::LayerPosition& position) {
  const css::ComputedStyle& style = layer.Style();
  if (style.visibility != css::Visibility::kVisible) return;
  WithClips(position.clips, [&] {
    const ScopedGroup place(
        recorder_, PlacementGroupOf(layer, position.origin, options_, FiltersOf(style.backdrop_filter, style)));
    const BoxShape shape = ReferenceShapeOf(layer, {});
    const ScopedGroup clip(recorder_, ClipPathGroupOf(layer, shape, recorder_.Region()));
    const ScopedGroup mask(recorder_, MaskGroupOf(style, shape, recorder_.Region()));
    recorder_.Fill(shape.border_box, Color::FromRgb(0));
  });
}

// https://drafts.fxtf.org/css-masking/#placement
void LayerPainter::PaintWithEffects(const layout::Box& layer, const layout::LayerPosition& position) {
  const css::ComputedStyle& style = layer.Style();
  if (!style.IsGroup()) return PaintStack(layer, position);
  const BoxShape shape = ReferenceShapeOf(layer, position.origin);
  const ScopedGroup mask(recorder_, MaskGroupOf(style, shape, recorder_.Region()));
  const ScopedGroup clip(recorder_, ClipPathGroupOf(layer, shape, recorder_.Region()));
  const ScopedGroup filter(recorder_, {.filters = FiltersOf(style.filter, style, layer.GetElement())});
  PaintStack(layer, position);
}

void LayerPainter::PaintStack(const layout::Box& layer, const layout::LayerPosition& position) {
  const std::optional<layout::LayoutRect> clip = layout::ClipPropertyOf(layer);
  const ScopedGroup group(recorder_, clip ? ClipTo(RoundedRect{Snap(clip->Moved(position.origin))}) : Group());
  const layout::Fragment* fragment = layer.placement.fragment.Get();
  const bool shows = !fragment || recorder_.Touches(fragment->ink_overflow.Moved(position.origin).ToFloat());
  const std::vector<const layout::Box*> layers =
      layer.IsStackingContext() ? layout::LayersOf(layer) : std::vector<const layout::Box*>();
  // https://drafts.fxtf.org/compositing-1/#csscompositingrules_CSS
  const auto blends = [](const layout::Box* child) { return child->Style().mix_blend_mode != BlendMode::kNormal; };
  const bool is_page = layer.IsViewport() || layer.Role() == layout::BoxRole::kRoot;
  const ScopedGroup isolation(recorder_, {.isolates = !is_page && std::ranges::any_of(layers, blends)});

  if (shows && fragment) WithClips(position.clips, [&] { fragments_.PaintDecorations(*fragment, position.origin); });
  auto next = layers.begin();
  for (; next != layers.end() && layout::ZIndexOf(**next) < 0; ++next) Paint(**next);
  if (shows) {
    WithClips(position.clips, [&] {
      fragment ? fragments_.PaintContent(*fragment, position.origin)
               : fragments_.PaintInlineLayer(layer, position.origin);
    });
  }
  for (; next != layers.end(); ++next) Paint(**next);
}

}  // namespace bulkhead::paint
