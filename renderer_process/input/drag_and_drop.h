#pragma once

#include <cstdint>
#include <optional>

#include "proto/input.pb.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/events/mouse_event.h"

namespace bulkhead::input {

// One document's part in a drag, as its source, its target or both. The browser carries the data in between.
// https://html.spec.whatwg.org/multipage/dnd.html#drag-and-drop-processing-model
class DragAndDrop {
 public:
  explicit DragAndDrop(dom::Document& document) : document_(&document) {}

  // What a press on `element` would drag, if anything.
  static dom::Element* SourceAround(dom::Element& element);

  // Absent if there is nothing to drag, or a listener refuses.
  std::optional<proto::DragInput> Start(dom::Element& pressed, const dom::MouseEventInit& init);
  proto::InputOutcome Handle(const proto::DragInput& drag, uint32_t modifiers);

 private:
  void MoveTo(dom::Element* target, const proto::DragInput& drag, const dom::MouseEventInit& init);
  // Returns the effect that the target has chosen.
  uint32_t Offer(dom::Element& target, const proto::DragInput& drag, const dom::MouseEventInit& init);
  void Drop(dom::Element& target, const proto::DragInput& drag, const dom::MouseEventInit& init, uint32_t effect);

  Persistent<dom::Document> document_;
  Persistent<dom::Element> source_;
  proto::DragInput started_;
  Persistent<dom::Element> target_;
};

}  // namespace bulkhead::input
