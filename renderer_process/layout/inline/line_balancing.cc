#include "renderer_process/layout/inline/line_balancing.h"

#include <algorithm>

#include "renderer_process/layout/inline/line_breaker.h"

namespace bulkhead::layout {
namespace {

// Chromium's limit.
constexpr int kMaxBalancedLines = 6;

// More than the limit if any of them overflows.
int CountLines(BlockFlow& flow, const InlineContent& content, LayoutUnit slack) {
  LineBreaker breaker(flow, content);
  Line line;
  int count = 0;
  for (; !breaker.IsDone() && count <= kMaxBalancedLines; ++count) {
    LayoutUnit top = flow.NextTop();
    const Band band = breaker.FillLine(top, 0, slack, line);
    if (line.width > band.Width() + LayoutUnit::Epsilon()) return kMaxBalancedLines + 1;
    breaker.EndLine(top);
  }
  return count;
}

}  // namespace

LayoutUnit SlackForBalancing(BlockFlow& flow, const InlineContent& content) {
  const auto interrupts = [](const InlineItem& item) {
    return item.type == InlineItem::Type::kFloat || item.type == InlineItem::Type::kBlock;
  };
  if (!flow.Floats().IsEmpty() || std::ranges::any_of(content.items, interrupts)) return 0;
  const int lines = CountLines(flow, content, 0);
  if (lines < 2 || lines > kMaxBalancedLines) return 0;
  MinMax slack = {0, flow.Right() - flow.Left()};
  while (slack.max - slack.min > 1) {
    const LayoutUnit middle = slack.min + (slack.max - slack.min) / 2;
    (CountLines(flow, content, middle) == lines ? slack.min : slack.max) = middle;
  }
  return slack.min;
}

}  // namespace bulkhead::layout
