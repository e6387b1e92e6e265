#include "renderer_process/layout/observed_geometry.h"

#include "renderer_process/css/skipped_content.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/placement.h"

namespace bulkhead::layout {
namespace {

const Box* ShownBoxOf(dom::Element& element) {
  css::StyleEngine::From(element.NodeDocument()).UpdateStyle();
  return css::IsInSkippedContent(element) ? nullptr : PlacedBoxOf(element);
}

// Edges count as inside.
std::optional<LayoutRect> Overlap(const LayoutRect& a, const LayoutRect& b) {
  const Offset corner = {std::max(a.x, b.x), std::max(a.y, b.y)};
  const Offset size = Offset{std::min(a.Right(), b.Right()), std::min(a.Bottom(), b.Bottom())} - corner;
  if (size.x < 0 || size.y < 0) return std::nullopt;
  return LayoutRect{corner.x, corner.y, size.x, size.y};
}

LayoutRect ClipInDocument(const Box& box) {
  return MapToDocument(box, box.placement.fragment->PaddingBox().Moved(OffsetInContainer(box)));
}

// https://w3c.github.io/IntersectionObserver/#intersectionobserver-root-intersection-rectangle
LayoutRect RootRect(const Box& root, const css::Sides<css::Length>& margin) {
  const LayoutRect rect = root.IsViewport()      ? root.placement.fragment->BorderBox().Moved(root.placement.scroll)
                          : root.ClipsOverflow() ? ClipInDocument(root)
                                                 : MapToDocument(root, BoundsOf(RectsInContainer(root)));
  return rect.Inset({-Resolve(margin.top, rect.height), -Resolve(margin.right, rect.width),
                     -Resolve(margin.bottom, rect.height), -Resolve(margin.left, rect.width)});
}

}  // namespace

ObservedSizes MeasureSizes(dom::Element& element) {
  const Box* box = ShownBoxOf(element);
  if (!box || box->LivesOnLines()) return {};
  const Fragment& fragment = *box->placement.fragment;
  return {fragment.ContentBox().Moved({-fragment.border.left, -fragment.border.top}).ToFloat(),
          fragment.BorderBox().ToFloat().GetSize()};
}

Intersection MeasureIntersection(dom::Element& target, dom::Element* root, const css::Sides<css::Length>& root_margin) {
  const Box* box = ShownBoxOf(target);
  if (!box || (root && &root->NodeDocument() != &target.NodeDocument())) return {};
  const Box& viewport = *Box::Of(target.NodeDocument());
  const Box* root_box = root ? Box::Of(*root) : &viewport;

  const LayoutRect bounds = MapToDocument(*box, BoundsOf(RectsInContainer(*box)));
  std::optional<LayoutRect> visible = bounds;
  const Box* at = box->placement.container;
  for (; at && at != root_box; at = at->placement.container) {
    if (visible && at->ClipsOverflow()) visible = Overlap(*visible, at->ApplyClip(*visible, ClipInDocument(*at)));
  }
  if (!at) return {};

  const LayoutRect root_rect = RootRect(*root_box, root_margin);
  const auto to_client = [&](const LayoutRect& rect) {
    return rect.Moved(Offset() - viewport.placement.scroll).ToFloat();
  };
  return {to_client(bounds), to_client(root_rect),
          (visible ? Overlap(*visible, root_rect) : visible).transform(to_client)};
}

}  // namespace bulkhead::layout
