#pragma once

#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

// Where the mouse is in one document, for :hover and :active, and what has captured it.
class PointerState {
 public:
  // Those above it are fingers.
  static constexpr int32_t kMouseId = 1;

  void Trace(Visitor* visitor) const;

  Element* Hovered() const { return hovered_.Get(); }
  void SetHovered(Element* element) { Move(hovered_, element); }
  Element* Pressed() const { return pressed_.Get(); }
  void SetPressed(Element* element) { Move(pressed_, element); }
  // What was in `node` passes to its parent.
  void NodeWillBeRemoved(Node& node);

  // It gets the events until the button is released. https://w3c.github.io/pointerevents/#pointer-capture
  Member<Element> capture;
  // Whether the user has clicked since the last key. https://drafts.csswg.org/selectors/#the-focus-visible-pseudo
  bool was_used_last = false;
  // A finger is scrolling, and has not been lifted.
  bool is_panning = false;

 private:
  static void Move(Member<Element>& slot, Element* element);

  Member<Element> hovered_;
  Member<Element> pressed_;
};

DomResult<void> SetPointerCapture(Element& element, int32_t pointer_id);
void ReleasePointerCapture(Element& element, int32_t pointer_id);
bool HasPointerCapture(Element& element, int32_t pointer_id);

}  // namespace bulkhead::dom
