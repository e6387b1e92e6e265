#include "renderer_process/dom/events/event.h"

#include <utility>

#include "renderer_process/dom/events/event_dispatcher.h"
#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/dom/node.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::dom {

Event::Event(Atom type, const EventInit& init)
    : type_(std::move(type)),
      creation_time_(scheduler::EventLoop::Current().Now()),
      bubbles_(init.bubbles),
      cancelable_(init.cancelable),
      composed_(init.composed) {}

void Event::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(target_);
  visitor->Trace(current_target_);
}

std::vector<EventTarget*> Event::ComposedPath() const {
  return dispatcher_ ? dispatcher_->VisiblePath() : std::vector<EventTarget*>();
}

void Event::InitEvent(Atom type, std::optional<bool> bubbles, std::optional<bool> cancelable) {
  if (IsBeingDispatched()) return;
  type_ = std::move(type);
  bubbles_ = bubbles.value_or(false);
  cancelable_ = cancelable.value_or(false);
  initialized_ = true;
  trusted_ = canceled_ = propagation_stopped_ = immediate_propagation_stopped_ = false;
  target_ = nullptr;
}

bool Event::IsAtNodeInShadowTree() const {
  return current_target_ && current_target_->IsNode() && static_cast<Node&>(*current_target_).IsInShadowTree();
}

}  // namespace bulkhead::dom
