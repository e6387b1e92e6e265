#include "renderer_process/layout/inline/line_breaker.h"

#include <optional>
#include <utility>

#include "renderer_process/layout/style_font.h"
#include "renderer_process/text/characters.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::layout {
namespace {

using ItemType = InlineItem::Type;

// https://drafts.csswg.org/css-text-3/#overflow-wrap-property
bool MayBreakInsideWords(const css::ComputedStyle& style) {
  return style.WrapsLines() &&
         (style.overflow_wrap != css::OverflowWrap::kNormal || style.word_break == css::WordBreak::kBreakWord);
}

text::TextRun RunOf(const InlineItem& item, std::u16string_view text) {
  return {FontOf(item.box->Style()), text, item.start, item.end, item.bidi_level % 2 == 1};
}

// Whether a space before the item is no longer at the end of its line.
bool IsSolid(const InlineItem& item) {
  return item.type == ItemType::kAtomic || item.type == ItemType::kTab ||
         (item.type == ItemType::kText && item.HasWord());
}

}  // namespace

Offset InlineShift(const Box& box, const ConstraintSpace& space) {
  Offset shift;
  for (const Box* parent = box.Parent(); parent->Kind() == BoxKind::kInline; parent = parent->Parent()) {
    shift += RelativeOffset(*parent, space);
  }
  return shift;
}

LineBreaker::LineBreaker(BlockFlow& flow, const InlineContent& content)
    : flow_(flow), container_(flow.Builder().GetBox()), text_(content.text), items_(content.items) {}

Box* LineBreaker::TakeBlock() { return items_[at_.item].type == ItemType::kBlock ? items_[at_.item++].box : nullptr; }

Band LineBreaker::FillLine(LayoutUnit& top, LayoutUnit height, LayoutUnit indent, Line& line) {
  height_ = height;
  Band band = flow_.BandAt(top, height_);
  Fit fit = FindEnd(top, indent, band);
  while (fit.lacking > 0 && band.widens_at && container_.Style().WrapsLines()) {
    for (const LayoutUnit needed = band.Width() + fit.lacking; band.widens_at && band.Width() < needed;) {
      top = *band.widens_at;
      band = flow_.BandAt(top, height_);
    }
    fit = FindEnd(top, indent, band);
  }
  // Floats after the break belong to the next line, which meets them again.
  if (std::erase_if(deferred_floats_, [&](uint32_t index) { return index >= fit.end.item; }) > 0) {
    floats_met_ = fit.end.item;
  }
  line.indent = indent;
  Fill(fit.end, line);
  end_ = fit.end;
  return band;
}

float LineBreaker::RemainingWordWidth(uint32_t index) const {
  return items_[index].word_width - (index == at_.item ? at_.taken_width : 0);
}

LineBreaker::Fit LineBreaker::FindEnd(LayoutUnit top, LayoutUnit indent, Band& band) {
  const LayoutUnit percent_size = flow_.ChildSpace().percent_inline_size;
  LineWidth width(indent);
  std::optional<uint32_t> opportunity;
  bool has_content = false;
  LayoutUnit lacking = 0;
  for (uint32_t index = at_.item; index < items_.size(); ++index) {
    const InlineItem& item = items_[index];
    if (item.can_break_before && has_content) {
      if (lacking > 0) return {{index}, lacking};
      opportunity = index;
    }

    const LayoutUnit before = item.type == ItemType::kText ? width.Full() : 0;
    switch (item.type) {
      case ItemType::kText: width.AddText(item, RemainingWordWidth(index)); break;
      case ItemType::kTab: width.AddBox(TabWidth(item, container_, width.Full())); break;
      case ItemType::kOpen:
      case ItemType::kClose: width.AddEdge(EdgeWidth(item, percent_size)); break;
      case ItemType::kAtomic: width.AddBox(flow_.LayoutShrunk(*item.box)->MarginBoxWidth()); break;
      case ItemType::kFloat: MeetFloat(index, top, has_content ? width.Trimmed() : 0, band); continue;
      case ItemType::kOutOfFlow: continue;
      case ItemType::kForcedBreak: return {AfterForcedBreak(index), lacking};
      case ItemType::kBlock: return {{index}, lacking};
    }

    const LayoutUnit excess = width.Trimmed() - band.Width() - LayoutUnit::Epsilon();
    if (excess > 0 && (has_content || IsSolid(item)) && !FitsOnceTrimmed(item, excess)) {
      if (opportunity) return {{*opportunity}};
      if (item.type == ItemType::kText && item.HasWord() && MayBreakInsideWords(item.box->Style())) {
        const Position end = BreakInsideWord(index, band.Width() - before, !has_content);
        if (item.start + end.taken < item.word_end) return {end, before + height_ - band.Width()};
      }
      lacking = excess;
    }
    has_content =
        has_content || IsSolid(item) || (item.type == ItemType::kText && !item.box->Style().CollapsesSpaces());
  }
  return {{static_cast<uint32_t>(items_.size())}, lacking};
}

// https://drafts.csswg.org/css-text-4/#valdef-text-spacing-trim-normal
bool LineBreaker::FitsOnceTrimmed(const InlineItem& item, LayoutUnit excess) const {
  if (item.type != ItemType::kText || !item.HasWord() || !text::IsCjk(text_[item.word_end - 1])) return false;
  return RunOf(item, text_).TrimmableEnd(item.word_end) >= excess.ToFloat();
}

// The boxes that close right after a forced break end on its line.
LineBreaker::Position LineBreaker::AfterForcedBreak(uint32_t index) const {
  do ++index;
  while (index < items_.size() && items_[index].type == ItemType::kClose);
  return {index};
}

