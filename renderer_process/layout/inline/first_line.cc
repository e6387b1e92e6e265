#include "renderer_process/layout/inline/first_line.h"

#include <algorithm>

#include "renderer_process/css/properties/property.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/layout/inline/item_collector.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::layout {
namespace {

bool StartsItsParent(const Box& block) {
  if (block.IsInlineLevel() || block.IsFloating() || block.IsOutOfFlow()) return false;
  const Box* before = block.PreviousSibling();
  while (before && (before->IsFloating() || before->IsOutOfFlow() || before->IsOutsideMarker()))
    before = before->PreviousSibling();
  return !before;
}

// The nearest block that has a ::first-line style, and whose first line is the container's.
const Box* FindFirstLineOwner(const Box& container) {
  for (const Box* box = &container; box->Kind() == BoxKind::kBlock && box->Style().is_under_first_line;
       box = box->Parent()) {
    if (box->IsPrincipal() && css::StyleOf(*box->GetElement(), css::PseudoElement::kFirstLine)) return box;
    if (!StartsItsParent(*box)) break;
  }
  return nullptr;
}

// Departure: text takes the values that it would have inherited unchanged from the block, and nothing is recomputed.
css::StylePtr StyleOnFirstLine(const css::ComputedStyle& text, const Box& owner) {
  const css::ComputedStyle& block = owner.Style();
  const css::ComputedStyle& line = *css::StyleOf(*owner.GetElement(), css::PseudoElement::kFirstLine);
  const RefPtr<css::ComputedStyle> style = css::InheritingStyle(text);
  for (const css::Longhand& longhand : css::Longhands()) {
    if (longhand.inherits && longhand.equal(text, block)) longhand.copy(line, *style);
  }
  if (text.applied_text_decorations == block.applied_text_decorations)
    style->applied_text_decorations = line.applied_text_decorations;
  style->white_space = text.white_space;
  style->direction = text.direction;
  return style;
}

}  // namespace

std::shared_ptr<FirstLineContent> FirstLineContent::Make(Box& container, LayoutUnit width) {
  const Box* owner = FindFirstLineOwner(container);
  if (!owner) return nullptr;
  auto content = std::make_shared<FirstLineContent>();
  static_cast<InlineContent&>(*content) = *InlineContentOf(container);
  std::u16string& text = content->text;
  const Box* last_box = nullptr;
  float used = 0;
  for (InlineItem& item : content->items) {
    const bool ends_line = item.type == InlineItem::Type::kBlock || item.type == InlineItem::Type::kForcedBreak;
    if (ends_line || (item.can_break_before && used > width.ToFloat())) break;
    if (item.type != InlineItem::Type::kText) continue;
    if (std::exchange(last_box, item.box) != item.box)
      content->stand_ins_.push_back(item.box->MakeStandIn(StyleOnFirstLine(item.box->Style(), *owner)));
    item.box = content->stand_ins_.back().get();

    // Offsets must stay as they are, so a word whose length would change keeps its case.
    const size_t length = item.end - item.start;
    const std::u16string word = TransformText(std::u16string_view(text).substr(item.start, length), item.box->Style(),
                                              item.start > 0 ? text[item.start - 1] : u' ');
    if (word.size() == length) text.replace(item.start, length, word);
    const text::TextRun run(FontOf(item.box->Style()), text, item.start, item.end, item.bidi_level % 2 == 1);
    const text::TextMeasure measure = run.Measure(item.start, item.word_end);
    item.word_width = measure.width;
    item.extent = measure.extent;
    item.space_width = run.Measure(item.word_end, item.end).width;
    used += item.word_width + item.space_width;
  }
  return content;
}

void FirstLineContent::RestoreAfter(const Line& first_line, const InlineContent& original) {
  uint32_t end = 0;
  for (const LinePiece& piece : first_line.pieces) end = std::max(end, piece.end);
  std::copy(original.text.begin() + end, original.text.end(), text.begin() + end);
  std::ranges::copy(original.items, items.begin());
}

}  // namespace bulkhead::layout
