#include "renderer_process/layout/hit_test.h"

#include <algorithm>
#include <array>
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

// https://drafts.csswg.org/css-backgrounds-3/#corner-shaping
bool IsPastRoundCorner(const Fragment& fragment, Offset point) {
  const auto& corners = fragment.box->Style().border_radius;
  const float width = fragment.BorderBox().Right().ToFloat();
  const float height = fragment.BorderBox().Bottom().ToFloat();
  const auto resolve = [&](const css::LengthPair& radius) {
    return SizeF{radius.x.Resolve(width), radius.y.Resolve(height)};
  };
  const std::array radii = {resolve(corners.top_left), resolve(corners.top_right), resolve(corners.bottom_right),
                            resolve(corners.bottom_left)};
  const float overlap =
      std::max({1.0F, (radii[0].width + radii[1].width) / width, (radii[2].width + radii[3].width) / width,
                (radii[0].height + radii[3].height) / height, (radii[1].height + radii[2].height) / height});
  for (size_t i = 0; i < radii.size(); ++i) {
    if (radii[i].width <= 0 || radii[i].height <= 0) continue;
    // From the centre of the corner's ellipse outwards, in radii.
    const float across =
        1 - (i == 1 || i == 2 ? width - point.x.ToFloat() : point.x.ToFloat()) * overlap / radii[i].width;
    const float down = 1 - (i >= 2 ? height - point.y.ToFloat() : point.y.ToFloat()) * overlap / radii[i].height;
    if (across > 0 && down > 0 && across * across + down * down > 1) return true;
  }
  return false;
}

// Each function returns the box at which `ends_walk_` has ended it, or null.
class HitWalk {
 public:
  explicit HitWalk(const HitFilter& ends_walk) : ends_walk_(ends_walk) {}

  const Box* HitLayer(const Box& layer, Offset point) const;

 private:
  const Box* HitOwnBox(const Fragment& fragment, Offset point) const;
  const Box* HitContent(const Fragment& fragment, Offset point, HitPhase phase, const Box* inline_layer) const;
  const Box* HitAllPhases(const Fragment& fragment, Offset point, const Box* inline_layer) const;

  const HitFilter& ends_walk_;
};

// Rows and row groups are hit only through their cells.
const Box* HitWalk::HitOwnBox(const Fragment& fragment, Offset point) const {
  const bool is_hit = fragment.box->Kind() <= BoxKind::kTable && TakesHits(*fragment.box) &&
                      fragment.BorderBox().Contains(point) && !IsPastRoundCorner(fragment, point);
  return is_hit && ends_walk_(*fragment.box) ? fragment.box : nullptr;
}

// `point` is in the coordinates of the fragment's content.
const Box* HitWalk::HitContent(const Fragment& fragment, Offset point, HitPhase phase, const Box* inline_layer) const {
  const auto hit_atomic = [this](const Fragment& child, Offset at) -> const Box* {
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
  if (phase == HitPhase::kFloats) return nullptr;
  for (const LineItem& item : std::views::reverse(fragment.items)) {
    // An inline box is also hit beside a block that it holds.
    if (phase == HitPhase::kBlocks ? item.type != LineItem::Type::kAroundBlock : item.type > LineItem::Type::kInlineBox)
      continue;
    if (item.rect.Contains(point) && TakesHits(*item.box) && InlineLayerOf(*item.box) == inline_layer &&
        ends_walk_(*item.box))
      return item.box;
  }
  return nullptr;
}

const Box* HitWalk::HitAllPhases(const Fragment& fragment, Offset point, const Box* inline_layer) const {
  for (const HitPhase phase : {HitPhase::kForeground, HitPhase::kFloats, HitPhase::kBlocks}) {
    if (const Box* hit = HitContent(fragment, point, phase, inline_layer)) return hit;
  }
  return nullptr;
}

// `point` is in the coordinates of PositionOfLayer().
const Box* HitWalk::HitLayer(const Box& layer, Offset point) const {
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

const Box* HitTest(const Box& viewport, Offset point, const HitFilter& ends_walk) {
  return HitWalk(ends_walk).HitLayer(viewport, point);
}

}  // namespace bulkhead::layout
