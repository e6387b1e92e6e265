#include "renderer_process/layout/layers.h"

#include <algorithm>
#include <climits>

#include "renderer_process/dom/document.h"
#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/placement.h"

namespace bulkhead::layout {

int ZIndexOf(const Box& layer) {
  if (layer.IsInTopLayer()) return INT_MAX;
  return layer.Style().IsPositioned() || layer.IsFlexItem() ? layer.Style().z_index.value_or(0) : 0;
}

std::vector<const Box*> LayersOf(const Box& stacking_context) {
  std::vector<const Box*> layers;
  for (const Box* box = stacking_context.MayContainLayers() ? stacking_context.FirstChild() : nullptr; box;) {
    if (box->IsLayer() && IsPlaced(*box) && !box->IsInTopLayer()) layers.push_back(box);
    const bool enters = box->MayContainLayers() && !box->IsStackingContext();
    box = enters ? box->Next(&stacking_context) : box->NextSkippingChildren(&stacking_context);
  }
  std::ranges::stable_sort(layers, {}, [](const Box* layer) { return ZIndexOf(*layer); });
  if (!stacking_context.IsViewport()) return layers;

  for (const Member<dom::Element>& element : stacking_context.GetNode()->NodeDocument().TopLayer()) {
    const Box* box = Box::Of(*element);
    if (!box || !box->IsInTopLayer() || !IsPlaced(*box)) continue;
    const Box* before = box->PreviousSibling();
    if (before && before->Pseudo() == css::PseudoElement::kBackdrop && IsPlaced(*before)) layers.push_back(before);
    layers.push_back(box);
  }
  return layers;
}

const Box* InlineLayerOf(const Box& box) {
  for (const Box* at = box.Kind() == BoxKind::kInline ? &box : box.Parent(); at && at->Kind() == BoxKind::kInline;
       at = at->Parent()) {
    if (at->IsLayer()) return at;
  }
  return nullptr;
}

LayoutRect OverflowClip::Rect() const {
  const LayoutRect padding_box = fragment->PaddingBox().Moved(origin);
  return fragment->box->ApplyClip(padding_box.Outset(LayoutUnit::Max() / 8), padding_box);
}

LayerPosition PositionOfLayer(const Box& layer) {
  // Going up, `origin` is measured from each container in turn. The clips are relative to the layer until the end.
  LayerPosition position{.origin = OffsetInContainer(layer), .clips = {}};
  for (const Box* container = layer.placement.container; container; container = container->placement.container) {
    position.origin += ContentShift(*container);
    if (container->ClipsOverflow()) {
      position.clips.push_back({container->placement.fragment.Get(), Offset() - position.origin});
    }
    if (container->HasTransform()) break;
    position.origin += OffsetInContainer(*container);
  }
  for (OverflowClip& clip : position.clips) clip.origin += position.origin;
  return position;
}

std::optional<LayoutRect> ClipPropertyOf(const Box& layer) {
  const css::SharedList<css::Length>& clip = layer.Style().clip;
  if (clip.empty() || !layer.IsOutOfFlow()) return std::nullopt;
  const auto edge = [&](size_t index, LayoutUnit if_auto) {
    return clip[index].IsAuto() ? if_auto : Resolve(clip[index], 0);
  };
  const Fragment& fragment = *layer.placement.fragment;
  const LayoutUnit top = edge(0, 0);
  const LayoutUnit left = edge(3, 0);
  return LayoutRect{left, top, (edge(1, fragment.width) - left).NonNegative(),
                    (edge(2, fragment.height) - top).NonNegative()};
}

}  // namespace bulkhead::layout
