#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "renderer_process/layout/tree/box.h"
#include "renderer_process/text/font.h"

namespace bulkhead::layout {

// One step of a block container's content, read in order through its inline boxes.
struct InlineItem {
  enum class Type : uint8_t {
    kText,  // A word, or as much of one as is in one box, with the spaces after it.
    kTab,
    kOpen,
    kClose,
    kAtomic,
    kForcedBreak,
    kFloat,
    kOutOfFlow,
    kBlock,
  };

  bool HasWord() const { return word_end > start; }

  Type type = Type::kText;
  bool can_break_before = false;
  uint8_t bidi_level = 0;
  text::LineExtent extent = {};
  Box* box = nullptr;
  // Offsets in the text. What lies between `word_end` and `end` takes no room at the end of a line.
  uint32_t start = 0;
  uint32_t word_end = 0;
  uint32_t end = 0;
  float word_width = 0;
  float space_width = 0;
};

// All that line layout needs and that does not depend on the width, so that a new width shapes nothing.
struct InlineContent {
  // With white space collapsed and `text-transform` applied. An atomic inline is U+FFFC, and a forced break U+000A.
  std::u16string text;
  std::vector<InlineItem> items;
  bool rtl = false;
  bool needs_reordering = false;
};

// Cached on the box until something in it changes.
const std::shared_ptr<const InlineContent>& InlineContentOf(Box& container);

}  // namespace bulkhead::layout
