#include "renderer_process/layout/inline/text_overflow.h"

#include <span>

#include "renderer_process/layout/inline/line_box.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/text/characters.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::layout {
namespace {

// Shortens a text item to the characters that fit in `room`, and returns their width. The item keeps its rectangle,
// as script still measures the whole text.
LayoutUnit KeepWhatFits(LineItem& item, std::u16string_view text, LayoutUnit room) {
  const text::TextRun run(FontOf(item.box->Style()), text, item.start, item.end, item.rtl);
  uint32_t end = item.start;
  for (float width = 0; end < item.end;) {
    const uint32_t next = text::EndOfCluster(text.substr(0, item.end), end);
    width += run.Measure(end, next).width;
    if (width > room.ToFloat()) break;
    end = next;
  }
  item.end = end;
  return LayoutUnit::Ceil(run.Measure(item.start, end).width);
}

}  // namespace

void TruncateLine(BlockFlow& flow, const InlineContent& content, size_t first_item, LayoutUnit baseline) {
  FragmentBuilder& builder = flow.Builder();
  text::Font& font = FontOf(builder.GetBox().Style());
  const LayoutUnit ellipsis = LayoutUnit::Ceil(font.Shape(u"…").width);
  const LayoutUnit room = flow.Right() - flow.Left() - ellipsis;

  // Distances here are from the start of the line, on whichever side that is.
  LayoutUnit shown = 0;
  for (LineItem& item : std::span(builder->items).subspan(first_item)) {
    if (item.type != LineItem::Type::kText && item.type != LineItem::Type::kAtomic) continue;
    const LayoutUnit start = content.rtl ? flow.Right() - item.rect.Right() : item.rect.x - flow.Left();
    LayoutUnit width = item.rect.width;
    if (start + width > room) {
      if (item.type == LineItem::Type::kAtomic) continue;
      width = KeepWhatFits(item, content.text, room - start);
      item.is_truncated = true;
    }
    if (width > 0) shown = std::max(shown, start + width);
  }
  const LayoutUnit x = content.rtl ? flow.Right() - shown - ellipsis : flow.Left() + shown;
  builder->items.push_back(
      {.type = LineItem::Type::kEllipsis,
       .box = &builder.GetBox(),
       .rect = {x, baseline - (HasFlippedLines(builder.GetBox()) ? font.Metrics().descent : font.Metrics().ascent),
                ellipsis, font.Metrics().Height()}});
}

}  // namespace bulkhead::layout
