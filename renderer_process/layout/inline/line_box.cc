#include "renderer_process/layout/inline/line_box.h"

#include "renderer_process/dom/document.h"
#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/inline/line_width.h"
#include "renderer_process/layout/style_font.h"

namespace bulkhead::layout {
namespace {

using VerticalKeyword = css::VerticalAlignKeyword;

void Unite(std::optional<VerticalExtent>& extent, VerticalExtent other) {
  extent =
      extent ? VerticalExtent{std::max(extent->ascent, other.ascent), std::max(extent->descent, other.descent)} : other;
}

// The font's height, with half of the leading on each side. https://drafts.csswg.org/css2/#leading
VerticalExtent StrutOf(const css::ComputedStyle& style) {
  const text::FontMetrics& metrics = FontOf(style).Metrics();
  const LayoutUnit line_height = LineHeightOf(style);
  const LayoutUnit ascent = metrics.ascent + ((line_height - metrics.Height()) / 2).Floor();
  return {ascent, line_height - ascent};
}

// How far below its parent's baseline a box's baseline lies. https://drafts.csswg.org/css2/#propdef-vertical-align
LayoutUnit BaselineShift(const css::ComputedStyle& style, VerticalExtent extent, const css::ComputedStyle& parent) {
  const LayoutUnit to_center = (extent.ascent - extent.descent) / 2;
  switch (style.vertical_align.keyword) {
    case VerticalKeyword::kSub: return LayoutUnit::From(parent.font_size) / 5 + 1;
    case VerticalKeyword::kSuper: return -(LayoutUnit::From(parent.font_size) / 3 + 1);
    case VerticalKeyword::kTextTop: return extent.ascent - FontOf(parent).Metrics().ascent;
    case VerticalKeyword::kTextBottom: return FontOf(parent).Metrics().descent - extent.descent;
    case VerticalKeyword::kMiddle:
      return to_center - (parent.IsSetVertically() ? 0 : LayoutUnit::Nearest(FontOf(parent).Metrics().x_height / 2));
    case VerticalKeyword::kWebkitBaselineMiddle: return to_center;
    case VerticalKeyword::kLength: return -Resolve(style.vertical_align.length, LineHeightOf(style));
    default: return 0;
  }
}

bool AlignsToLine(const Box& box) {
  const VerticalKeyword align = box.Style().vertical_align.keyword;
  return align == VerticalKeyword::kTop || align == VerticalKeyword::kBottom;
}

}  // namespace

LayoutUnit LineBox::AscentOf(const Fragment& atomic) const {
  const std::optional<LayoutUnit>& baseline =
      atomic.box->Kind() == BoxKind::kTable ? atomic.first_baseline : atomic.line_baseline;
  if (!baseline) return atomic.MarginBoxHeight() / (container_.Style().IsSetVertically() ? 2 : 1);
  return OverEdge(atomic.margin) + (is_flipped_ ? atomic.height - *baseline : *baseline);
}

// https://quirks.spec.whatwg.org/#the-line-height-calculation-quirk
LineBox::LineBox(Box& container)
    : container_(container),
      is_flipped_(HasFlippedLines(container)),
      has_quirk_(container.Mode() != dom::QuirksMode::kNoQuirks && !container.IsOutsideMarker()) {}

void LineBox::AddStrut(Node& node) const { Unite(node.extent, StrutOf(node.box->Style())); }

uint32_t LineBox::Open(Box& box, uint32_t parent) {
  Node& node = nodes_.emplace_back(&box, parent);
  if (!has_quirk_) AddStrut(node);
  return nodes_.size() - 1;
}

// Opens the boxes that go on from the line before.
uint32_t LineBox::OpenAncestors(Box& box) {
  return &box == &container_ ? Open(box, 0) : Open(box, OpenAncestors(*box.Parent()));
}

// Until the line is complete, `baseline` is measured from the parent's. Returns the parent.
uint32_t LineBox::Close(uint32_t index) {
  Node& node = nodes_[index];
  Node& parent = nodes_[node.parent];
  parent.piece_count += node.piece_count;
  if (node.extent && !AlignsToLine(*node.box)) {
    node.baseline = BaselineShift(node.box->Style(), *node.extent, parent.box->Style());
    Unite(parent.extent, {node.extent->ascent - node.baseline, node.extent->descent + node.baseline});
  }
  return node.parent;
}

void LineBox::Align(const Line& line, bool is_first_line) {
  using Type = InlineItem::Type;
  nodes_.clear();
  piece_nodes_.clear();
  Box* innermost = &container_;
  if (!line.pieces.empty()) {
    const LinePiece& first = line.pieces.front();
    innermost = first.type == Type::kClose ? first.box : first.box->Parent();
  }
  uint32_t current = OpenAncestors(*innermost);
  if (is_first_line && container_.Style().display == css::Display::kListItem) AddStrut(nodes_[0]);

  for (const LinePiece& piece : line.pieces) {
    if (piece.type == Type::kOpen) current = Open(*piece.box, current);
    if (piece.type == Type::kAtomic) {
      const LayoutUnit ascent = AscentOf(*piece.atomic);
      nodes_.push_back({.box = piece.box,
                        .parent = current,
                        .extent = VerticalExtent{ascent, piece.atomic->MarginBoxHeight() - ascent}});
      current = nodes_.size() - 1;
    }

    Node& node = nodes_[current];
    piece_nodes_.push_back(current);
    ++node.piece_count;
    node.opens_here = node.opens_here || piece.type == Type::kOpen;
    node.closes_here = node.closes_here || piece.type == Type::kClose;
    const bool is_text = piece.type == Type::kText || piece.type == Type::kTab;
    if (has_quirk_) {
      const bool has_edge =
          (piece.type == Type::kOpen || piece.type == Type::kClose) && IsVisibleEdge(*piece.box, piece.width);
      const bool is_lone_break = piece.type == Type::kForcedBreak && !node.extent;
      if (is_text || has_edge || is_lone_break) AddStrut(node);
    }
    if (piece.box->IsStandIn()) Unite(node.extent, StrutOf(piece.box->Style()));
    // Fonts that the text falls back to may be taller than the first.
    if (is_text && piece.box->Style().line_height.type == css::LineHeight::Type::kNormal) {
      Unite(node.extent, {piece.extent.ascent, piece.extent.descent});
    }
    if (piece.type == Type::kClose || piece.type == Type::kAtomic) current = Close(current);
  }
  while (current != 0) current = Close(current);

  if (!line.has_content) {
    for (Node& node : nodes_) node.extent = VerticalExtent{};
  }
  AlignToLineEdges();
}

// The boxes that are aligned to the top or bottom of the line stretch it only if they are taller than all the rest.
void LineBox::AlignToLineEdges() {
  VerticalExtent line = nodes_[0].extent.value_or(VerticalExtent{});
  const std::span<Node> inner = std::span(nodes_).subspan(1);
  for (const Node& node : inner) {
    if (!node.extent || !AlignsToLine(*node.box)) continue;
    const LayoutUnit missing = (node.extent->Height() - line.Height()).NonNegative();
    (node.box->Style().vertical_align.keyword == VerticalKeyword::kTop ? line.descent : line.ascent) += missing;
  }
  nodes_[0].extent = line;
  nodes_[0].baseline = line.ascent;
  for (Node& node : inner) {
    if (!node.extent || !AlignsToLine(*node.box)) {
      node.baseline += nodes_[node.parent].baseline;
    } else {
      const bool at_top = node.box->Style().vertical_align.keyword == VerticalKeyword::kTop;
      node.baseline = at_top ? node.extent->ascent : line.Height() - node.extent->descent;
    }
  }
}

}  // namespace bulkhead::layout
