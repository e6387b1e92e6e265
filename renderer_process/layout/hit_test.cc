#include "renderer_process/layout/hit_test.h"

#include <ranges>

#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/layers.h"
#include "renderer_process/layout/placement.h"

namespace bulkhead::layout {
namespace {

enum class HitPhase { kForeground, kFloats, kBlocks };

bool TakesHits(const Box& box) {
  return box.Style().visibility == css::Visibility::kVisible && box.Style().pointer_events != css::PointerEvents::kNone;
}

// Rows and row groups are hit only through their cells.
const Box* HitOwnBox(const Fragment& fragment, Offset point) {
  const BoxKind kind = fragment.box->Kind();
  return kind <= BoxKind::kTable && TakesHits(*fragment.box) && fragment.BorderBox().Contains(point) ? fragment.box
                                                                                                     : nullptr;
}

const Box* HitAllPhases(const Fragment& fragment, Offset point, const Box* inline_layer);

// `point` is in the coordinates of the fragment's content.
const Box* HitContent(const Fragment& fragment, Offset point, HitPhase phase, const Box* inline_layer) {
  const auto hit_atomic = [](const Fragment& child, Offset at) -> const Box* {
    const bool is_clipped = child.box->ClipsOverflow() && !OverflowClip{&child, {}}.Rect().Contains(at);
    const Box* hit = is_clipped ? nullptr : HitAllPhases(child, at - ContentShift(*child.box), nullptr);
    return hit ? hit : HitOwnBox(child, at);
  };
  for (const auto& [child, offset] : std::views::reverse(fragment.children)) {
    const Box& box = *child->box;
    const Offset local = point - offset;
    if (box.IsLayer() || !child->ink_overflow.Contains(local) || InlineLayerOf(box) != inline_layer) continue;
    const Box* hit = nullptr;
    if (box.IsFloating() && !box.IsFlexItem()) {
      if (phase == HitPhase::kFloats) hit = hit_atomic(*child, local);
    } else if (box.IsInlineLevel() || box.IsFlexItem()) {
      if (phase == HitPhase::kForeground) hit = hit_atomic(*child, local);
    } else {
      if (!box.ClipsOverflow() || OverflowClip{child.Get(), {}}.Rect().Contains(local)) {
        hit = HitContent(*child, local - ContentShift(box), phase, nullptr);
      }
      if (!hit && phase == HitPhase::kBlocks) hit = HitOwnBox(*child, local);
    }
    if (hit) return hit;
  }
  if (phase != HitPhase::kForeground) return nullptr;
  for (const LineItem& item : std::views::reverse(fragment.items)) {
    if (item.type > LineItem::Type::kInlineBox) continue;
    if (item.rect.Contains(point) && TakesHits(*item.box) && InlineLayerOf(*item.box) == inline_layer) return item.box;
  }
  return nullptr;
}

const Box* HitAllPhases(const Fragment& fragment, Offset point, const Box* inline_layer) {
  for (const HitPhase phase : {HitPhase::kForeground, HitPhase::kFloats, HitPhase::kBlocks}) {
    if (const Box* hit = HitContent(fragment, point, phase, inline_layer)) return hit;
  }
  return nullptr;
}

// `point` is in the coordinates of PositionOfLayer().
const Box* HitLayer(const Box& layer, Offset point) {
  const LayerPosition position = PositionOfLayer(layer);
  const bool is_clipped =
      std::ranges::any_of(position.clips, [&](const OverflowClip& clip) { return !clip.Rect().Contains(point); });
  Offset local = point - position.origin;
  if (layer.HasTransform()) {
    const Matrix4 transform = PerspectiveAround(layer) *
                              Matrix4::Translation(position.origin.x.ToFloat(), position.origin.y.ToFloat()) *
                              Transform3dOf(*layer.placement.fragment);
    const std::optional<Matrix4> inverse = transform.Flattened().Inverse();
    if (!inverse || is_clipped) return nullptr;
    const auto [x, y, z, w] = inverse->Map(HomogeneousPoint{point.x.ToFloat(), point.y.ToFloat(), 0, 1});
    if (!(w > 0)) return nullptr;
    point = local = {LayoutUnit::From(x / w), LayoutUnit::From(y / w)};
  }
  if (const std::optional<LayoutRect> clip = ClipPropertyOf(layer); clip && !clip->Contains(local)) return nullptr;

  std::vector<const Box*> layers = layer.IsStackingContext() ? LayersOf(layer) : std::vector<const Box*>();
  for (; !layers.empty() && ZIndexOf(*layers.back()) >= 0; layers.pop_back()) {
    if (const Box* hit = HitLayer(*layers.back(), point)) return hit;
  }
  const Fragment* own = layer.placement.fragment.Get();
  if (!is_clipped && (!layer.ClipsOverflow() || OverflowClip{own, {}}.Rect().Contains(local))) {
    const Box* hit = own ? HitAllPhases(*own, local - ContentShift(layer), nullptr)
                         : HitAllPhases(*layer.placement.container->placement.fragment, local, &layer);
    if (hit) return hit;
  }
  for (const Box* below : std::views::reverse(layers)) {
    if (const Box* hit = HitLayer(*below, point)) return hit;
  }
  return own && !is_clipped ? HitOwnBox(*own, local) : nullptr;
}

}  // namespace

const Box* HitTest(const Box& viewport, Offset point) { return HitLayer(viewport, point); }

}  // namespace bulkhead::layout
