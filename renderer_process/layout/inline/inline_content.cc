#include "renderer_process/layout/inline/inline_content.h"

#include <utility>

#include "renderer_process/layout/inline/bidi_runs.h"
#include "renderer_process/layout/inline/item_collector.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/text/characters.h"
#include "renderer_process/text/line_break_finder.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::layout {
namespace {

text::WordBreaking WordBreakingOf(const css::ComputedStyle& style) {
  switch (style.word_break) {
    case css::WordBreak::kBreakAll: return text::WordBreaking::kBreakAll;
    case css::WordBreak::kKeepAll: return text::WordBreaking::kKeepAll;
    default: return text::WordBreaking::kNormal;
  }
}

// Cuts runs of text at their break opportunities, and measures the words.
// https://drafts.csswg.org/css-text-3/#line-breaking
class WordSplitter {
 public:
  WordSplitter(const Box& container, InlineContent& content)
      : text_(content.text), items_(content.items), finder_(text_, FontOf(container.Style()).Description().language) {}

  void Add(InlineItem item) {
    using Type = InlineItem::Type;
    // An opportunity lies after the boxes that close at its offset, and before those that open there.
    const bool may_start_line = item.type != Type::kClose && item.type != Type::kFloat && item.type != Type::kOutOfFlow;
    const bool follows_dropped_space = std::exchange(item.can_break_before, false);
    if (may_start_line && item.start > last_offset_asked_ && item.start < text_.size()) {
      last_offset_asked_ = item.start;
      // After a space, the space's own box decides. Otherwise the nearest box around both sides does.
      const css::ComputedStyle& shared = item.box->Parent()->Style();
      const bool follows_space = text_[item.start - 1] == u' ';
      const bool wraps = follows_space ? last_text_wraps_ || follows_dropped_space : shared.WrapsLines();
      item.can_break_before = wraps && finder_.CanBreakAt(item.start, WordBreakingOf(shared));
    }
    if (item.end > item.start) last_text_wraps_ = item.box->Style().WrapsLines();
    if (item.type == Type::kText) return AddWords(item);
    const bool is_plain_edge = (item.type == Type::kOpen || item.type == Type::kClose) && !item.box->HasEdges() &&
                               item.box->Style().vertical_align.keyword == css::VerticalAlignKeyword::kBaseline;
    if (!is_plain_edge) kerning_font_ = nullptr;
    items_.push_back(item);
  }

 private:
  void AddWords(const InlineItem& run) {
    const css::ComputedStyle& style = run.box->Style();

    const text::TextRun shaper(FontOf(style), text_, run.start, run.end, run.bidi_level % 2 == 1);
    KernWithTextBefore(run, shaper);
    const text::WordBreaking breaking = WordBreakingOf(style);
    const bool breaks_spaces = style.white_space == css::WhiteSpace::kBreakSpaces;
    const bool spaces_hang = style.white_space != css::WhiteSpace::kPre && !breaks_spaces;
    const auto can_break_at = [&](uint32_t at) {
      if (text_[at - 1] == text::kSoftHyphen && style.hyphens == css::Hyphens::kNone) return false;
      return (breaks_spaces && text_[at - 1] == u' ') || finder_.CanBreakAt(at, breaking);
    };

    for (InlineItem word = run; word.start < run.end; word.start = word.end, word.can_break_before = true) {
      word.end = style.WrapsLines() ? word.start + 1 : run.end;
      while (word.end < run.end && !can_break_at(word.end)) ++word.end;
      word.word_end = word.end;
      while (spaces_hang && word.HasWord() && text_[word.word_end - 1] == u' ') --word.word_end;
      const text::TextMeasure measure = shaper.Measure(word.start, word.word_end);
      word.word_width = measure.width;
      word.extent = measure.extent;
      word.space_width = shaper.Measure(word.word_end, word.end).width;
      items_.push_back(word);
    }
    last_word_ = items_.size() - 1;
  }

  // https://drafts.csswg.org/css-text-3/#boundary-shaping
  void KernWithTextBefore(const InlineItem& run, const text::TextRun& shaper) {
    const text::Font* font = &FontOf(run.box->Style());
    if (std::exchange(kerning_font_, font) != font) return;
    InlineItem& last = items_[last_word_];
    (last.word_end < last.end ? last.space_width : last.word_width) += shaper.KerningAt(run.start);
  }

  const std::u16string& text_;
  std::vector<InlineItem>& items_;
  text::LineBreakFinder finder_;
  size_t last_word_ = 0;
  const text::Font* kerning_font_ = nullptr;  // That word's, until something comes between it and the next.
  uint32_t last_offset_asked_ = 0;
  bool last_text_wraps_ = false;
};

}  // namespace

const std::shared_ptr<const InlineContent>& InlineContentOf(Box& container) {
  if (container.cache.inline_content) return container.cache.inline_content;
  auto content = std::make_shared<InlineContent>();
  CollectInlineItems(container, *content);
  SplitIntoBidiRuns(container, *content);

  const std::vector<InlineItem> runs = std::exchange(content->items, {});
  content->items.reserve(runs.size() + content->text.size() / 6);
  WordSplitter splitter(container, *content);
  for (const InlineItem& run : runs) splitter.Add(run);
  return container.cache.inline_content = std::move(content);
}

}  // namespace bulkhead::layout
