#pragma once

#include <cstddef>
#include <iterator>

#include "renderer_process/dom/element.h"
#include "renderer_process/dom/node.h"

// Walks in tree order, by loops and never by recursion, as script can nest nodes to any depth. A walk stays inside
// `root`, which may be null for the whole tree.
namespace bulkhead::dom {

inline Node* NextSkippingChildren(const Node& node, const Node* root) {
  for (const Node* at = &node; at && at != root; at = at->Parent()) {
    if (Node* sibling = at->NextSibling()) return sibling;
  }
  return nullptr;
}

inline Node* NextInTree(const Node& node, const Node* root) {
  Node* child = node.FirstChild();
  return child ? child : NextSkippingChildren(node, root);
}

inline Node& LastInclusiveDescendant(Node& node) {
  Node* last = &node;
  while (last->LastChild()) last = last->LastChild();
  return *last;
}

inline Element* NextElementInTree(const Node& node, const Node* root) {
  Node* next = NextInTree(node, root);
  while (next && !next->IsElement()) next = NextInTree(*next, root);
  return static_cast<Element*>(next);
}

inline Element* FirstHtmlChild(const Node& parent, const Atom& local_name) {
  Element* child = parent.FirstElementChild();
  while (child && !child->IsHtml(local_name)) child = child->NextElementSibling();
  return child;
}

// A range for `for` loops, in which `kStep` leads from each node to the next. The loop must not change the tree.
template <typename T, T* (*kStep)(const Node&, const Node*)>
class NodeRange {
 public:
  NodeRange(T* first, const Node* root) : at_(first), root_(root) {}

  NodeRange begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  T& operator*() const { return *at_; }
  void operator++() { at_ = kStep(*at_, root_); }
  bool operator==(std::default_sentinel_t) const { return at_ == nullptr; }

 private:
  T* at_;
  const Node* root_;
};

namespace internal {
inline Node* StepToSibling(const Node& node, const Node*) { return node.NextSibling(); }
inline Element* StepToElementSibling(const Node& node, const Node*) { return node.NextElementSibling(); }
inline Element* StepToParentElement(const Node& node, const Node*) { return node.ParentElement(); }
}  // namespace internal

inline auto ChildrenOf(const Node& parent) {
  return NodeRange<Node, internal::StepToSibling>(parent.FirstChild(), nullptr);
}
inline auto ChildElementsOf(const Node& parent) {
  return NodeRange<Element, internal::StepToElementSibling>(parent.FirstElementChild(), nullptr);
}
inline auto AncestorElementsOf(const Node& node) {
  return NodeRange<Element, internal::StepToParentElement>(node.ParentElement(), nullptr);
}
inline auto DescendantsOf(const Node& root) { return NodeRange<Node, NextInTree>(root.FirstChild(), &root); }
inline auto InclusiveDescendantsOf(Node& root) { return NodeRange<Node, NextInTree>(&root, &root); }
inline auto DescendantElementsOf(const Node& root) {
  return NodeRange<Element, NextElementInTree>(NextElementInTree(root, &root), &root);
}

}  // namespace bulkhead::dom
