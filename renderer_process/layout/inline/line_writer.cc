#include "renderer_process/layout/inline/line_writer.h"

#include <algorithm>
#include <memory>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/text/bidi.h"

namespace bulkhead::layout {
namespace {

// https://drafts.csswg.org/css-text-3/#text-align-last-property
css::TextAlign TextAlignOf(const Line& line, const css::ComputedStyle& style) {
  if (!line.ends_paragraph) return style.text_align;
  if (style.has_text_align_last) return style.text_align_last;
  return style.text_align == css::TextAlign::kJustify ? css::TextAlign::kStart : style.text_align;
}

// Departure: the edges at a break are not counted when the line is filled.
// https://drafts.csswg.org/css-break-3/#break-decoration
bool ClonesEdges(const Box& box) { return box.Style().box_decoration_break == css::BoxDecorationBreak::kClone; }

}  // namespace

// https://drafts.csswg.org/css-text-3/#text-align-property
LayoutUnit LineWriter::AlignmentOffset(const Line& line, LayoutUnit free) const {
  // The indent is at the start of the line, and what hangs is at its end.
  const LayoutUnit before = content_.rtl ? -line.hanging_width : line.indent;
  if (expansion_ > 0) return before;
  return before + LineAlignmentOffset(TextAlignOf(line, builder_.GetBox().Style()), free, content_.rtl);
}

text::TextRun LineWriter::RunOf(const LinePiece& piece) const {
  return {FontOf(piece.box->Style()), content_.text, piece.start, piece.end, piece.bidi_level % 2 == 1};
}

// https://drafts.csswg.org/css-text-3/#justify-algos
float LineWriter::Expansion(const Line& line, LayoutUnit free) const {
  if (TextAlignOf(line, builder_.GetBox().Style()) != css::TextAlign::kJustify || free <= 0) return 0;
  uint32_t gaps = 0;
  for (const LinePiece& piece : line.pieces) {
    if (piece.type == InlineItem::Type::kText) gaps += RunOf(piece).ExpansionCount();
  }
  return gaps > 0 ? free.ToFloat() / gaps : 0;
}

void LineWriter::Write(const Line& line, const Band& band, LayoutUnit top) {
  const LayoutUnit hyphen = line.hyphenated ? LayoutUnit::Ceil(FontOf(line.hyphenated->Style()).Shape(u"-").width) : 0;
  const LayoutUnit free = band.Width() - line.width - hyphen;
  expansion_ = Expansion(line, free);
  x_ = band.left + AlignmentOffset(line, free);
  top_ = top;
  current_ = 0;
  has_content_ = line.has_content;
  first_content_ = std::to_address(std::ranges::find_if(line.pieces, [](const LinePiece& piece) {
    return piece.type == InlineItem::Type::kAtomic || piece.type <= InlineItem::Type::kTab;
  }));
  states_.clear();
  for (const LineBox::Node& node : line_box_.Nodes()) states_.push_back({.pieces_left = node.piece_count});
  states_[0].is_open = true;

  std::vector<int32_t> order;
  if (content_.needs_reordering) {
    std::vector<uint8_t> levels;
    levels.reserve(line.pieces.size());
    for (const LinePiece& piece : line.pieces) levels.push_back(piece.bidi_level);
    order = text::VisualOrder(levels);
  }
  for (size_t position = 0; position < line.pieces.size(); ++position) {
    const size_t index = order.empty() ? position : order[position];
    const LinePiece& piece = line.pieces[index];
    const uint32_t node = line_box_.NodeOfPiece(index);
    MoveInto(piece.type == InlineItem::Type::kAtomic ? line_box_.Nodes()[node].parent : node);
    WritePiece(piece, node);
    if (piece.box == line.hyphenated) WriteText(LineItem::Type::kHyphen, *piece.box, node, hyphen);
    for (uint32_t at = node; at != 0; at = line_box_.Nodes()[at].parent) --states_[at].pieces_left;
  }
  MoveInto(0);
}

// Reordering can take a box's pieces apart, and then it has several parts on one line.
void LineWriter::MoveInto(uint32_t node) {
  if (states_[node].is_open) {
    while (current_ != node) ClosePart();
  } else {
    MoveInto(line_box_.Nodes()[node].parent);
    OpenPart(node);
  }
}

void LineWriter::OpenPart(uint32_t node) {
  const LineBox::Node& own = line_box_.Nodes()[node];
  const ConstraintSpace& space = flow_.ChildSpace();
  NodeState& state = states_[node];
  const bool has_left_edge =
      !state.was_opened && (ClonesEdges(*own.box) || (own.box->IsRtl() ? own.closes_here : own.opens_here));
  state.is_open = state.was_opened = true;
  state.item = builder_->items.size();
  state.shift = states_[own.parent].shift + RelativeOffset(*own.box, space);
  current_ = node;
  if (own.box->IsLayer() && own.box->UsesContainerHeight(space.writing_mode)) builder_->depends_on_height = true;

  const BoxEdges edges = ResolveEdges(*own.box, space);
  const Edges insets = edges.Insets();
  const text::FontMetrics& metrics = FontOf(own.box->Style()).Metrics();
  if (has_left_edge) x_ += edges.margin.left;
  LayoutRect rect{x_, top_, 0, 0};
  if (has_content_) {
    rect.height = insets.Vertical() + metrics.Height();
    rect.y += line_box_.TopOf(own.baseline - metrics.ascent - line_box_.OverEdge(insets), rect.height);
  }
  builder_->items.push_back({.type = LineItem::Type::kInlineBox,
                             .has_left_edge = has_left_edge,
                             .box = own.box,
                             .rect = rect.Moved(state.shift)});
  if (has_left_edge) x_ += insets.left;
}

void LineWriter::ClosePart() {
  const LineBox::Node& own = line_box_.Nodes()[current_];
  NodeState& state = states_[current_];
  LineItem& item = builder_->items[state.item];
  item.has_right_edge =
      state.pieces_left == 0 && (ClonesEdges(*own.box) || (own.box->IsRtl() ? own.opens_here : own.closes_here));
  const BoxEdges edges = item.has_right_edge ? ResolveEdges(*own.box, flow_.ChildSpace()) : BoxEdges{};
  x_ += edges.Insets().right;
  item.rect.width = (x_ + state.shift.x - item.rect.x).NonNegative();
  x_ += edges.margin.right;
  state.is_open = false;
  current_ = own.parent;
}

void LineWriter::WritePiece(const LinePiece& piece, uint32_t node) {
  using Type = InlineItem::Type;
  switch (piece.type) {
    case Type::kText: {
      const LayoutUnit added = expansion_ > 0 ? LayoutUnit::From(expansion_ * RunOf(piece).ExpansionCount()) : 0;
      LineItem& item = WriteText(LineItem::Type::kText, *piece.box, node, piece.width + added);
      item.rtl = piece.bidi_level % 2 == 1;
      item.expansion = expansion_;
      item.start = piece.start;
      item.end = piece.end;
      break;
    }
    // A tab has no glyph, but decorations run under it.
    case Type::kTab:
    case Type::kForcedBreak: {
      LineItem& item = piece.type == Type::kTab ? WriteText(LineItem::Type::kText, *piece.box, node, piece.width)
                                                : WriteText(LineItem::Type::kLineBreak, *piece.box, node, 0);
      item.start = item.end = piece.start;
      break;
    }
    case Type::kAtomic: {
      const Fragment& atomic = *piece.atomic;
      const LayoutUnit over = line_box_.Nodes()[node].baseline - line_box_.AscentOf(atomic);
      const LayoutUnit y = top_ + line_box_.TopOf(over, atomic.MarginBoxHeight()) + atomic.margin.top;
      builder_.AddChild(piece.atomic, Offset{x_ + atomic.margin.left, y} + states_[current_].shift);
      builder_->items.push_back({.type = LineItem::Type::kAtomic,
                                 .box = piece.box,
                                 .rect = atomic.BorderBox().Moved(builder_->children.back().offset),
                                 .start = static_cast<uint32_t>(builder_->children.size() - 1)});
      x_ += piece.width;
      break;
    }
    case Type::kOutOfFlow: WriteOutOfFlow(piece, node); break;
    default: break;
  }
}

LineItem& LineWriter::WriteText(LineItem::Type type, Box& box, uint32_t node, LayoutUnit width) {
  const text::FontMetrics& metrics = FontOf(box.Style()).Metrics();
  const LayoutRect rect{x_, top_ + line_box_.TopOf(line_box_.Nodes()[node].baseline - metrics.ascent, metrics.Height()),
                        width, metrics.Height()};
  x_ += width;
  return builder_->items.emplace_back(LineItem{.type = type, .box = &box, .rect = rect.Moved(states_[node].shift)});
}

// https://drafts.csswg.org/css-position-3/#staticpos-rect
void LineWriter::WriteOutOfFlow(const LinePiece& piece, uint32_t node) {
  LayoutRect position{x_, top_};
  bool is_rtl = piece.bidi_level % 2 == 1;
  if (!WasInlineLevel(*piece.box)) {
    is_rtl = content_.rtl;
    position = {is_rtl ? flow_.Right() : flow_.Left(), top_ + (&piece > first_content_ ? line_box_.Height() : 0)};
  }
  builder_.AddOutOfFlow(*piece.box, position.Moved(states_[node].shift),
                        {StaticAnchor{is_rtl ? uint8_t{2} : uint8_t{0}}});
}

}  // namespace bulkhead::layout
