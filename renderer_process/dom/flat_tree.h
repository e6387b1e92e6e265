#pragma once

#include "renderer_process/dom/element.h"
#include "renderer_process/dom/node.h"

// The tree that is styled and laid out. https://drafts.csswg.org/css-scoping/#flat-tree
// With no shadow roots it is the node tree itself; style and layout walk through here so that they need not know.
namespace bulkhead::dom::flat_tree {

inline Node* Parent(const Node& node) { return node.Parent(); }
inline Element* ParentElement(const Node& node) { return As<Element>(Parent(node)); }
inline Node* FirstChild(const Node& node) { return node.FirstChild(); }
inline Node* LastChild(const Node& node) { return node.LastChild(); }
inline Node* NextSibling(const Node& node) { return node.NextSibling(); }
inline Node* PreviousSibling(const Node& node) { return node.PreviousSibling(); }

// The next node in tree order that is inside `root`, or anywhere if that is null.
inline Node* NextSkippingChildren(const Node& node, const Node* root) {
  for (const Node* at = &node; at && at != root; at = Parent(*at)) {
    if (Node* sibling = NextSibling(*at)) return sibling;
  }
  return nullptr;
}

inline Node* Next(const Node& node, const Node* root) {
  Node* child = FirstChild(node);
  return child ? child : flat_tree::NextSkippingChildren(node, root);
}

}  // namespace bulkhead::dom::flat_tree
