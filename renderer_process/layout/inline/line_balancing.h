// https://drafts.csswg.org/css-text-4/#text-wrap-style
#pragma once

#include <optional>

#include "renderer_process/layout/block_flow.h"
#include "renderer_process/layout/inline/inline_content.h"

namespace bulkhead::layout {

// Room that the line breaker leaves unused.
struct LineSlack {
  LayoutUnit At(int index) const { return !line || line == index ? amount : 0; }

  LayoutUnit amount = 0;
  std::optional<int> line = std::nullopt;  // Absent for every line.
};

// `balance` leaves as much as it can without needing another line. `pretty` keeps a last word from standing alone.
LineSlack SlackForWrapStyle(BlockFlow& flow, const InlineContent& content, css::TextWrapStyle style);

}  // namespace bulkhead::layout
