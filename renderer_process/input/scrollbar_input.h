#pragma once

#include <optional>

#include "proto/input.pb.h"
#include "renderer_process/dom/document.h"

namespace bulkhead::input {

// The mouse on one document's scroll bars: it drags a thumb, pages by the track, and steps by the buttons.
class ScrollbarInput {
 public:
  // `target` is the element under the pointer, if any. True if a scroll bar has taken the input from the page.
  bool Handle(dom::Document& document, dom::Element* target, const proto::MouseInput& mouse);

 private:
  bool Press(dom::Node& scroller, const proto::MouseInput& mouse);

  struct Drag {
    bool is_vertical;
    double grip;  // How far along the thumb it is held.
  };

  Persistent<dom::Node> pressed_;  // An element, or the document for the viewport.
  std::optional<Drag> drag_;
};

}  // namespace bulkhead::input
