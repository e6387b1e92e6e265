#pragma once

#include "renderer_process/dom/element.h"

// The tree that is styled and laid out: a shadow tree stands in for its host's children, and those appear in its
// slots. A child that no slot shows has no parent here. https://drafts.csswg.org/css-scoping/#flat-tree
// Slots are as SlotAssignment::Update() last left them.
namespace bulkhead::dom::flat_tree {

namespace internal {

enum class Step : uint8_t { kParent, kFirstChild, kLastChild, kNextSibling, kPreviousSibling };
Node* StepThroughShadows(const Node& node, Step step);

inline bool HasPlainParent(const Node& node) { return !node.Parent() || !node.Parent()->BendsFlatTree(); }

}  // namespace internal

inline Node* Parent(const Node& node) {
  return internal::HasPlainParent(node) ? node.Parent() : internal::StepThroughShadows(node, internal::Step::kParent);
}
inline Element* ParentElement(const Node& node) { return As<Element>(Parent(node)); }
inline Node* FirstChild(const Node& node) {
  return node.BendsFlatTree() ? internal::StepThroughShadows(node, internal::Step::kFirstChild) : node.FirstChild();
}
inline Node* LastChild(const Node& node) {
  return node.BendsFlatTree() ? internal::StepThroughShadows(node, internal::Step::kLastChild) : node.LastChild();
}
inline Node* NextSibling(const Node& node) {
  return internal::HasPlainParent(node) ? node.NextSibling()
                                        : internal::StepThroughShadows(node, internal::Step::kNextSibling);
}
inline Node* PreviousSibling(const Node& node) {
  return internal::HasPlainParent(node) ? node.PreviousSibling()
                                        : internal::StepThroughShadows(node, internal::Step::kPreviousSibling);
}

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

inline bool Contains(const Node& ancestor, const Node* node) {
  while (node && node != &ancestor) node = Parent(*node);
  return node != nullptr;
}

}  // namespace bulkhead::dom::flat_tree
