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

}  // namespace

std::optional<SvgGeometry> MeasureSvg(dom::Element& element) {
  if (!html::IsSvg(&element) || !element.IsConnected()) return std::nullopt;
  LayoutEngine::From(element.NodeDocument()).UpdateLayout();
  // A span is set with the rest of its text.
  dom::Element* subject = &element;
  while (subject->LocalName() == "tspan"_name && html::IsSvg(subject->Parent())) subject = subject->ParentElement();
  std::vector<dom::Element*> ancestors;
  dom::Element* outermost = subject;
  while (html::IsSvg(outermost->Parent())) ancestors.push_back(outermost = outermost->ParentElement());
  const Box* box = html::IsOutermostSvg(*outermost) ? Box::Of(*outermost) : nullptr;
  if (!box || !IsPlaced(*box) || !css::StyleOf(element)) return std::nullopt;

  SizeF viewport = box->placement.fragment->ContentBox().ToFloat().GetSize();
  SvgGeometry geometry = {{}, {}, ToClientTransform(*box)};
  const auto enter_viewport = [&](const dom::Element& svg) {
    const SvgAttributes attributes(svg, css::StyleOf(svg)->font_size, viewport);
    const RectF rect = &svg == outermost ? RectF::At({}, viewport) : attributes.Rect(RectF::At({}, viewport));
    geometry.transform =
        geometry.transform * AffineTransform::Translation(rect.x, rect.y) * attributes.ViewBoxTransform(rect.GetSize());
    viewport = attributes.ViewBox().value_or(rect).GetSize();
  };
  for (dom::Element* ancestor : std::views::reverse(ancestors)) {
    const Atom& name = ancestor->LocalName();
    if (name != "svg"_name && name != "g"_name && name != "a"_name && name != "switch"_name) return std::nullopt;
    if (ancestor != outermost)
      geometry.transform = geometry.transform * TransformOfSvg({ancestor, css::StyleOf(*ancestor), viewport});
    if (name == "svg"_name) enter_viewport(*ancestor);
  }

  SvgSceneBuilder builder;
  std::optional<SvgNode> node;
  if (subject == outermost) {
    enter_viewport(*subject);
    node = SvgNode{.children = builder.BuildContent(*subject, viewport)};
  } else {
    node = builder.Build(*subject, viewport);
  }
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
