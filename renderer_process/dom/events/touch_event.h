#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "renderer_process/dom/events/ui_event.h"

// https://w3c.github.io/touch-events/
namespace bulkhead::dom {

struct TouchInit {
  int32_t identifier = 0;
  EventTarget* target = nullptr;
  double client_x = 0;
  double client_y = 0;
  double screen_x = 0;
  double screen_y = 0;
  double page_x = 0;
  double page_y = 0;
  double radius_x = 0;
  double radius_y = 0;
  double rotation_angle = 0;
  double force = 0;
};

class Touch final : public ScriptObject {
 public:
  explicit Touch(const TouchInit& init) : init_(init), target_(init.target) {}

  std::string_view InterfaceName() const override { return "Touch"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    visitor->Trace(target_);
  }

  int32_t Identifier() const { return init_.identifier; }
  EventTarget* Target() const { return target_.Get(); }
  template <double TouchInit::* kMeasure>
  double Get() const {
    return init_.*kMeasure;
  }

 private:
  TouchInit init_;
  Member<EventTarget> target_;
};

class TouchList final : public ScriptObject {
 public:
  explicit TouchList(const std::vector<Touch*>& touches) : touches_(touches.begin(), touches.end()) {}

  std::string_view InterfaceName() const override { return "TouchList"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    TraceAll(visitor, touches_);
  }

  uint32_t Length() const { return touches_.size(); }
  Touch* Item(uint32_t index) const { return index < Length() ? touches_[index].Get() : nullptr; }

 private:
  std::vector<Member<Touch>> touches_;
};

struct TouchEventInit : EventModifierInit {
  TouchList* touches = Make<TouchList>(std::vector<Touch*>());
  TouchList* target_touches = touches;
  TouchList* changed_touches = touches;
};

class TouchEvent final : public ModifierEvent {
 public:
  TouchEvent(Atom type, const TouchEventInit& init)
      : ModifierEvent(std::move(type), init),
        touches_(init.touches),
        target_touches_(init.target_touches),
        changed_touches_(init.changed_touches) {}

  std::string_view InterfaceName() const override { return "TouchEvent"; }
  void Trace(Visitor* visitor) const override {
    ModifierEvent::Trace(visitor);
    visitor->Trace(touches_);
    visitor->Trace(target_touches_);
    visitor->Trace(changed_touches_);
  }

  TouchList& Touches() const { return *touches_; }
  TouchList& TargetTouches() const { return *target_touches_; }
  TouchList& ChangedTouches() const { return *changed_touches_; }

 private:
  Member<TouchList> touches_;
  Member<TouchList> target_touches_;
  Member<TouchList> changed_touches_;
};

}  // namespace bulkhead::dom
