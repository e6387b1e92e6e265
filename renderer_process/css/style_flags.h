#pragma once

#include <cstdint>

#include "renderer_process/dom/node.h"

namespace bulkhead::css {

// The bits of dom::Node::StyleFlags().
enum StyleFlag : uint16_t {
  // Work for the next update, which clears them.
  kNeedsRematch = 1 << 0,
  kChildNeedsUpdate = 1 << 1,       // On every ancestor of an element that has any of these four.
  kPositionChanged = 1 << 2,        // Its place among its siblings, or what :empty or :has() says of it.
  kLaterPositionsChanged = 1 << 3,  // The same, for it and for every sibling after it.
  kDirtyFlags = (1 << 4) - 1,

  // What matching has been seen to depend on, so that other changes to the tree cost nothing.
  kChildrenDependOnNeighbors = 1 << 4,        // :first-child, :last-child and +
  kChildrenDependOnEarlierSiblings = 1 << 5,  // :nth-child() and ~
  kChildrenDependOnLaterSiblings = 1 << 6,    // :nth-last-child()
  kChildrenDependOnCousins = 1 << 7,          // :has(+ a b)
  kDependsOnEmptiness = 1 << 8,
  kDependsOnDescendants = 1 << 9,  // :has()
};

inline bool HasStyleFlag(const dom::Node& node, uint16_t flags) { return (node.StyleFlags() & flags) != 0; }
inline void AddStyleFlag(dom::Node& node, uint16_t flags) { node.SetStyleFlags(node.StyleFlags() | flags); }

}  // namespace bulkhead::css
