#include "renderer_process/layout/inline/inline_layout.h"

#include "renderer_process/layout/inline/first_line.h"
#include "renderer_process/layout/inline/line_balancing.h"
#include "renderer_process/layout/inline/line_box.h"
#include "renderer_process/layout/inline/line_breaker.h"
#include "renderer_process/layout/inline/line_writer.h"
#include "renderer_process/layout/inline/text_overflow.h"
#include "renderer_process/layout/style_font.h"

namespace bulkhead::layout {
namespace {

void PlaceBlockBetweenLines(BlockFlow& flow, Box& block) {
  const std::optional<LayoutRect> rect = flow.Place(block, InlineShift(block, flow.ChildSpace()));
  if (!rect) return;
  const auto index = static_cast<uint32_t>(flow.Builder()->children.size() - 1);
  flow.Builder()->items.push_back({.type = LineItem::Type::kBlock, .box = &block, .start = index});
  for (Box* parent = block.Parent(); parent->Kind() == BoxKind::kInline; parent = parent->Parent()) {
    flow.Builder()->items.push_back({.type = LineItem::Type::kAroundBlock,
                                     .box = parent,
                                     .rect = {flow.Left(), rect->y, flow.Right() - flow.Left(), rect->height}});
  }
}

// Where the next line may start after one that ends in <br clear>.
LayoutUnit BottomAfterClearance(const BlockFlow& flow, const Line& line, LayoutUnit bottom) {
  if (flow.Floats().IsEmpty()) return bottom;
  for (const LinePiece& piece : line.pieces) {
    if (piece.box->Kind() != BoxKind::kLineBreak) continue;
    bottom = std::max(bottom, flow.Floats().ClearanceEdge(piece.box->UsedClear()));
  }
  return bottom;
}

}  // namespace

void LayoutLines(BlockFlow& flow) {
  FragmentBuilder& builder = flow.Builder();
  Box& container = builder.GetBox();
  const css::ComputedStyle& style = container.Style();
  std::shared_ptr<FirstLineContent> first_line =
      style.is_under_first_line ? FirstLineContent::Make(container, flow.Right() - flow.Left()) : nullptr;
  const std::shared_ptr<const InlineContent> content = first_line ? first_line : InlineContentOf(container);
  builder->text = std::shared_ptr<const std::u16string>(content, &content->text);
  const bool truncates = style.text_overflow == css::TextOverflow::kEllipsis && container.ClipsOverflow();

  const LayoutUnit strut_height = LineHeightOf(style);
  const LineSlack slacks = SlackForWrapStyle(flow, *content, style.text_wrap_style);
  int line_index = 0;
  LineBreaker breaker(flow, *content);
  LineBox line_box(container);
  LineWriter writer(flow, *content, line_box);
  Line line;
  line.pieces.reserve(8);
  builder->items.reserve(std::min<size_t>(content->items.size(), 8));
  while (!breaker.IsDone()) {
    if (Box* block = breaker.TakeBlock()) {
      PlaceBlockBetweenLines(flow, *block);
      continue;
    }
    const bool is_first = !flow.HasContent();
    const LayoutUnit slack = slacks.At(line_index++);
    LayoutUnit top = flow.NextTop();
    const LayoutUnit indent = is_first ? Resolve(style.text_indent, flow.Right() - flow.Left()) : 0;
    Band band = breaker.FillLine(top, strut_height, indent + slack, line);
    line.indent -= slack;
    line.width -= slack;
    line_box.Align(line, is_first);
    // A line that turns out taller than its strut may run into a float further down.
    while (!flow.Floats().IsEmpty() && flow.BandAt(top, line_box.Height()).Width() < band.Width()) {
      const LayoutUnit height = line_box.Height();
      band = breaker.FillLine(top, height, indent, line);
      line_box.Align(line, is_first);
      if (line_box.Height() <= height) break;
    }

    const size_t first_item = builder->items.size();
    if (line.has_content) top += flow.RoomForMarker(line_box.TopOf(line_box.Baseline(), 0));
    writer.Write(line, band, top);
    const LayoutUnit baseline = top + line_box.TopOf(line_box.Baseline(), 0);
    breaker.EndLine(top + line_box.Height());
    const bool is_clamped = line.has_content && flow.IsLastLineShown() &&
                            (!breaker.IsDone() || (!container.IsFormattingRoot() && container.NextSibling()));
    if (is_clamped || (truncates && line.width > band.Width() + LayoutUnit::Epsilon()))
      TruncateLine(flow, *content, first_item, baseline);
    if (line.has_content) flow.AddLine(top, BottomAfterClearance(flow, line, top + line_box.Height()), baseline);
    if (line.has_content && first_line)
      std::exchange(first_line, nullptr)->RestoreAfter(line, *InlineContentOf(container));
  }
}

}  // namespace bulkhead::layout
