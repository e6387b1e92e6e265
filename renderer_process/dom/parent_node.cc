#include "renderer_process/dom/parent_node.h"

#include <algorithm>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/tree_mutation.h"

namespace bulkhead::dom {
namespace {

// https://dom.spec.whatwg.org/#converting-nodes-into-a-node
DomResult<Node*> ConvertIntoNode(const NodesOrStrings& nodes, Document& document) {
  const auto node_of = [&](const NodesOrStrings::value_type& item) -> Node* {
    return item.index() == 0 ? std::get<Node*>(item) : &document.CreateTextNode(std::get<DomString>(item));
  };
  if (nodes.size() == 1) return node_of(nodes.front());
  DocumentFragment& fragment = document.CreateDocumentFragment();
  for (const NodesOrStrings::value_type& item : nodes) {
    if (DomResult<Node*> appended = fragment.AppendChild(*node_of(item)); !appended) return appended;
  }
  return &fragment;
}

// `place` gives the node to insert before. It is asked only after the nodes have left their old places.
template <typename Place>
DomResult<void> InsertNodes(Node& parent, const NodesOrStrings& nodes, Place place) {
  return ConvertIntoNode(nodes, parent.NodeDocument())
      .and_then([&](Node* node) { return parent.InsertBefore(*node, place()); })
      .transform([](Node*) {});
}

// The nearest sibling in one direction that is not about to move.
Node* ViableSibling(const Node& child, Node* (Node::*step)() const, const NodesOrStrings& nodes) {
  const auto moves = [&](const Node* sibling) {
    return std::ranges::any_of(nodes,
                               [&](const auto& item) { return item.index() == 0 && std::get<0>(item) == sibling; });
  };
  Node* sibling = (child.*step)();
  while (sibling && moves(sibling)) sibling = (sibling->*step)();
  return sibling;
}

DomResult<Node*> InsertAdjacent(Element& element, const DomString& where, Node& node) {
  return ParseAdjacentPosition(element, where).and_then([&](AdjacentPosition position) -> DomResult<Node*> {
    return position.parent ? position.parent->InsertBefore(node, position.before) : nullptr;
  });
}

}  // namespace

HtmlCollection& Children(Node& parent) {
  NodeRareData& rare_data = parent.EnsureRareData();
  if (!rare_data.children) rare_data.children = Make<ChildElementList>(parent);
  return *rare_data.children;
}

uint32_t ChildElementCount(Node& parent) { return parent.FirstElementChild() ? Children(parent).Length() : 0; }

DomResult<void> Prepend(Node& parent, const NodesOrStrings& nodes) {
  return InsertNodes(parent, nodes, [&] { return parent.FirstChild(); });
}

DomResult<void> Append(Node& parent, const NodesOrStrings& nodes) {
  return InsertNodes(parent, nodes, [] { return nullptr; });
}

DomResult<void> ReplaceChildren(Node& parent, const NodesOrStrings& nodes) {
  return ConvertIntoNode(nodes, parent.NodeDocument()).and_then([&](Node* node) {
    return TreeMutation::CheckInsertion(*node, parent, nullptr).transform([&] {
      TreeMutation::ReplaceAll(node, parent);
    });
  });
}

DomResult<void> Before(Node& child, const NodesOrStrings& nodes) {
  Node* parent = child.Parent();
  if (!parent) return {};
  const Node* previous = ViableSibling(child, &Node::PreviousSibling, nodes);
  return InsertNodes(*parent, nodes, [&] { return previous ? previous->NextSibling() : parent->FirstChild(); });
}

DomResult<void> After(Node& child, const NodesOrStrings& nodes) {
  if (!child.Parent()) return {};
  Node* next = ViableSibling(child, &Node::NextSibling, nodes);
  return InsertNodes(*child.Parent(), nodes, [next] { return next; });
}

DomResult<void> ReplaceWith(Node& child, const NodesOrStrings& nodes) {
  Node* parent = child.Parent();
  if (!parent) return {};
  Node* next = ViableSibling(child, &Node::NextSibling, nodes);
  return ConvertIntoNode(nodes, child.NodeDocument())
      .and_then([&](Node* node) {
        return child.Parent() == parent ? parent->ReplaceChild(*node, child) : parent->InsertBefore(*node, next);
      })
      .transform([](Node*) {});
}

DomResult<AdjacentPosition> ParseAdjacentPosition(Element& element, const DomString& where) {
  if (EqualsIgnoringAsciiCase(where, "beforeend")) return AdjacentPosition{&element, nullptr};
  if (EqualsIgnoringAsciiCase(where, "afterbegin")) return AdjacentPosition{&element, element.FirstChild()};
  if (EqualsIgnoringAsciiCase(where, "beforebegin")) return AdjacentPosition{element.Parent(), &element};
  if (EqualsIgnoringAsciiCase(where, "afterend")) return AdjacentPosition{element.Parent(), element.NextSibling()};
  return Fail(DomError::kSyntax, "'" + where.ToUtf8() + "' is not beforebegin, afterbegin, beforeend or afterend.");
}

DomResult<Element*> InsertAdjacentElement(Element& element, DomString where, Element& inserted) {
  return InsertAdjacent(element, where, inserted).transform([](Node* node) { return As<Element>(node); });
}

DomResult<void> InsertAdjacentText(Element& element, DomString where, DomString data) {
  return InsertAdjacent(element, where, element.NodeDocument().CreateTextNode(std::move(data))).transform([](Node*) {});
}

}  // namespace bulkhead::dom
