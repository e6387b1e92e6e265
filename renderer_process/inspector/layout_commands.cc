#include "renderer_process/inspector/layout_commands.h"

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/layout/frame_geometry.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/visual_viewport.h"
#include "renderer_process/web/window.h"

namespace bulkhead::inspector {
namespace {

struct Sides {
  double left, top, right, bottom;
};

// Null in the outermost local frame.
dom::Element* FrameOwnerAround(const dom::Node& node) {
  const web::Window* window = web::Window::Of(node.NodeDocument());
  return window ? window->Frame().Owner() : nullptr;
}

Outcome<dom::Element*> RenderedElement(dom::Node& node) {
  if (!node.IsConnected()) return Refuse("Node is detached from document");
  auto* element = dom::As<dom::Element>(&node);
  if (!element || layout::GetClientRects(*element).Length() == 0) return Refuse("Node does not have a layout object");
  return element;
}

Sides SidesOf(const layout::DomRect& rect) {
  return {rect.X(), rect.Y(), rect.X() + rect.Width(), rect.Y() + rect.Height()};
}

json::array QuadOf(const dom::Node& node, const Sides& sides) {
  json::array quad;
  for (const auto& [x, y] : {std::pair(sides.left, sides.top),
                             {sides.right, sides.top},
                             {sides.right, sides.bottom},
                             {sides.left, sides.bottom}}) {
    PointF point = {static_cast<float>(x), static_cast<float>(y)};
    for (dom::Element* owner = FrameOwnerAround(node); owner; owner = FrameOwnerAround(*owner))
      point = layout::PointOutsideFrame(*owner, point);
    quad.insert(quad.end(), {point.x, point.y});
  }
  return quad;
}

}  // namespace

Outcome<> GetContentQuads(dom::Node& node) {
  return RenderedElement(node).transform([](dom::Element* element) {
    json::array quads;
    const layout::DomRectList& rects = layout::GetClientRects(*element);
    for (uint32_t i = 0; i < rects.Length(); ++i) quads.push_back(QuadOf(*element, SidesOf(*rects.Item(i))));
    return json::object{{"quads", std::move(quads)}};
  });
}

Outcome<> GetBoxModel(dom::Node& node) {
  const Outcome<dom::Element*> found = RenderedElement(node);
  if (!found) return Refuse("Could not compute box model.");
  dom::Element& element = **found;
  const css::ComputedStyle& style = *css::StyleOf(element);
  const auto basis = static_cast<float>(element.ParentElement() ? layout::ClientWidth(*element.ParentElement()) : 0);
  const auto inset = [](const Sides& outer, const auto& edges, auto pixels) {
    return Sides{outer.left + pixels(edges.left), outer.top + pixels(edges.top), outer.right - pixels(edges.right),
                 outer.bottom - pixels(edges.bottom)};
  };
  const Sides border = SidesOf(layout::GetBoundingClientRect(element));
  const Sides padding = inset(border, style.border_width, [](float width) { return width; });
  const Sides content = inset(padding, style.padding, [basis](const auto& length) { return length.Resolve(basis); });
  const Sides margin = inset(border, style.margin, [basis](const auto& length) { return -length.Resolve(basis); });
  return json::object{{"model", json::object{{"content", QuadOf(element, content)},
                                             {"padding", QuadOf(element, padding)},
                                             {"border", QuadOf(element, border)},
                                             {"margin", QuadOf(element, margin)},
                                             {"width", layout::OffsetWidth(element)},
                                             {"height", layout::OffsetHeight(element)}}}};
}

// A client does this before it clicks. It knows nothing of an open menu, which must not take that click.
Outcome<> ScrollIntoViewIfNeeded(dom::Node& node) {
  if (auto* select = dom::As<html::HtmlSelectElement>(node.NodeDocument().FocusedElement()))
    select->SetMenu(std::nullopt);
  return RenderedElement(node).transform([](dom::Element* element) {
    for (; element; element = FrameOwnerAround(*element)) layout::ScrollIntoViewIfNeeded(*element);
    return json::object();
  });
}

json::object GetLayoutMetrics(dom::Document& document) {
  web::Window* window = web::Window::Of(document);
  dom::Element* scroller = layout::ScrollingElement(document);
  const int width = layout::InnerWidth(document);
  const int height = layout::InnerHeight(document);
  const json::object viewport = {{"pageX", layout::ScrollX(document)},
                                 {"pageY", layout::ScrollY(document)},
                                 {"clientWidth", width},
                                 {"clientHeight", height},
                                 {"offsetX", 0},
                                 {"offsetY", 0},
                                 {"scale", window ? window->GetVisualViewport().Scale() : 1},
                                 {"zoom", 1}};
  const json::object content = {{"x", 0},
                                {"y", 0},
                                {"width", scroller ? layout::ScrollWidth(*scroller) : width},
                                {"height", scroller ? layout::ScrollHeight(*scroller) : height}};
  return {{"layoutViewport", viewport},    {"visualViewport", viewport},    {"contentSize", content},
          {"cssLayoutViewport", viewport}, {"cssVisualViewport", viewport}, {"cssContentSize", content}};
}

}  // namespace bulkhead::inspector
