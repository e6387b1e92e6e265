#include "renderer_process/layout/placement.h"

#include <span>

#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/overflow.h"
#include "renderer_process/layout/sticky_position.h"

namespace bulkhead::layout {
namespace {

bool BelongsToElement(const LineItem& item) { return item.box->LivesOnLines() && item.box->Kind() != BoxKind::kText; }

void CommitFragment(const FragmentPtr& fragment, std::vector<Box*>& scrollers) {
  Box& box = *fragment->box;
  box.placement.fragment = fragment;
  if (box.IsScrollContainer() || box.HasGutter() || box.IsViewport()) scrollers.push_back(&box);
  if (box.placement.scroll != Offset{}) box.placement.scroll = ClampScroll(*fragment, box.placement.scroll);
  for (const auto& [child, offset] : fragment->children) {
    Placement& placement = child->box->placement;
    child->box->cache.DropSpareFragments();
    placement.container = &box;
    placement.offset = offset;
    if (placement.fragment != child) CommitFragment(child, scrollers);
  }

  const std::vector<LineItem>& items = fragment->items;
  for (uint32_t index = items.size(); index-- > 0;) {
    if (BelongsToElement(items[index])) items[index].box->placement.first_item = index;
  }
  for (uint32_t index = 0; index < items.size(); ++index) {
    if (!BelongsToElement(items[index])) continue;
    items[index].box->placement.container = &box;
    items[index].box->placement.end_item = index + 1;
  }
}

}  // namespace

std::vector<Box*> CommitPlacement(const FragmentPtr& viewport) {
  std::vector<Box*> scrollers;
  CommitFragment(viewport, scrollers);
  return scrollers;
}

// What overflows before the start of the content cannot be reached.
// https://drafts.csswg.org/css-overflow-3/#unreachable-scrollable-overflow-region
LayoutRect ScrollRange(const Fragment& fragment) {
  const LayoutRect port = fragment.PaddingBox();
  const LayoutRect& overflow = fragment.scrollable_overflow;
  const bool from_right = HasScrollOriginAt(*fragment.box, css::Side::kRight);
  const bool from_bottom = HasScrollOriginAt(*fragment.box, css::Side::kBottom);
  const LayoutUnit width = (from_right ? port.x - overflow.x : overflow.Right() - port.Right()).Round();
  const LayoutUnit height = (from_bottom ? port.y - overflow.y : overflow.Bottom() - port.Bottom()).Round();
  return {from_right ? -width : 0, from_bottom ? -height : 0, width, height};
}

Offset ClampScroll(const Fragment& fragment, Offset position) {
  if (!fragment.box->IsViewport() && !fragment.box->IsScrollContainer()) return {};
  const LayoutRect range = ScrollRange(fragment);
  return {MinMax{range.x, range.Right()}.Clamp(position.x.Round()),
          MinMax{range.y, range.Bottom()}.Clamp(position.y.Round())};
}

Offset ContentShift(const Box& box) { return box.IsViewport() ? Offset() : Offset() - box.placement.scroll; }

Offset OffsetInContainer(const Box& box) {
  const Placement& placement = box.placement;
  const bool is_fixed =
      box.IsOutOfFlow() && box.Style().position == css::Position::kFixed && placement.container->IsViewport();
  return placement.offset + (is_fixed ? placement.container->placement.scroll : StickyOffset(box));
}

std::vector<LayoutRect> RectsInContainer(const Box& box) {
  std::vector<LayoutRect> rects = RectsInFlow(box);
  const Offset shift = OffsetInContainer(box) - box.placement.offset;
  for (LayoutRect& rect : rects) rect = rect.Moved(shift);
  return rects;
}

std::vector<LayoutRect> RectsInFlow(const Box& box) {
  const Placement& placement = box.placement;
  if (!box.LivesOnLines()) return {placement.fragment->BorderBox().Moved(placement.offset)};
  std::vector<LayoutRect> rects;
  const std::span<const LineItem> items = placement.container->placement.fragment->items;
  for (size_t index = placement.first_item; index < std::min<size_t>(placement.end_item, items.size()); ++index) {
    if (items[index].box == &box && items[index].type != LineItem::Type::kHyphen) rects.push_back(items[index].rect);
  }
  return rects;
}

LayoutRect BoundsOf(const std::vector<LayoutRect>& rects) {
  std::optional<LayoutRect> bounds;
  for (const LayoutRect& rect : rects) {
    if (rect.IsEmpty()) continue;
    if (!bounds) bounds = rect;
    bounds->Extend(rect);
  }
  return bounds.value_or(rects.empty() ? LayoutRect{} : rects.front());
}

LayoutRect MapToDocument(const Box& box, LayoutRect rect) {
  const auto moved_by = [](Offset by) { return Matrix4::Translation(by.x.ToFloat(), by.y.ToFloat()); };
  // Each round starts in the coordinates of the content around `at`, once `scene` has been applied. That waits for as
  // long as 3D is preserved.
  std::optional<Matrix4> scene;
  for (const Box* at = &box; at->placement.container; at = at->placement.container) {
    if (at->HasTransform()) {
      const Offset origin = OffsetInContainer(*at);
      if (!scene) rect = rect.Moved(Offset() - origin);
      scene = PerspectiveAround(*at) * moved_by(origin) * Transform3dOf(*at->placement.fragment) *
              (scene ? moved_by(Offset() - origin) * *scene : Matrix4());
    }
    if (scene && !IsIn3dScene(*at)) {
      const Matrix4 flat = std::exchange(scene, std::nullopt)->Flattened();
      rect = LayoutRect::Around(flat.Is2d() ? ToAffine(flat).Map(rect.ToFloat()) : flat.Map(rect.ToFloat()));
    }
    const Box& container = *at->placement.container;
    const Offset shift = ContentShift(container) + OffsetInContainer(container);
    if (scene) {
      scene = moved_by(shift) * *scene;
    } else {
      rect = rect.Moved(shift);
    }
  }
  return rect;
}

}  // namespace bulkhead::layout
