#include "renderer_process/dom/events/event_dispatcher.h"

#include <utility>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/events/event_listener_list.h"
#include "renderer_process/dom/events/legacy_types.h"
#include "renderer_process/dom/shadow_root.h"

namespace bulkhead::dom {

namespace {

Node* NodeOf(EventTarget* target) { return target && target->IsNode() ? static_cast<Node*>(target) : nullptr; }

bool IsInsideShadowTree(EventTarget* target) { return NodeOf(target) && NodeOf(target)->IsInShadowTree(); }

ShadowRoot* ClosedRootAround(const Node* node) {
  ShadowRoot* root = node ? ContainingShadowRoot(*node) : nullptr;
  while (root && !root->IsClosed()) root = ContainingShadowRoot(*root->Host());
  return root;
}

}  // namespace

EventDispatcher::EventDispatcher(Event& event, EventTarget& start) : event_(event) {
  event.target_ = &start;
  for (EventTarget* target = &start; target; target = target->ParentForEvent(event), ++length_) {
    if (length_ < near_.size()) {
      near_[length_] = target;
    } else {
      (far_ ? *far_ : far_.emplace()).push_back(target);
    }
  }
  const Node* node = NodeOf(&start);
  if (!node || node->NodeDocument().MayHaveShadowTrees()) RetargetPath();
}

// Steps 5.3 to 5.11. Most paths meet no shadow tree, and need none of this.
void EventDispatcher::RetargetPath() {
  Member<EventTarget>* related_slot = event_.RelatedTargetSlot();
  EventTarget* related = related_slot ? related_slot->Get() : nullptr;
  bool meets_shadows = IsInsideShadowTree(related);
  for (size_t index = 0; index < length_ && !meets_shadows; ++index) meets_shadows = IsInsideShadowTree(&PathAt(index));
  if (!meets_shadows) return;

  Disguises& disguises = disguises_.emplace();
  EventTarget* target = &PathAt(0);
  for (size_t index = 0; index < length_; ++index) {
    const Node* at = NodeOf(&PathAt(index));
    const auto* below = index > 0 ? As<ShadowRoot>(NodeOf(&PathAt(index - 1))) : nullptr;
    if (below && below == ContainingShadowRoot(*NodeOf(target))) target = below->Host();
    EventTarget* seen = NodeOf(related) ? &Retarget(*NodeOf(related), at) : related;
    // A move from one part of a component to another is no news outside it.
    if (seen == target && target == &PathAt(index) && (index > 0 || seen != related)) {
      length_ = index;
      break;
    }
    disguises.targets.push_back(target);
    disguises.related_targets.push_back(seen);
    disguises.closed_roots.push_back(ClosedRootAround(at));
    clears_targets_ = IsInsideShadowTree(target) || IsInsideShadowTree(seen);
  }
}

// https://dom.spec.whatwg.org/#dom-event-composedpath
std::vector<EventTarget*> EventDispatcher::VisiblePath() const {
  std::vector<EventTarget*> path;
  for (size_t index = 0; index < length_; ++index) {
    const Node* closed = disguises_ ? NodeOf(disguises_->closed_roots[index]) : nullptr;
    if (!closed || IsShadowIncludingInclusiveAncestor(*closed, NodeOf(event_.CurrentTarget()))) {
      path.push_back(&PathAt(index));
    }
  }
  return path;
}

void EventDispatcher::Disguise(EventTarget* target, EventTarget* related_target) {
  event_.target_ = target;
  if (Member<EventTarget>* slot = event_.RelatedTargetSlot()) *slot = related_target;
}

bool EventDispatcher::Dispatch(EventTarget& target) {
  event_.dispatcher_ = this;
  event_.target_ = &target;
  if (event_.trusted_ && CanBlockScrolling(event_.type_) && !HasActiveListener()) event_.cancelable_ = false;
  EventTarget* activation_target = FindActivationTarget();
  if (activation_target) activation_target->WillActivate();

  for (size_t index = length_; index-- > 0;) Invoke(index, /*capture=*/true);
  for (size_t index = 0; index < length_; ++index) {
    if (event_.bubbles_ || IsAtTarget(index)) Invoke(index, /*capture=*/false);
  }
  if (disguises_ && (length_ == 0 || clears_targets_)) {
    Disguise(nullptr, nullptr);
  } else if (disguises_) {
    Disguise(disguises_->targets.back(), disguises_->related_targets.back());
  }

  event_.phase_ = EventPhase::kNone;
  event_.current_target_ = nullptr;
  event_.dispatcher_ = nullptr;
  event_.propagation_stopped_ = event_.immediate_propagation_stopped_ = false;
  if (activation_target) event_.canceled_ ? activation_target->CancelActivation() : activation_target->Activate(event_);
  return !event_.canceled_;
}

bool EventDispatcher::HasActiveListener() const {
  const auto is_active = [](const EventListenerList::Entry& entry) { return !entry.options.passive; };
  for (size_t index = 0; index < length_; ++index) {
    EventListenerList* listeners = PathAt(index).listeners_.Get();
    if (listeners && listeners->Find(TypeHeardBy(PathAt(index)), is_active)) return true;
  }
  return false;
}

Atom EventDispatcher::TypeHeardBy(const EventTarget& target) const {
  const Atom legacy = event_.trusted_ ? LegacyTypeOf(event_.type_) : Atom();
  return legacy.empty() || target.HasEventListeners(event_.type_) ? event_.type_ : legacy;
}

EventTarget* EventDispatcher::FindActivationTarget() const {
  if (event_.type_ != "click"_name || !event_.IsMouseEvent()) return nullptr;
  for (size_t index = 0; index < length_; ++index) {
    if ((event_.bubbles_ || IsAtTarget(index)) && PathAt(index).HasActivationBehavior()) return &PathAt(index);
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#concept-event-listener-invoke
void EventDispatcher::Invoke(size_t index, bool capture) {
  EventTarget& target = PathAt(index);
  EventListenerList* listeners = target.listeners_.Get();
  if (!listeners || event_.propagation_stopped_) return;
  if (disguises_) Disguise(disguises_->targets[index], disguises_->related_targets[index]);
  event_.phase_ = IsAtTarget(index) ? EventPhase::kAtTarget : capture ? EventPhase::kCapturing : EventPhase::kBubbling;
  event_.current_target_ = &target;

  const std::optional<Atom> own_type =
      event_.trusted_ ? std::optional(std::exchange(event_.type_, TypeHeardBy(target))) : std::nullopt;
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
  if (own_type) event_.type_ = *own_type;
}

}  // namespace bulkhead::dom
