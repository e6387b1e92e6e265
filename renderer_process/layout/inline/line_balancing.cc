#include "renderer_process/layout/inline/line_balancing.h"

#include <algorithm>

#include "renderer_process/layout/inline/line_breaker.h"

namespace bulkhead::layout {
namespace {

// Chromium's limit.
constexpr size_t kMaxBalancedLines = 6;

struct TrialLine {
  LayoutUnit width;
  LayoutUnit free;
  uint32_t start;  // In the text.
};

// Empty if any of them overflows, or if there are more than `limit`.
std::vector<TrialLine> TryLines(BlockFlow& flow, const InlineContent& content, const LineSlack& slack, size_t limit) {
  LineBreaker breaker(flow, content);
  Line line;
  std::vector<TrialLine> lines;
  while (!breaker.IsDone()) {
    LayoutUnit top = flow.NextTop();
    const LayoutUnit room = breaker.FillLine(top, 0, slack.At(std::ssize(lines)), line).Width();
    if (line.width > room + LayoutUnit::Epsilon() || lines.size() == limit) return {};
    const auto text = std::ranges::find(line.pieces, InlineItem::Type::kText, &LinePiece::type);
    lines.push_back({line.width, room - line.width, text == line.pieces.end() ? 0 : text->start});
    breaker.EndLine(top);
  }
  return lines;
}

LineSlack SlackForBalancing(BlockFlow& flow, const InlineContent& content) {
  const size_t count = TryLines(flow, content, {}, kMaxBalancedLines).size();
  if (count < 2) return {};
  MinMax slack = {0, flow.Right() - flow.Left()};
  while (slack.max - slack.min > 1) {
    const LayoutUnit middle = slack.min + (slack.max - slack.min) / 2;
    (TryLines(flow, content, {middle}, count).size() == count ? slack.min : slack.max) = middle;
  }
  return {slack.min};
}

// As in Chromium, this is for a last line of one word that fills less than a third of it.
LineSlack SlackAgainstLoneWord(BlockFlow& flow, const InlineContent& content) {
  const std::vector<TrialLine> lines = TryLines(flow, content, {}, SIZE_MAX);
  if (lines.size() < 2 || lines.back().width * 2 >= lines.back().free) return {};
  const uint32_t start = lines.back().start;
  const auto starts_word = [&](const InlineItem& item) { return item.start > start && item.can_break_before; };
  if (start == 0 || content.text[start - 1] == u'\n' || std::ranges::any_of(content.items, starts_word)) return {};
  const int before_last = std::ssize(lines) - 2;
  const LineSlack slack = {lines[before_last].free + 1, before_last};
  return TryLines(flow, content, slack, lines.size()).empty() ? LineSlack() : slack;
}

}  // namespace

LineSlack SlackForWrapStyle(BlockFlow& flow, const InlineContent& content, css::TextWrapStyle style) {
  if (style != css::TextWrapStyle::kBalance && style != css::TextWrapStyle::kPretty) return {};
  const auto interrupts = [](const InlineItem& item) {
    return item.type == InlineItem::Type::kFloat || item.type == InlineItem::Type::kBlock;
  };
  if (!flow.Floats().IsEmpty() || std::ranges::any_of(content.items, interrupts)) return {};
  return style == css::TextWrapStyle::kBalance ? SlackForBalancing(flow, content) : SlackAgainstLoneWord(flow, content);
}

}  // namespace bulkhead::layout
