#include "renderer_process/web/events/create_event.h"

#include "renderer_process/dom/events/custom_event.h"
#include "renderer_process/dom/events/keyboard_event.h"
#include "renderer_process/dom/events/mouse_event.h"
#include "renderer_process/html/events/before_unload_event.h"
#include "renderer_process/web/events/hash_change_event.h"
#include "renderer_process/web/messaging/message_event.h"
#include "renderer_process/web/storage/storage_event.h"
#include "renderer_process/web/transfer/transfer_events.h"

namespace bulkhead::web {
namespace {

dom::Event* MakeEventNamed(const Atom& lower_case_name) {
  switch (lower_case_name.Known()) {
    case "event"_name:
    case "events"_name:
    case "htmlevents"_name:
    case "svgevents"_name: return Make<dom::Event>(Atom());
    case "customevent"_name: return Make<dom::CustomEvent>(Atom());
    case "uievent"_name:
    case "uievents"_name: return Make<dom::UiEvent>(Atom());
    case "mouseevent"_name:
    case "mouseevents"_name: return Make<dom::MouseEvent>(Atom());
    case "keyboardevent"_name: return Make<dom::KeyboardEvent>(Atom());
    case "compositionevent"_name: return Make<dom::CompositionEvent>(Atom());
    case "focusevent"_name: return Make<dom::FocusEvent>(Atom());
    case "beforeunloadevent"_name: return Make<html::BeforeUnloadEvent>();
    case "dragevent"_name: return Make<DragEvent>(Atom(), DragEventInit());
    case "hashchangeevent"_name: return Make<HashChangeEvent>(Atom(), HashChangeEventInit());
    case "messageevent"_name: return Make<MessageEvent>(Atom(), MessageEventInit());
    case "storageevent"_name: return Make<StorageEvent>(Atom(), StorageEventInit());
    default: return nullptr;
  }
}

}  // namespace

DomResult<dom::Event*> CreateEvent(DomStringView interface_name) {
  dom::Event* event = MakeEventNamed(Atom(ToAsciiLower(interface_name)));
  if (!event) return Fail(DomError::kNotSupported, "createEvent() cannot make a '" + interface_name.ToUtf8() + "'.");
  event->InitEvent({}, false, false);
  event->MarkUninitialized();
  return event;
}

}  // namespace bulkhead::web
