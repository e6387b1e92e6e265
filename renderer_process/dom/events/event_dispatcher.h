#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "renderer_process/dom/events/event.h"
#include "renderer_process/dom/events/event_target.h"

namespace bulkhead::dom {

// Takes one event down its path and up again. https://dom.spec.whatwg.org/#concept-event-dispatch
class EventDispatcher {
 public:
  // The path is fixed here, so a listener that moves nodes does not change it.
  EventDispatcher(Event& event, EventTarget& start);

  // False if the event was canceled. `target` is what the event reports as its target.
  bool Dispatch(EventTarget& target);

  // From the target outwards.
  size_t PathLength() const { return length_; }
  EventTarget& PathAt(size_t index) const {
    return index < near_.size() ? *near_[index] : *(*far_)[index - near_.size()];
  }

 private:
  EventTarget* FindActivationTarget() const;
  void Invoke(size_t index, bool capture);

  Event& event_;
  size_t length_ = 0;
  // Most paths fit on the stack, where the collector sees them at no cost.
  std::array<EventTarget*, 32> near_;
  std::optional<RootedVector<EventTarget>> far_;
};

}  // namespace bulkhead::dom
