#pragma once

#include <deque>
#include <vector>

#include "renderer_process/input/editing/text_selection.h"

namespace bulkhead::input {

// The edits of one document. A step is how a whole text control or editing host was before the edit, so no command has
// to know how to undo itself. It holds the very nodes, which undoing puts back in their places.
class UndoHistory {
 public:
  static constexpr size_t kMaxSteps = 200;

  void Trace(Visitor* visitor) const;

  // Call it before an edit.
  void Record(const TextSelection& selection);
  // The control or host that undoing, or redoing, would change. Null if there is nothing to do.
  dom::Element* NextTarget(bool redoes);
  void Travel(bool redoes);

 private:
  struct Step {
    struct Entry {
      Member<dom::Node> node;
      Member<dom::Node> parent;
      DomString data;
    };

    static Step Of(dom::Node& root, const dom::BoundaryPoint& anchor, const dom::BoundaryPoint& focus);
    void Restore() const;

    Member<dom::Node> root;
    dom::BoundaryPoint anchor;
    dom::BoundaryPoint focus;
    DomString text = {};              // Of a control.
    std::vector<Entry> entries = {};  // In tree order.
  };

  std::deque<Step> done_;
  std::deque<Step> undone_;
};

}  // namespace bulkhead::input