LineBreaker::Position LineBreaker::BreakInsideWord(uint32_t index, LayoutUnit room, bool must_take_one) const {
  const InlineItem& item = items_[index];
  const text::TextRun run = RunOf(item, text_);
  Position end = index == at_.item ? at_ : Position{index};
  double used = 0;
  while (item.start + end.taken < item.word_end) {
    const uint32_t from = item.start + end.taken;
    const uint32_t to = text::EndOfCluster(std::u16string_view(text_).substr(0, item.word_end), from);
    const float width = run.Measure(from, to).width;
    if (!std::exchange(must_take_one, false) && used + width > room.ToDouble()) break;
    used += width;
    end.taken = to - item.start;
    end.taken_width += width;
  }
  return end;
}

// A float stands beside the line that it comes up in if there is room, and otherwise below it.
void LineBreaker::MeetFloat(uint32_t index, LayoutUnit top, LayoutUnit used, Band& band) {
  if (index < floats_met_) return;
  floats_met_ = index + 1;
  Box& box = *items_[index].box;
  FragmentPtr fragment = flow_.LayoutShrunk(box);
  if (!deferred_floats_.empty() || (used > 0 && used + fragment->MarginBoxWidth() > band.Width())) {
    deferred_floats_.push_back(index);
    return;
  }
  flow_.PlaceFloat(std::move(fragment), top, InlineShift(box, flow_.ChildSpace()));
  band = flow_.BandAt(top, height_);
}

void LineBreaker::EndLine(LayoutUnit bottom) {
  at_ = end_;
  for (const uint32_t index : deferred_floats_) {
    Box& box = *items_[index].box;
    flow_.PlaceFloat(flow_.LayoutShrunk(box), bottom, InlineShift(box, flow_.ChildSpace()));
  }
  deferred_floats_.clear();
}

void LineBreaker::Fill(Position end, Line& line) const {
  const uint32_t end_item = end.item + (end.taken > 0 ? 1 : 0);
  // Spaces from here on are at the end of the line. https://drafts.csswg.org/css-text-3/#white-space-phase-2
  uint32_t last_solid = end_item - 1;
  while (last_solid > at_.item && !IsSolid(items_[last_solid])) --last_solid;

  line.pieces.clear();
  line.has_content = false;
  line.ends_paragraph = end.item == items_.size() || items_[end.item].type == ItemType::kBlock;
  line.hanging_width = 0;
  LayoutUnit settled = line.indent;  // The width of the pieces before the last.
  for (uint32_t index = at_.item; index < end_item; ++index) {
    const InlineItem& item = items_[index];
    const size_t count = line.pieces.size();
    const LayoutUnit position = settled + (count > 0 ? line.pieces.back().width : 0);
    if (item.type == ItemType::kText) {
      const bool at_end = index >= last_solid;
      const bool keep_spaces = !at_end || !item.box->Style().CollapsesSpaces();
      if (at_end && keep_spaces) line.hanging_width += LayoutUnit::From(item.space_width);
      AppendText(index, end, keep_spaces, line);
    } else {
      LinePiece& piece = line.pieces.emplace_back(item.type, item.bidi_level, item.extent, item.box, item.start);
      if (item.type == ItemType::kAtomic) {
        piece.atomic = flow_.LayoutShrunk(*item.box);
        piece.width = piece.atomic->MarginBoxWidth();
      } else if (item.type == ItemType::kTab) {
        piece.width = TabWidth(item, container_, position);
      } else if (item.type == ItemType::kOpen || item.type == ItemType::kClose) {
        piece.width = EdgeWidth(item, flow_.ChildSpace().percent_inline_size);
      }
      if (item.type == ItemType::kForcedBreak) line.ends_paragraph = true;
      if (IsSolid(item) || item.type == ItemType::kForcedBreak || IsVisibleEdge(*item.box, piece.width))
        line.has_content = true;
    }
    if (line.pieces.size() > count) settled = position;
  }

  // Before a forced break, preserved spaces are content.
  if (line.ends_paragraph) line.hanging_width = 0;
  line.width = settled + (line.pieces.empty() ? 0 : line.pieces.back().width) - line.hanging_width;
  const InlineItem& last = items_[last_solid];
  const bool at_soft_hyphen = !line.ends_paragraph && last.type == ItemType::kText && end.taken == 0 &&
                              text_[last.end - 1] == text::kSoftHyphen;
  line.hyphenated = at_soft_hyphen ? last.box : nullptr;
}

void LineBreaker::AppendText(uint32_t index, Position end, bool keep_spaces, Line& line) const {
  const InlineItem& item = items_[index];
  const uint32_t from = item.start + (index == at_.item ? at_.taken : 0);
  uint32_t to = keep_spaces ? item.end : item.word_end;
  if (index == end.item) to = item.start + end.taken;
  if (from == to) return;

  double width = double{item.word_width} + (keep_spaces ? item.space_width : 0);
  if (from != item.start || index == end.item) width = RunOf(item, text_).Measure(from, to).width;
  LinePiece* piece = line.pieces.empty() ? nullptr : &line.pieces.back();
  if (!piece || piece->type != ItemType::kText || piece->box != item.box || piece->bidi_level != item.bidi_level) {
    piece = &line.pieces.emplace_back(ItemType::kText, item.bidi_level, item.extent, item.box, from);
  }
  piece->end = to;
  piece->extent.Unite(item.extent);
  piece->exact_width += width;
  piece->width = LayoutUnit::Ceil(piece->exact_width);
  line.has_content = true;
}

}  // namespace bulkhead::layout
