// https://dom.spec.whatwg.org/#interface-element
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/reflection.h"
#include "renderer_process/css/selector_query.h"
#include "renderer_process/dom/attr.h"
#include "renderer_process/dom/collections/named_node_map.h"
#include "renderer_process/dom/collections/token_list.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/dom/parent_node.h"
#include "renderer_process/html/markup_insertion.h"
#include "renderer_process/html/serializer.h"

namespace bulkhead::bindings {
namespace {

using dom::Attr;
using dom::Element;

Attr* GetAttributeNode(Element& element, Atom name) { return element.AttributeMap().GetNamedItem(name); }
Attr* GetAttributeNodeNs(Element& element, Nullable<Atom> namespace_uri, Atom local_name) {
  return element.AttributeMap().GetNamedItemNs(std::move(namespace_uri), local_name);
}
DomResult<Attr*> SetAttributeNode(Element& element, Attr& attr) { return element.AttributeMap().SetNamedItem(attr); }
DomResult<Attr*> RemoveAttributeNode(Element& element, Attr& attr) { return element.AttributeMap().RemoveItem(attr); }

// clang-format off
constexpr Interface kElementInterfaces[] = {
    {"Element", "Node", kClass<Element>, {
        Readonly<&Element::NamespaceUri>("namespaceURI"),
        Readonly<&Element::Prefix>("prefix"),
        Readonly<&Element::LocalName>("localName"),
        Readonly<GetSharedName<&Element::TagName>>("tagName"),
        Reflect("id"),
        Reflect("className", "class"),
        Reflect("slot", nullptr, kUnscopable),
        Forwarding<&Element::ClassList>("classList", "value"),
        Method<&Element::HasAttributes>("hasAttributes"),
        Readonly<&Element::AttributeMap>("attributes"),
        Method<&Element::GetAttributeNames>("getAttributeNames"),
        Method<&Element::GetAttribute>("getAttribute"),
        Method<&Element::GetAttributeNs>("getAttributeNS"),
        Method<&Element::SetAttribute>("setAttribute"),
        Method<&Element::SetAttributeNs>("setAttributeNS"),
        Method<&Element::RemoveAttribute>("removeAttribute"),
        Method<&Element::RemoveAttributeNs>("removeAttributeNS"),
        Method<&Element::ToggleAttribute>("toggleAttribute"),
        Method<&Element::HasAttribute>("hasAttribute"),
        Method<&Element::HasAttributeNs>("hasAttributeNS"),
        Method<GetAttributeNode>("getAttributeNode"),
        Method<GetAttributeNodeNs>("getAttributeNodeNS"),
        Method<SetAttributeNode>("setAttributeNode"),
        Method<SetAttributeNode>("setAttributeNodeNS"),
        Method<RemoveAttributeNode>("removeAttributeNode"),
        Method<css::Closest>("closest"),
        Method<css::Matches>("matches"),
        Method<css::Matches>("webkitMatchesSelector"),
        Method<dom::InsertAdjacentElement>("insertAdjacentElement"),
        Method<dom::InsertAdjacentText>("insertAdjacentText"),
        Method<html::InsertAdjacentHtml>("insertAdjacentHTML"),
        Attribute<html::SerializeNode, html::SetOuterHtml>("outerHTML"),
        Special(AddParentNode),
        Special(AddChildNode),
        Special(AddElementSiblings),
        Special(AddElementQueries),
        Special(AddShadowHost),
        Special(AddAriaMembers),

        Special(AddPointerCapture),
        Special(AddElementCssomView),
        Special(AddAnimatable),
    }},
    {"Attr", "Node", kClass<Attr>, {
        Readonly<&Attr::NamespaceUri>("namespaceURI"),
        Readonly<&Attr::Prefix>("prefix"),
        Readonly<&Attr::LocalName>("localName"),
        Readonly<&Attr::Name>("name"),
        Attribute<&Attr::Value, &Attr::SetValue>("value"),
        Readonly<&Attr::OwnerElement>("ownerElement"),
        Readonly<&Attr::Specified>("specified"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable ElementInterfaces() { return kElementInterfaces; }

}  // namespace bulkhead::bindings
