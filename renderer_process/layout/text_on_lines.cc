#include "renderer_process/layout/text_on_lines.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <ranges>

#include "base/ascii.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/html/forms/text_control.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::layout {
namespace {

// A tab or a line feed has no glyph, so its item is empty.
uint32_t EndOfItem(const LineItem& item) { return std::max(item.end, item.start + 1); }

bool HasCollapsedAway(char16_t source, char16_t shown) {
  return source <= u' ' && source != shown && !(shown == u' ' && IsAsciiWhitespace(source));
}

bool ContinuesCharacter(std::u16string_view text, uint32_t index) {
  constexpr char16_t kJoiner = 0x200D;
  return U16_IS_TRAIL(text[index]) || text[index] == kJoiner || text[index - 1] == kJoiner ||
         u_hasBinaryProperty(text[index], UCHAR_GRAPHEME_EXTEND);
}

}  // namespace

const Box& LineContainerOf(const Box& box) {
  const Box* container = &box;
  while (container->LivesOnLines() && container->Parent()) container = container->Parent();
  return *container;
}

dom::Node* SourceOfText(const Box& box) {
  if (box.Kind() != BoxKind::kText) return nullptr;
  if (box.GetNode()) return box.IsPrincipal() ? box.GetNode() : nullptr;
  auto* control = box.Parent()->IsPrincipal() ? dom::As<html::TextControl>(box.Parent()->GetNode()) : nullptr;
  return control && control->HasText() ? control : nullptr;
}

const Box* TextBoxOf(const dom::Node& source) {
  const Box* box = Box::Of(source);
  if (box && !source.IsText()) box = box->LastChild();
  return box && SourceOfText(*box) == &source ? box : nullptr;
}

LayoutRect ContentToDocument(const Box& container, const LayoutRect& rect) {
  if (container.IsViewport()) return rect;
  return MapToDocument(container, rect.Moved(ContentShift(container) + OffsetInContainer(container)));
}

TextOnLines::TextOnLines(const dom::Node& source) : source_(&source) {
  if (!TextBoxOf(source)) return;
  const Box& box = *TextBoxOf(source);
  const Fragment* lines = LineContainerOf(box).placement.fragment.Get();
  if (!lines || !lines->text) return;
  shown_ = lines->text.get();
  mode_ = lines->space.writing_mode;
  for (const LineItem& item : lines->items) {
    const bool is_own =
        item.box == &box || (item.box->IsStandIn() && box.GetNode() && item.box->GetNode() == box.GetNode());
    if (is_own && (item.type == LineItem::Type::kText || item.type == LineItem::Type::kLineBreak))
      items_.push_back(&item);
  }
  if (items_.empty()) return;
  std::ranges::stable_sort(items_, {}, &LineItem::start);

  const auto* text = dom::As<dom::Text>(&source);
  const DomString data = text ? text->Data() : static_cast<const html::TextControl&>(source).Text();
  length_ = data.size();
  first_index_ = items_.front()->start;
  uint32_t offset = box.SkippedText();
  for (uint32_t index = first_index_; index < std::min<size_t>(EndOfItem(*items_.back()), shown_->size()); ++index) {
    while (text && offset < length_ && HasCollapsedAway(data[offset], (*shown_)[index])) ++offset;
    offsets_.push_back(offset++);
  }
}

// A placeholder, or a text that `text-transform` has made longer, runs past the end.
uint32_t TextOnLines::OffsetOfIndex(const LineItem& item, uint32_t index) const {
  const bool is_end = index >= EndOfItem(item);
  const size_t at = index - first_index_ - is_end;
  return at < offsets_.size() ? std::min(offsets_[at] + is_end, length_) : length_;
}

std::pair<uint32_t, uint32_t> TextOnLines::OffsetsOf(const LineItem& item) const {
  return {OffsetOfIndex(item, item.start), OffsetOfIndex(item, EndOfItem(item))};
}

LayoutUnit TextOnLines::DistanceTo(const LineItem& item, uint32_t index) const {
  if (index <= item.start) return 0;
  if (index >= item.end) return Turn(kScreenAxes, mode_)(item.rect).width;
  const text::TextRun before(FontOf(item.box->Style()), *shown_, item.start, index, item.rtl);
  return LayoutUnit::Nearest(before.Width() + item.expansion * before.ExpansionCount());
}

LayoutRect TextOnLines::RectOf(const LineItem& item, uint32_t from, uint32_t to) const {
  const auto distance = [&](uint32_t offset) {
    return DistanceTo(item, first_index_ + (std::ranges::lower_bound(offsets_, offset) - offsets_.begin()));
  };
  const LayoutUnit start = distance(from);
  const LayoutUnit end = distance(to);
  const LayoutRect whole = Turn(kScreenAxes, mode_)(item.rect);
  return Turn(mode_, kScreenAxes)(
      LayoutRect{whole.x + (item.rtl ? whole.width - end : start), whole.y, end - start, whole.height});
}

uint32_t TextOnLines::OffsetAt(const LineItem& item, Offset point) const {
  if (item.type == LineItem::Type::kLineBreak) return OffsetsOf(item).first;
  const Turn to_line(kScreenAxes, mode_);
  const LayoutRect rect = to_line(item.rect);
  const LayoutUnit distance = item.rtl ? rect.Right() - to_line(point).x : to_line(point).x - rect.x;
  const auto indices = std::views::iota(item.start, EndOfItem(item));
  uint32_t index =
      item.start +
      (std::ranges::partition_point(
           indices, [&](uint32_t at) { return DistanceTo(item, at) + DistanceTo(item, at + 1) < distance * 2; }) -
       indices.begin());
  while (index > item.start && index < item.end && ContinuesCharacter(*shown_, index)) ++index;
  // Past a space at which the line wraps, the caret would be on the next.
  const auto next = std::ranges::upper_bound(items_, item.start, {}, &LineItem::start);
  const bool wraps = next != items_.end() && (*next)->start == index && to_line((*next)->rect).y > rect.y;
  return OffsetOfIndex(item, index - (wraps && (*shown_)[index - 1] == u' '));
}

}  // namespace bulkhead::layout
