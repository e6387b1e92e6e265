#include "renderer_process/layout/svg/svg_scene.h"

#include <algorithm>
#include <ranges>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/svg/svg_text.h"
#include "renderer_process/platform/path_geometry.h"

namespace bulkhead::layout {
namespace {

// Unlike RectF::Union(), it counts a line, which has no area.
RectF UniteWithLines(const RectF& a, const RectF& b) {
  if (a == RectF() || b == RectF()) return a == RectF() ? b : a;
  return RectF::FromEdges(std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.Right(), b.Right()),
                          std::max(a.Bottom(), b.Bottom()));
}

}  // namespace

bool PassesSvgConditions(const dom::Element& element) {
  const DomString* languages = element.FindAttribute("systemLanguage"_name);
  const DomString* extensions = element.FindAttribute("requiredExtensions"_name);
  return (!extensions || *extensions == "http://www.w3.org/1999/xhtml") &&
         (!languages || languages->ToUtf8().contains("en"));
}

bool IsSvgGroup(const dom::Element& element) {
  const Atom& name = element.LocalName();
  return (name == "g"_name || name == "a"_name || name == "svg"_name || name == "switch"_name) && html::IsSvg(&element);
}

RectF SvgNode::BoundingBox() const {
  if (shape) return TightBounds(*shape);
  if (foreign_object) return *foreign_object;
  if (image) return {image->x, image->y, std::max(image->width, 0.0f), std::max(image->height, 0.0f)};
  RectF box;
  for (const SvgTextRun& run : text) box = box.Union(run.Bounds());
  for (const SvgNode& child : children) {
    if (const RectF own = child.BoundingBox(); own != RectF())
      box = UniteWithLines(box, (content * child.transform).Map(own));
  }
  return box;
}

SvgSceneBuilder::Visit::Visit(SvgSceneBuilder& builder, const dom::Element& element)
    : builder_(builder),
      is_allowed_(builder.open_.size() < kMaxSvgDepth && !std::ranges::contains(builder.open_, &element)) {
  builder.open_.push_back(&element);
}

css::StylePtr SvgSceneBuilder::StyleOf(dom::Element& element) {
  std::vector<dom::Element*> unstyled;
  dom::Element* styled = &element;
  for (; styled && !css::StyleOf(*styled); styled = dom::flat_tree::ParentElement(*styled)) unstyled.push_back(styled);
  css::StylePtr style = styled ? css::StyleOf(*styled) : nullptr;
  for (dom::Element* next : std::views::reverse(unstyled))
    style = css::StyleEngine::From(element.NodeDocument()).StyleUnder(*next, style.Get());
  return style;
}

std::optional<SvgNode> SvgSceneBuilder::Build(dom::Element& element, const css::ComputedStyle* inherited,
                                              SizeF viewport, const SvgAttributes* use) {
  const Visit visit(*this, element);
  if (!visit || !html::IsSvg(&element) || !PassesSvgConditions(element)) return std::nullopt;
  if (inherited && references_left_ == 0) return std::nullopt;
  if (inherited) --references_left_;
  SvgNode node = {
      &element,
      inherited ? css::StyleEngine::From(element.NodeDocument()).StyleUnder(element, inherited) : css::StyleOf(element),
      viewport};
  if (!node.style || node.style->display == css::Display::kNone) return std::nullopt;
  if (inherited) inherited = node.style.Get();

  const SvgAttributes attributes(element, node.style->font_size, viewport);
  switch (element.LocalName().Known()) {
    case "a"_name:
    case "g"_name: node.children = BuildChildren(element, inherited, viewport); break;
    case "switch"_name:
      node.children = BuildChildren(element, inherited, viewport);
      node.children.resize(std::min<size_t>(node.children.size(), 1));
      break;
    case "symbol"_name:
      if (!use) return std::nullopt;
      [[fallthrough]];
    case "svg"_name: BuildViewport(node, inherited, use); break;
    case "use"_name: {
      // https://svgwg.org/svg2-draft/struct.html#UseElement
      const PointF offset = attributes.Point("x"_name, "y"_name);
      node.content = AffineTransform::Translation(offset.x, offset.y);
      dom::Element* target = FindSvgReference(element, HrefOf(element));
      if (auto copy = target ? Build(*target, node.style.Get(), viewport, &attributes) : std::nullopt)
        node.children.push_back(*std::move(copy));
      break;
    }
    case "text"_name: node.text = LayOutSvgText(element, node.style, inherited != nullptr, viewport); break;
    case "foreignObject"_name:
      if (!element.Box()) return std::nullopt;
      node.foreign_object = attributes.Rect({});
      break;
    case "image"_name: node.image = attributes.Rect({0, 0, -1, -1}); break;
    default:
      node.shape = attributes.Shape();
      if (!node.shape) return std::nullopt;
  }
  node.transform = TransformOfSvg(node);
  return node;
}

std::vector<SvgNode> SvgSceneBuilder::BuildChildren(dom::Element& parent, const css::ComputedStyle* inherited,
                                                    SizeF viewport) {
  std::vector<SvgNode> children;
  for (dom::Element* child = parent.FirstElementChild(); child && !(inherited && references_left_ == 0);
       child = child->NextElementSibling()) {
    if (std::optional<SvgNode> node = Build(*child, inherited, viewport)) children.push_back(*std::move(node));
  }
  return children;
}

// https://svgwg.org/svg2-draft/coords.html#EstablishingANewSVGViewport
void SvgSceneBuilder::BuildViewport(SvgNode& node, const css::ComputedStyle* inherited, const SvgAttributes* use) {
  const SvgAttributes attributes(*node.element, node.style->font_size, node.viewport);
  RectF rect = attributes.Rect(RectF::At({}, node.viewport));
  if (use) rect = RectF::At(rect.Origin(), use->Rect(rect).GetSize());
  if (rect.IsEmpty()) return;
  if (node.style->overflow_x != css::Overflow::kVisible && node.style->overflow_x != css::Overflow::kAuto)
    node.clip = rect;
  node.content = AffineTransform::Translation(rect.x, rect.y) * attributes.ViewBoxTransform(rect.GetSize());
  node.children = BuildChildren(*node.element, inherited, attributes.ViewBox().value_or(rect).GetSize());
}

AffineTransform TransformOfSvg(const SvgNode& node) {
  const css::ComputedStyle& style = *node.style;
  const DomString* attribute = style.transform.empty() ? node.element->FindAttribute("transform"_name) : nullptr;
  if (!attribute && style.transform.empty() && style.translate.empty() && style.rotate.empty() && style.scale.empty())
    return {};
  const RectF box =
      style.transform_box == css::TransformBox::kFillBox ? node.BoundingBox() : RectF::At({}, node.viewport);
  const PointF origin = box.Origin() + PointF{style.transform_origin.position.x.Resolve(box.width),
                                              style.transform_origin.position.y.Resolve(box.height)};
  AffineTransform transform = AffineTransform::Translation(origin.x, origin.y);
  for (const css::TransformSteps* steps : {&style.translate, &style.rotate, &style.scale, &style.transform}) {
    if (!steps->empty())
      transform =
          transform * ToAffine(MatrixOf(css::ResolveTransform(*steps, box.GetSize()), box.GetSize()), box.GetSize());
  }
  if (attribute) transform = transform * ParseTransformList(attribute->ToUtf8());
  return transform * AffineTransform::Translation(-origin.x, -origin.y);
}

}  // namespace bulkhead::layout
