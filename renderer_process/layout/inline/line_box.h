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

// Whether the tops of its letters face the side where blocks end.
// https://drafts.csswg.org/css-writing-modes-4/#line-mappings
inline bool HasFlippedLines(const Box& container) {
  return container.GetWritingMode() == css::WritingMode::kVerticalLr;
}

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
  // Distances here start at the side that the tops of letters face. This gives one from the side where blocks start.
  LayoutUnit TopOf(LayoutUnit over, LayoutUnit height) const { return is_flipped_ ? Height() - over - height : over; }
  LayoutUnit OverEdge(const Edges& edges) const { return is_flipped_ ? edges.bottom : edges.top; }
  // From the edge of an atomic inline's margin box to its baseline.
  LayoutUnit AscentOf(const Fragment& atomic) const;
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
  const bool is_flipped_;
  const bool has_quirk_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> piece_nodes_;
};

}  // namespace bulkhead::layout
