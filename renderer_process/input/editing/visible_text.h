#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "renderer_process/dom/element.h"
#include "renderer_process/dom/ranges/range.h"

namespace bulkhead::input {

// Whether it starts a line of its own. These two update style.
bool IsBlock(const dom::Node* node);
// The nearest block at or above `node`, or else its editing host or its root.
dom::Node& ParagraphOf(dom::Node& node);

// The start of the character that is one character, or one word, from `index`.
uint32_t StepInText(std::u16string_view text, uint32_t index, bool forwards, bool by_word);

// The characters that a caret passes in a subtree, or in a text control. White space is collapsed, an image or a
// control is U+FFFC, and a <br> or the gap between two paragraphs is a line feed. Many points of the DOM look alike,
// and have one index here. It holds until the tree changes.
class VisibleText {
 public:
  explicit VisibleText(dom::Node& root);

  const std::u16string& Text() const { return text_; }
  uint32_t IndexOf(const dom::BoundaryPoint& point) const;
  // The caret leans on the character before it, and typing goes on in that one's style.
  dom::BoundaryPoint CaretAt(uint32_t index) const;
  // The tightest points around these characters, of which there must be some.
  std::pair<dom::BoundaryPoint, dom::BoundaryPoint> RangeOf(uint32_t from, uint32_t to) const;

  std::pair<uint32_t, uint32_t> WordAround(uint32_t index) const;
  // Without its line feed.
  std::pair<uint32_t, uint32_t> ParagraphAround(uint32_t index) const;
  // As it is copied: with a blank line after a <p>, a tab between cells, and nothing for an image.
  DomString PlainText(uint32_t from, uint32_t to) const;

 private:
  // Characters that lie side by side in one node. A <br> that only holds a line open has none.
  struct Span {
    dom::BoundaryPoint PointAt(uint32_t at) const;

    dom::Node* node;
    uint32_t offset;
    uint32_t index;
    uint32_t length;
    bool is_whole_node = false;
  };
  class Collector;

  // The last that starts at or before it.
  const Span& SpanAt(uint32_t index) const;

  dom::Node& root_;
  std::u16string text_;
  std::vector<Span> spans_;
};

}  // namespace bulkhead::input
