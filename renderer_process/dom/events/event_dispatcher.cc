#include "renderer_process/dom/events/event_dispatcher.h"

#include "renderer_process/dom/events/event_listener_list.h"

namespace bulkhead::dom {

EventDispatcher::EventDispatcher(Event& event, EventTarget& start) : event_(event) {
  for (EventTarget* target = &start; target; target = target->ParentForEvent(event), ++length_) {
    if (length_ < near_.size()) {
      near_[length_] = target;
    } else {
      (far_ ? *far_ : far_.emplace()).push_back(target);
    }
  }
}

bool EventDispatcher::Dispatch(EventTarget& target) {
  event_.dispatcher_ = this;
  event_.target_ = &target;
  EventTarget* activation_target = FindActivationTarget();
  if (activation_target) activation_target->WillActivate();

  for (size_t index = length_; index-- > 0;) Invoke(index, /*capture=*/true);
  for (size_t index = 0; index < (event_.bubbles_ ? length_ : 1); ++index) Invoke(index, /*capture=*/false);

  event_.phase_ = EventPhase::kNone;
  event_.current_target_ = nullptr;
  event_.dispatcher_ = nullptr;
  event_.propagation_stopped_ = event_.immediate_propagation_stopped_ = false;
  if (activation_target) event_.canceled_ ? activation_target->CancelActivation() : activation_target->Activate(event_);
  return !event_.canceled_;
}

EventTarget* EventDispatcher::FindActivationTarget() const {
  if (event_.type_ != "click"_name || !event_.IsMouseEvent()) return nullptr;
  for (size_t index = 0; index < (event_.bubbles_ ? length_ : 1); ++index) {
    if (PathAt(index).HasActivationBehavior()) return &PathAt(index);
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#concept-event-listener-invoke
void EventDispatcher::Invoke(size_t index, bool capture) {
  EventTarget& target = PathAt(index);
  EventListenerList* listeners = target.listeners_.Get();
  if (!listeners || event_.propagation_stopped_) return;
  event_.phase_ = index == 0 ? EventPhase::kAtTarget : capture ? EventPhase::kCapturing : EventPhase::kBubbling;
  event_.current_target_ = &target;

  listeners->BeginWalk();
  // Listeners that are added from here on wait for the next event.
  for (size_t at = 0, end = listeners->size(); at < end && !event_.immediate_propagation_stopped_; ++at) {
    EventListenerList::Entry& entry = (*listeners)[at];
    EventListener* listener = entry.listener.Get();
    if (entry.type != event_.type_ || entry.options.capture != capture || !listener) continue;
    if (entry.options.once) listeners->Remove(entry);
    event_.in_passive_listener_ = entry.options.passive;
    listener->HandleEvent(event_);
    event_.in_passive_listener_ = false;
  }
  listeners->EndWalk();
}

}  // namespace bulkhead::dom
