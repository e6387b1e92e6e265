#pragma once

#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// Elements below this depth are treated as `display: contents`, but for the innermost, which hold what there is to
// see. Everything that recurses over boxes or fragments relies on it.
inline constexpr int kMaxBoxDepth = 600;

// A document's boxes. A change only takes boxes away and leaves a note on their parent; Update() then makes that
// parent's list of children again, from the boxes that are left and new ones for the rest.
class BoxTree {
 public:
  explicit BoxTree(dom::Document& document);

  // The parent of the root element's box, and the initial containing block.
  Box& Viewport() const { return *viewport_; }
  const std::unordered_set<const Box*>& QueryContainers() const { return query_containers_; }

  // Needs up-to-date styles.
  // Returns how many elements have got new boxes.
  size_t Update();

  // The children of the nearest box at or above `node` have to be made again.
  void InvalidateChildren(const dom::Node& node);
  // So have the boxes of `node` and all below it.
  void InvalidateSubtree(dom::Node& node);
  void NodeInserted(const dom::Node& node);
  // A <foreignObject> in or under this element may have moved.
  void SvgChanged(const dom::Element& element);
  void NodeWillBeRemoved(dom::Node& node);
  // Gives an element's box, and its text, their new style.
  void Restyle(Box& box, const css::ComputedStyle& style, bool affects_layout);
  void TextChanged(dom::Node& text);

  // Skipped content has no boxes until script measures something in it. From then on it is laid out in an anonymous
  // box that takes no room and clips it away.
  void RevealSkippedContent();

 private:
  void UpdateBox(Box& box, int depth);
  void RebuildChildren(Box& box, int depth);
  void AppendNodes(Box& parent, const dom::Node& container, int depth, bool wants_skipped = false);
  void AppendSkippedContent(Box& box, int depth);
  void AppendForeignObjects(Box& svg, int depth);
  void AppendText(Box& parent, dom::Node& text);
  void AppendElement(Box& parent, dom::Element& element, const css::ComputedStyle& style, int depth);
  void AppendPseudo(Box& parent, dom::Element& element, css::PseudoElement pseudo, std::unique_ptr<Box> old = nullptr);
  void Destroy(Box& box);
  void NoteCounters(const Box& box);

  dom::Document& document_;
  std::unique_ptr<Box> viewport_;
  // Scroll positions outlive a box that is made again.
  std::unordered_map<const dom::Node*, Offset> saved_scrolls_;
  std::unordered_set<const Box*> query_containers_;
  bool reveals_skipped_content_ = false;
  bool has_warned_of_depth_ = false;
  bool shows_counters_ = false;
  bool counters_are_stale_ = false;
  bool has_foreign_objects_ = false;  // Once set, this stays set.
  std::unordered_set<Box*> first_letter_owners_;
  size_t new_element_boxes_ = 0;
};

}  // namespace bulkhead::layout
