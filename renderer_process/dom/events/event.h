#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::dom {

class EventDispatcher;
class EventTarget;

struct EventInit {
  bool bubbles = false;
  bool cancelable = false;
  bool composed = false;
};

enum class EventPhase : uint8_t { kNone = 0, kCapturing = 1, kAtTarget = 2, kBubbling = 3 };

// https://dom.spec.whatwg.org/#interface-event
class Event : public ScriptObject {
 public:
  explicit Event(Atom type, const EventInit& init = {});

  std::string_view InterfaceName() const override { return "Event"; }
  void Trace(Visitor* visitor) const override;

  const Atom& Type() const { return type_; }
  EventTarget* Target() const { return target_.Get(); }
  EventTarget* CurrentTarget() const { return current_target_.Get(); }
  std::vector<EventTarget*> ComposedPath() const;
  uint16_t Phase() const { return static_cast<uint16_t>(phase_); }
  bool Bubbles() const { return bubbles_; }
  bool Cancelable() const { return cancelable_; }
  bool Composed() const { return composed_; }
  bool IsTrusted() const { return trusted_; }
  // `timeStamp` is this, counted from the time origin of the window that asks.
  TimeTicks CreationTime() const { return creation_time_; }

  void StopPropagation() { propagation_stopped_ = true; }
  void StopImmediatePropagation() { propagation_stopped_ = immediate_propagation_stopped_ = true; }
  bool CancelBubble() const { return propagation_stopped_; }
  void SetCancelBubble(bool cancel) { propagation_stopped_ |= cancel; }

  void PreventDefault() { canceled_ |= cancelable_ && !in_passive_listener_; }
  bool DefaultPrevented() const { return canceled_; }
  bool ReturnValue() const { return !canceled_; }
  void SetReturnValue(bool value) {
    if (!value) PreventDefault();
  }

  void InitEvent(Atom type, std::optional<bool> bubbles, std::optional<bool> cancelable);
  // document.createEvent() makes events that cannot be dispatched before InitEvent().
  void MarkUninitialized() { initialized_ = false; }
  bool IsBeingDispatched() const { return dispatcher_ != nullptr; }
  // Then it is hidden from `window.event`.
  bool IsAtNodeInShadowTree() const;
  virtual bool IsMouseEvent() const { return false; }
  // For an event with a related target, which dispatch changes as the event leaves shadow trees.
  virtual Member<EventTarget>* RelatedTargetSlot() { return nullptr; }

 private:
  friend class EventDispatcher;
  friend class EventTarget;

  Atom type_;
  Member<EventTarget> target_;
  Member<EventTarget> current_target_;
  const EventDispatcher* dispatcher_ = nullptr;  // On the stack; it holds the path.
  TimeTicks creation_time_;
  EventPhase phase_ = EventPhase::kNone;
  bool bubbles_ : 1;
  bool cancelable_ : 1;
  bool composed_ : 1;
  bool trusted_ : 1 = false;
  bool initialized_ : 1 = true;
  bool canceled_ : 1 = false;
  bool in_passive_listener_ : 1 = false;
  bool propagation_stopped_ : 1 = false;
  bool immediate_propagation_stopped_ : 1 = false;
};

// Whether canceling such an event keeps the page from scrolling. https://dom.spec.whatwg.org/#default-passive-value
inline bool CanBlockScrolling(const Atom& type) {
  return type == "wheel"_name || type == "mousewheel"_name || type == "touchstart"_name || type == "touchmove"_name;
}

}  // namespace bulkhead::dom
