#include "renderer_process/inspector/accessibility_domain.h"

#include <string>
#include <unordered_map>
#include <vector>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/html/accessibility/accessible_name.h"
#include "renderer_process/html/accessibility/role.h"
#include "renderer_process/html/custom/html_custom_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/html_text_area_element.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::inspector {
namespace {

struct AxNode {
  dom::Node* node;
  std::string role;
  std::string name;
};

bool IsVisible(const dom::Element* element) {
  const css::ComputedStyle* style = element ? css::StyleOf(*element) : nullptr;
  return !style || style->visibility == css::Visibility::kVisible;
}

std::optional<AxNode> AxNodeOf(dom::Node& node) {
  if (auto* document = dom::As<html::HtmlDocument>(&node))
    return AxNode{&node, "RootWebArea", document->Title().ToUtf8()};
  if (const auto* text = dom::As<dom::Text>(&node)) {
    std::string name = html::AsFlatText(text->Data().ToUtf8());
    if (name.empty() || !IsVisible(dom::flat_tree::ParentElement(node))) return std::nullopt;
    return AxNode{&node, "StaticText", std::move(name)};
  }
  auto* element = dom::As<dom::Element>(&node);
  if (!element || !IsVisible(element)) return std::nullopt;
  std::string role = html::RoleOf(*element);
  std::string name = html::AccessibleNameOf(*element, role);
  if (role == "none" || (role == "generic" && name.empty())) return std::nullopt;
  return AxNode{&node, std::move(role), std::move(name)};
}

// In tree order.
std::vector<AxNode> AxNodesUnder(dom::Node& root) {
  css::StyleEngine::From(root.NodeDocument()).UpdateStyle();
  std::vector<AxNode> nodes;
  for (dom::Node* node = &root; node;) {
    const auto* element = dom::As<dom::Element>(node);
    const bool is_excluded = element && html::IsSubtreeExcluded(*element);
    if (auto described = is_excluded ? std::nullopt : AxNodeOf(*node)) nodes.push_back(std::move(*described));
    node = is_excluded ? dom::flat_tree::NextSkippingChildren(*node, &root) : dom::flat_tree::Next(*node, &root);
  }
  return nodes;
}

json::object AxValue(std::string_view type, json::value value) { return {{"type", type}, {"value", std::move(value)}}; }

json::array PropertiesOf(dom::Element& element, std::string_view role) {
  using enum dom::ElementState;
  json::array properties;
  const auto add = [&properties](std::string_view name, std::string_view type, json::value value) {
    properties.push_back(json::object{{"name", name}, {"value", AxValue(type, std::move(value))}});
  };
  const auto aria = [&element](const std::string& name) {
    return html::AriaValue(element, Atom(DomString::FromUtf8("aria-" + name).View())).ToUtf8();
  };
  auto* markup = dom::As<html::MarkupElement>(&element);
  if (markup && markup->IsFocusable()) add("focusable", "booleanOrUndefined", true);
  if (element.NodeDocument().FocusedElement() == &element) add("focused", "booleanOrUndefined", true);
  if (element.HasState(kDisabled) || aria("disabled") == "true") add("disabled", "boolean", true);
  if (element.HasState(kRequired) || aria("required") == "true") add("required", "boolean", true);
  if (element.HasState(kReadWrite) && role != "generic") add("editable", "token", "plaintext");
  if (role == "checkbox" || role == "radio" || role == "switch") {
    add("checked", "tristate",
        json::value(!aria("checked").empty()     ? aria("checked")
                    : element.HasState(kChecked) ? "true"
                                                 : "false"));
  }
  if (role == "option" || role == "tab")
    add("selected", "booleanOrUndefined", element.HasState(kChecked) || aria("selected") == "true");
  if (!aria("expanded").empty()) add("expanded", "booleanOrUndefined", aria("expanded") == "true");
  if (!aria("pressed").empty()) add("pressed", "tristate", json::value(aria("pressed")));
  if (role == "heading") {
    const std::string level = aria("level").empty() ? element.LocalName().ToUtf8().substr(1) : aria("level");
    add("level", "integer", level.size() == 1 ? level[0] - '0' : 2);
  }
  return properties;
}

json::object DescribeAxNode(DomDomain& dom, const AxNode& node) {
  const int64_t id = dom.BackendIdOf(*node.node);
  auto* element = dom::As<dom::Element>(node.node);
  json::object described = {{"nodeId", std::to_string(id)},
                            {"backendDOMNodeId", id},
                            {"ignored", false},
                            {"role", AxValue("role", json::value(node.role))},
                            {"name", AxValue("computedString", json::value(node.name))},
                            {"childIds", json::array()},
                            {"properties", element ? PropertiesOf(*element, node.role) : json::array()}};
  if (node.node->IsDocument())
    described["properties"] =
        json::array{json::object{{"name", "focusable"}, {"value", AxValue("booleanOrUndefined", true)}}};
  const auto* input = dom::As<html::HtmlInputElement>(element);
  const auto* area = dom::As<html::HtmlTextAreaElement>(element);
  const bool shows_value =
      input && input->GetType() < html::InputType::kCheckbox && input->GetType() != html::InputType::kPassword;
  const std::string value = shows_value ? input->Value().ToUtf8() : area ? area->Value().ToUtf8() : "";
  if (!value.empty()) described["value"] = AxValue("string", json::value(value));
  return described;
}

}  // namespace

json::object QueryAxTree(DomDomain& dom, dom::Node& root, const AxQuery& query) {
  json::array found;
  for (const AxNode& node : AxNodesUnder(root)) {
    if (query.name.value_or(node.name) == node.name && query.role.value_or(node.role) == node.role)
      found.push_back(DescribeAxNode(dom, node));
  }
  return {{"nodes", std::move(found)}};
}

json::object GetFullAxTree(DomDomain& dom, dom::Document& document) {
  json::array nodes;
  std::unordered_map<const dom::Node*, size_t> places;
  for (const AxNode& node : AxNodesUnder(document)) {
    json::object described = DescribeAxNode(dom, node);
    const dom::Node* parent = dom::flat_tree::Parent(*node.node);
    while (parent && !places.contains(parent)) parent = dom::flat_tree::Parent(*parent);
    if (parent) {
      json::object& above = nodes[places.at(parent)].get_object();
      above["childIds"].get_array().push_back(described.at("nodeId"));
      described["parentId"] = above.at("nodeId");
    }
    places[node.node] = nodes.size();
    nodes.push_back(std::move(described));
  }
  return {{"nodes", std::move(nodes)}};
}

}  // namespace bulkhead::inspector
