#pragma once

#include <cstdint>
#include <optional>

#include "proto/input.pb.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/events/mouse_event.h"

// What the mouse, fingers and drags share.
namespace bulkhead::input {

dom::EventModifierInit ModifierInit(const dom::Document& document, uint32_t modifiers);
dom::MouseEventInit MouseInitAt(const dom::Document& document, uint32_t modifiers, double x, double y);

// Null outside the viewport.
dom::Element* TargetAt(dom::Document& document, double x, double y);
// If `target` has a frame inside it, the outcome that sends the input there.
std::optional<proto::InputOutcome> HandOverTo(dom::Element* target, double x, double y);

// Both return false if a listener has canceled the event.
bool FireMouse(dom::Element& target, KnownName type, dom::MouseEventInit init);
bool FirePointer(dom::Element& target, KnownName type, dom::PointerEventInit init);
// The out, leave, over and enter events of one kind. Either element may be null.
// https://w3c.github.io/uievents/#events-mouseevent-event-order
void FireCrossing(dom::Element* from, dom::Element* to, dom::PointerEventInit init, bool as_mouse_events);

dom::Element* CommonAncestor(dom::Element* a, const dom::Element* b);

}  // namespace bulkhead::input
