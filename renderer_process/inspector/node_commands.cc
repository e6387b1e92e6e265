#include "renderer_process/inspector/node_commands.h"

#include "renderer_process/css/selector_query.h"
#include "renderer_process/dom/collections/node_list.h"
#include "renderer_process/html/elements/markup_element.h"
#include "renderer_process/html/serializer.h"

namespace bulkhead::inspector {

Outcome<> QuerySelectorUnder(DomDomain& dom, dom::Node& root, std::string_view selector, bool wants_all) {
  const DomResult<dom::NodeList*> found = css::QuerySelectorAll(root, DomString::FromUtf8(selector));
  if (!found) return Refuse("DOM Error while querying");
  dom::NodeList& nodes = **found;
  if (!wants_all) return json::object{{"nodeId", nodes.Length() > 0 ? dom.BackendIdOf(*nodes.Item(0)) : 0}};
  json::array ids;
  for (uint32_t index = 0; index < nodes.Length(); ++index) ids.push_back(dom.BackendIdOf(*nodes.Item(index)));
  return json::object{{"nodeIds", std::move(ids)}};
}

Outcome<> GetOuterHtml(dom::Node& node) {
  const bool is_root = node.IsDocument() || node.IsDocumentFragment();
  return json::object{{"outerHTML", (is_root ? html::SerializeChildren(node) : html::SerializeNode(node)).ToUtf8()}};
}

Outcome<> GetAttributes(dom::Node& node) {
  if (!node.IsElement()) return Refuse("Node is not an Element");
  json::array attributes;
  for (const dom::Attribute& attribute : static_cast<dom::Element&>(node).Attributes()) {
    attributes.emplace_back(attribute.name.ToUtf8());
    attributes.emplace_back(attribute.value.ToUtf8());
  }
  return json::object{{"attributes", std::move(attributes)}};
}

Outcome<> FocusNode(dom::Node& node) {
  auto* element = dom::As<html::MarkupElement>(&node);
  if (!element || !element->IsFocusable()) return Refuse("Element is not focusable");
  element->Focus();
  return json::object();
}

}  // namespace bulkhead::inspector
