#include "renderer_process/dom/events/create_event.h"

#include "renderer_process/dom/events/custom_event.h"
#include "renderer_process/dom/events/keyboard_event.h"
#include "renderer_process/dom/events/mouse_event.h"

namespace bulkhead::dom {
namespace {

Event* MakeEventNamed(const Atom& lower_case_name) {
  switch (lower_case_name.Known()) {
    case "event"_name:
    case "events"_name:
    case "htmlevents"_name:
    case "svgevents"_name: return Make<Event>(Atom());
    case "customevent"_name: return Make<CustomEvent>(Atom());
    case "uievent"_name:
    case "uievents"_name: return Make<UiEvent>(Atom());
    case "mouseevent"_name:
    case "mouseevents"_name: return Make<MouseEvent>(Atom());
    case "keyboardevent"_name: return Make<KeyboardEvent>(Atom());
    case "compositionevent"_name: return Make<CompositionEvent>(Atom());
    case "focusevent"_name: return Make<FocusEvent>(Atom());
    default: return nullptr;
  }
}

}  // namespace

DomResult<Event*> CreateEvent(DomStringView interface_name) {
  Event* event = MakeEventNamed(Atom(ToAsciiLower(interface_name)));
  if (!event) return Fail(DomError::kNotSupported, "createEvent() cannot make a '" + interface_name.ToUtf8() + "'.");
  event->MarkUninitialized();
  return event;
}

}  // namespace bulkhead::dom
