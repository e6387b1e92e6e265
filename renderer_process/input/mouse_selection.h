#pragma once

#include <cstdint>

#include "proto/input.pb.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/dom/ranges/range.h"

namespace bulkhead::input {

// A press puts the caret down, a second takes the word and a third the paragraph. Dragging widens the selection by the
// same unit. It stays inside the text control or the editing host in which it began.
class MouseSelection {
 public:
  void Begin(dom::Element& target, const proto::MouseInput& mouse, bool extends, bool follows_mouse);
  void ExtendTo(double x, double y);
  void End() { origin_.Clear(); }

 private:
  void SelectTo(const dom::BoundaryPoint& point) const;

  Persistent<dom::Node> scope_;
  Persistent<dom::AbstractRange> origin_;  // What the press itself has selected. Null while the button is up.
  uint32_t click_count_ = 1;
};

}  // namespace bulkhead::input
