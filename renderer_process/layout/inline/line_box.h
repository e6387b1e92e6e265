#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "renderer_process/layout/inline/line.h"

namespace bulkhead::layout {

// How far something reaches above and below its baseline.
struct VerticalExtent {
  LayoutUnit Height() const { return ascent + descent; }

  LayoutUnit ascent;
  LayoutUnit descent;
};

// The inline boxes of one line as a tree, aligned vertically. https://drafts.csswg.org/css2/#line-height
class LineBox {
 public:
  // The container's own root inline box, an inline box, or an atomic inline.
  struct Node {
    Box* box = nullptr;
    uint32_t parent = 0;
    bool opens_here = false;
    bool closes_here = false;
    // With that of all that is aligned within it. In quirks mode, a box with no text of its own starts without one.
    std::optional<VerticalExtent> extent = {};
    LayoutUnit baseline = 0;   // From the top of the line.
    uint32_t piece_count = 0;  // In it and in its descendants.
  };

  explicit LineBox(Box& container);

  void Align(const Line& line, bool is_first_line);

  LayoutUnit Height() const { return nodes_[0].extent->Height(); }
  LayoutUnit Baseline() const { return nodes_[0].baseline; }
  // Parents come before their children.
  const std::vector<Node>& Nodes() const { return nodes_; }
  // The node that a piece belongs to. An atomic inline and the edges of a box belong to their own.
  uint32_t NodeOfPiece(size_t index) const { return piece_nodes_[index]; }

 private:
  uint32_t Open(Box& box, uint32_t parent);
  uint32_t OpenAncestors(Box& box);
  uint32_t Close(uint32_t index);
  void AddStrut(Node& node) const;
  void AlignToLineEdges();

  Box& container_;
  const bool has_quirk_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> piece_nodes_;
};

// Where an atomic inline's baseline is, from the top of its border box.
LayoutUnit AtomicBaseline(const Fragment& fragment);

}  // namespace bulkhead::layout
