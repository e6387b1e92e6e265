#include "renderer_process/dom/events/event_target.h"

#include <utility>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/event_dispatcher.h"
#include "renderer_process/dom/events/event_listener_list.h"
#include "renderer_process/dom/events/legacy_types.h"

namespace bulkhead::dom {
namespace {

// The one listener of an event handler such as onclick. It keeps its place among the listeners while its value
// changes. https://html.spec.whatwg.org/#event-handler-attributes
class EventHandlerSlot final : public EventListener {
 public:
  void Trace(Visitor* visitor) const override {
    visitor->Trace(handler);
    visitor->Trace(uncompiled_owner);
  }

  // https://html.spec.whatwg.org/#getting-the-current-value-of-the-event-handler
  EventListener* CurrentValue(EventTarget& target, const Atom& type) {
    if (DocumentHost* host = uncompiled_owner ? uncompiled_owner->NodeDocument().Host() : nullptr) {
      handler = host->CompileEventHandler(target, *uncompiled_owner.Release(), type, std::exchange(source, {}));
    }
    return handler.Get();
  }

  void HandleEvent(Event& event) override {
    if (EventListener* value = CurrentValue(*event.CurrentTarget(), event.Type())) value->HandleEvent(event);
  }

  Member<EventListener> handler;
  Member<Element> uncompiled_owner;
  DomString source;
};

EventListenerList::Entry* FindHandler(EventListenerList* listeners, const Atom& type) {
  return listeners ? listeners->Find(type, [](const auto& entry) { return entry.is_handler; }) : nullptr;
}

EventListenerList::Entry* FindListener(EventListenerList& listeners, const Atom& type, const EventListener& listener,
                                       bool capture) {
  return listeners.Find(type, listener, [&](const auto& entry) {
    return !entry.is_handler && entry.options.capture == capture && entry.listener->Equals(listener);
  });
}

EventHandlerSlot& EmptiedHandlerSlot(EventListenerList& listeners, const Atom& type) {
  if (!FindHandler(&listeners, type)) listeners.Add({type, Make<EventHandlerSlot>(), {}, /*is_handler=*/true});
  auto& slot = static_cast<EventHandlerSlot&>(*FindHandler(&listeners, type)->listener);
  slot.handler = nullptr;
  slot.uncompiled_owner = nullptr;
  return slot;
}

}  // namespace

void EventTarget::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(listeners_);
}

void EventTarget::AddEventListener(Atom type, EventListener* listener, const ListenerOptions& options) {
  if (!listener || FindListener(EnsureListeners(), type, *listener, options.capture)) return;
  listeners_->Add({std::move(type), listener, options});
}

void EventTarget::RemoveEventListener(Atom type, EventListener* listener, bool capture) {
  if (!listener || !listeners_) return;
  if (auto* entry = FindListener(*listeners_, type, *listener, capture)) listeners_->Remove(*entry);
}

void EventTarget::RemoveExactListener(const Atom& type, const EventListener& listener) {
  if (!listeners_) return;
  if (auto* entry =
          listeners_->Find(type, listener, [&](const auto& candidate) { return candidate.listener == &listener; })) {
    listeners_->Remove(*entry);
  }
}

void EventTarget::RemoveAllEventListeners() {
  if (!listeners_) return;
  listeners_->BeginWalk();
  for (size_t index = 0; index < listeners_->size(); ++index) listeners_->Remove((*listeners_)[index]);
  listeners_->EndWalk();
}

bool EventTarget::HasEventListeners(const Atom& type) const {
  return listeners_ && listeners_->Find(type, [](const auto&) { return true; });
}

DomResult<bool> EventTarget::DispatchEvent(Event& event) {
  if (event.IsBeingDispatched()) return Fail(DomError::kInvalidState, "The event is already being dispatched.");
  if (!event.initialized_) return Fail(DomError::kInvalidState, "The event has not been initialized.");
  event.trusted_ = false;
  return EventDispatcher(event, *this).Dispatch(*this);
}

bool EventTarget::FireEvent(Event& event, EventTarget* target_override) {
  event.trusted_ = true;
  return EventDispatcher(event, *this).Dispatch(target_override ? *target_override : *this);
}

bool EventTarget::FireEvent(Atom type, const EventInit& init) { return FireEvent(*Make<Event>(std::move(type), init)); }

EventListener* EventTarget::EventHandler(Atom type) {
  type = TypeOfHandler(type);
  const EventListenerList::Entry* entry = FindHandler(listeners_.Get(), type);
  return entry ? static_cast<EventHandlerSlot&>(*entry->listener).CurrentValue(*this, type) : nullptr;
}

void EventTarget::SetEventHandler(Atom type, EventListener* handler) {
  type = TypeOfHandler(type);
  if (handler) {
    EmptiedHandlerSlot(EnsureListeners(), type).handler = handler;
  } else if (EventListenerList::Entry* entry = FindHandler(listeners_.Get(), type)) {
    listeners_->Remove(*entry);
  }
}

void EventTarget::SetEventHandlerSource(Atom type, Element& owner, DomString source) {
  type = TypeOfHandler(type);
  EventHandlerSlot& slot = EmptiedHandlerSlot(EnsureListeners(), type);
  slot.uncompiled_owner = &owner;
  slot.source = std::move(source);
}

EventListenerList& EventTarget::EnsureListeners() {
  if (!listeners_) listeners_ = Make<EventListenerList>();
  return *listeners_;
}

}  // namespace bulkhead::dom
