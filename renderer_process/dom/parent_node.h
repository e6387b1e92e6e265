#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "renderer_process/dom/element.h"

// The ParentNode and ChildNode mixins, and Element's insertAdjacent methods.
// https://dom.spec.whatwg.org/#interface-parentnode
namespace bulkhead::dom {

class HtmlCollection;

// Script passes these as separate arguments.
using NodesOrStrings = std::vector<std::variant<Node*, DomString>>;

HtmlCollection& Children(Node& parent);
uint32_t ChildElementCount(Node& parent);
DomResult<void> Prepend(Node& parent, const NodesOrStrings& nodes);
DomResult<void> Append(Node& parent, const NodesOrStrings& nodes);
DomResult<void> ReplaceChildren(Node& parent, const NodesOrStrings& nodes);

DomResult<void> Before(Node& child, const NodesOrStrings& nodes);
DomResult<void> After(Node& child, const NodesOrStrings& nodes);
DomResult<void> ReplaceWith(Node& child, const NodesOrStrings& nodes);

// The place that "beforebegin", "afterbegin", "beforeend" or "afterend" names. `parent` is null beside a root.
struct AdjacentPosition {
  Node* parent;
  Node* before;
};
DomResult<AdjacentPosition> ParseAdjacentPosition(Element& element, const DomString& where);
DomResult<Element*> InsertAdjacentElement(Element& element, DomString where, Element& inserted);
DomResult<void> InsertAdjacentText(Element& element, DomString where, DomString data);

}  // namespace bulkhead::dom
