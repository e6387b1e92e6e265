#include "renderer_process/dom/pointer_state.h"

#include <utility>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/shadow_root.h"

namespace bulkhead::dom {

void PointerState::Trace(Visitor* visitor) const {
  visitor->Trace(capture);
  visitor->Trace(hovered_);
  visitor->Trace(pressed_);
}

void PointerState::NodeWillBeRemoved(Node& node) {
  if (IsShadowIncludingInclusiveAncestor(node, capture.Get())) capture = nullptr;
  for (Member<Element>* slot : {&hovered_, &pressed_}) {
    if (IsShadowIncludingInclusiveAncestor(node, slot->Get())) Move(*slot, flat_tree::ParentElement(node));
  }
}

// The ancestors that the two have in common keep their state.
void PointerState::Move(Member<Element>& slot, Element* element) {
  Element* common = std::exchange(slot, element).Get();
  for (; common && !flat_tree::Contains(*common, element); common = flat_tree::ParentElement(*common)) {
    common->NodeDocument().NotifyStateChanged(*common);
  }
  for (; element && element != common; element = flat_tree::ParentElement(*element))
    element->NodeDocument().NotifyStateChanged(*element);
}

DomResult<void> SetPointerCapture(Element& element, int32_t pointer_id) {
  const bool is_finger = pointer_id > PointerState::kMouseId && element.NodeDocument().Pointer().Pressed();
  if (pointer_id != PointerState::kMouseId && !is_finger) return Fail(DomError::kNotFound, "No pointer has that id.");
  if (!element.IsConnected()) return Fail(DomError::kInvalidState, "The element is not in a document.");
  if (PointerState& pointer = element.NodeDocument().Pointer(); pointer.Pressed()) pointer.capture = &element;
  return {};
}

void ReleasePointerCapture(Element& element, int32_t pointer_id) {
  if (HasPointerCapture(element, pointer_id)) element.NodeDocument().Pointer().capture = nullptr;
}

bool HasPointerCapture(Element& element, int32_t pointer_id) {
  return pointer_id >= PointerState::kMouseId && element.NodeDocument().Pointer().capture == &element;
}

}  // namespace bulkhead::dom
