#include "renderer_process/layout/svg/svg_geometry.h"

#include <ranges>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/layout/svg/svg_scene.h"
#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {
namespace {

// Of a CSS transform it keeps the movement and the scale.
AffineTransform ToClientTransform(const Box& box) {
  const Fragment& fragment = *box.placement.fragment;
  const Offset scroll = Box::Of(box.GetNode()->NodeDocument())->placement.scroll;
  const RectF shown = MapToDocument(box, RectsInContainer(box).front()).Moved(Offset() - scroll).ToFloat();
  const RectF border = fragment.BorderBox().ToFloat();
  const RectF content = fragment.ContentBox().ToFloat();
  const AffineTransform placed = {border.IsEmpty() ? 1 : shown.width / border.width,   0,       0,
                                  border.IsEmpty() ? 1 : shown.height / border.height, shown.x, shown.y};
  return placed * AffineTransform::Translation(content.x, content.y);
}

void EnterViewport(const dom::Element& svg, bool is_outermost, SvgSpace& space) {
  const SvgAttributes attributes(svg, css::StyleOf(svg)->font_size, space.viewport);
  const RectF whole = RectF::At({}, space.viewport);
  const RectF rect = is_outermost ? whole : attributes.Rect(whole);
  space.transform =
      space.transform * AffineTransform::Translation(rect.x, rect.y) * attributes.ViewBoxTransform(rect.GetSize());
  space.viewport = attributes.ViewBox().value_or(rect).GetSize();
}

}  // namespace

std::optional<SvgSpace> SvgSpaceAround(dom::Element& element, SizeF size) {
  std::vector<dom::Element*> ancestors;
  for (dom::Element* at = &element; html::IsSvg(at->Parent()) && !(at->Box() && IsSvgGroup(*at));)
    ancestors.push_back(at = at->ParentElement());
  SvgSpace space = {{}, size};
  for (dom::Element* ancestor : std::views::reverse(ancestors)) {
    if (!IsSvgGroup(*ancestor)) return std::nullopt;
    const bool is_outermost = ancestor == ancestors.back();
    if (!is_outermost)
      space.transform = space.transform * TransformOfSvg({ancestor, css::StyleOf(*ancestor), space.viewport});
    if (ancestor->LocalName() == "svg"_name) EnterViewport(*ancestor, is_outermost, space);
  }
  return space;
}

std::optional<SvgGeometry> MeasureSvg(dom::Element& element) {
  if (!html::IsSvg(&element) || !element.IsConnected()) return std::nullopt;
  LayoutEngine::From(element.NodeDocument()).UpdateLayout();
  // A span is set with the rest of its text.
  dom::Element* subject = &element;
  while (subject->LocalName() == "tspan"_name && html::IsSvg(subject->Parent())) subject = subject->ParentElement();
  dom::Element* outermost = subject;
  while (html::IsSvg(outermost->Parent()) && !(outermost->Box() && IsSvgGroup(*outermost)))
    outermost = outermost->ParentElement();
  const Box* box = outermost->LocalName() == "svg"_name ? Box::Of(*outermost) : nullptr;
  if (!box || !IsPlaced(*box) || !css::StyleOf(element)) return std::nullopt;
  std::optional<SvgSpace> space = SvgSpaceAround(*subject, box->placement.fragment->ContentBox().ToFloat().GetSize());
  if (!space) return std::nullopt;

  SvgSceneBuilder builder;
  std::optional<SvgNode> node;
  if (subject == outermost) {
    EnterViewport(*subject, /*is_outermost=*/true, *space);
    node = SvgNode{.children = builder.BuildContent(*subject, space->viewport)};
  } else {
    node = builder.Build(*subject, space->viewport);
  }
  SvgGeometry geometry = {{}, space->transform, ToClientTransform(*box)};
  if (!node) return std::nullopt;
  std::erase_if(node->text, [&](const SvgTextRun& run) { return !element.Contains(run.element); });
  for (const SvgTextRun& run : node->text) geometry.text_length += run.width;
  geometry.bounding_box = node->BoundingBox();
  geometry.transform = geometry.transform * node->transform;
  return geometry;
}

Path ShapeOfSvg(dom::Element& element) {
  return SvgAttributes(element, css::InitialStyle().font_size, {}).Shape().value_or(Path());
}

}  // namespace bulkhead::layout
