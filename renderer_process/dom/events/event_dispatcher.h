#pragma once

#include <array>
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

  // From the target outwards, without what closed shadow trees hide from the current target.
  std::vector<EventTarget*> VisiblePath() const;

 private:
  // What the listeners at one place on the path see, where shadow trees hide the truth from some of them.
  struct Disguises {
    RootedVector<EventTarget> targets;
    RootedVector<EventTarget> related_targets;
    RootedVector<EventTarget> closed_roots;  // The innermost closed root that the place is inside, or null.
  };

  EventTarget& PathAt(size_t index) const {
    return index < near_.size() ? *near_[index] : *(*far_)[index - near_.size()];
  }
  bool IsAtTarget(size_t index) const { return disguises_ ? disguises_->targets[index] == &PathAt(index) : index == 0; }
  void RetargetPath();
  void Disguise(EventTarget* target, EventTarget* related_target);
  bool HasActiveListener() const;
  Atom TypeHeardBy(const EventTarget& target) const;
  EventTarget* FindActivationTarget() const;
  void Invoke(size_t index, bool capture);

  Event& event_;
  size_t length_ = 0;
  // Most paths fit on the stack, where the collector sees them at no cost.
  std::array<EventTarget*, 32> near_;
  std::optional<RootedVector<EventTarget>> far_;
  std::optional<Disguises> disguises_;
  bool clears_targets_ = false;
};

}  // namespace bulkhead::dom
