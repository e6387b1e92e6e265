#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "renderer_process/dom/events/ui_event.h"

namespace bulkhead::dom {

struct MouseEventInit : EventModifierInit {
  double screen_x = 0;
  double screen_y = 0;
  double client_x = 0;
  double client_y = 0;
  int32_t button = 0;
  uint32_t buttons = 0;
  EventTarget* related_target = nullptr;
  double movement_x = 0;
  double movement_y = 0;
};

// https://w3c.github.io/uievents/#interface-mouseevent
class MouseEvent : public ModifierEvent {
 public:
  explicit MouseEvent(Atom type, const MouseEventInit& init = {}) : ModifierEvent(std::move(type), init) {
    Assign(init);
  }

  std::string_view InterfaceName() const override { return "MouseEvent"; }
  void Trace(Visitor* visitor) const override {
    ModifierEvent::Trace(visitor);
    visitor->Trace(related_target_);
  }
  bool IsMouseEvent() const final { return true; }

  double ScreenX() const { return screen_x_; }
  double ScreenY() const { return screen_y_; }
  double ClientX() const { return client_x_; }
  double ClientY() const { return client_y_; }
  double MovementX() const { return movement_x_; }
  double MovementY() const { return movement_y_; }
  int32_t Button() const { return button_; }
  uint32_t Buttons() const { return buttons_; }
  uint32_t Which() const override { return button_ + 1; }
  EventTarget* RelatedTarget() const { return related_target_.Get(); }
  Member<EventTarget>* RelatedTargetSlot() final { return &related_target_; }

  void InitMouseEvent(Atom type, std::optional<bool> bubbles, std::optional<bool> cancelable,
                      std::optional<EventTarget*> view, std::optional<int32_t> detail, std::optional<int32_t> screen_x,
                      std::optional<int32_t> screen_y, std::optional<int32_t> client_x, std::optional<int32_t> client_y,
                      std::optional<bool> ctrl_key, std::optional<bool> alt_key, std::optional<bool> shift_key,
                      std::optional<bool> meta_key, std::optional<int32_t> button,
                      std::optional<EventTarget*> related_target) {
    if (IsBeingDispatched()) return;
    InitUiEvent(std::move(type), bubbles, cancelable, view, detail);
    SetModifiers({{}, ctrl_key == true, shift_key == true, alt_key == true, meta_key == true});
    const auto number = [](std::optional<int32_t> value) -> double { return value.value_or(0); };
    Assign({{},
            number(screen_x),
            number(screen_y),
            number(client_x),
            number(client_y),
            button.value_or(0),
            0,
            related_target.value_or(nullptr)});
  }

 private:
  void Assign(const MouseEventInit& init) {
    screen_x_ = init.screen_x;
    screen_y_ = init.screen_y;
    client_x_ = init.client_x;
    client_y_ = init.client_y;
    movement_x_ = init.movement_x;
    movement_y_ = init.movement_y;
    button_ = init.button;
    buttons_ = init.buttons;
    related_target_ = init.related_target;
  }

  double screen_x_;
  double screen_y_;
  double client_x_;
  double client_y_;
  double movement_x_;
  double movement_y_;
  int32_t button_;
  uint32_t buttons_;
  Member<EventTarget> related_target_;
};

struct PointerEventInit : MouseEventInit {
  int32_t pointer_id = 0;
  DomString pointer_type = {};
  bool is_primary = false;
  double width = 1;
  double height = 1;
  double pressure = 0;
  int32_t tilt_x = 0;
  int32_t tilt_y = 0;
  int32_t twist = 0;
};

// https://w3c.github.io/pointerevents/#pointerevent-interface
class PointerEvent final : public MouseEvent {
 public:
  explicit PointerEvent(Atom type, const PointerEventInit& init = {})
      : MouseEvent(std::move(type), init), init_(init) {}

  std::string_view InterfaceName() const override { return "PointerEvent"; }

  int32_t PointerId() const { return init_.pointer_id; }
  DomString PointerType() const { return init_.pointer_type; }
  bool IsPrimary() const { return init_.is_primary; }
  double Width() const { return init_.width; }
  double Height() const { return init_.height; }
  double Pressure() const { return init_.pressure; }
  int32_t TiltX() const { return init_.tilt_x; }
  int32_t TiltY() const { return init_.tilt_y; }
  int32_t Twist() const { return init_.twist; }

 private:
  PointerEventInit init_;  // Only its own members are read.
};

struct WheelEventInit : MouseEventInit {
  double delta_x = 0;
  double delta_y = 0;
  double delta_z = 0;
  uint32_t delta_mode = 0;
};

// https://w3c.github.io/uievents/#interface-wheelevent
class WheelEvent final : public MouseEvent {
 public:
  explicit WheelEvent(Atom type, const WheelEventInit& init = {}) : MouseEvent(std::move(type), init), init_(init) {}

  std::string_view InterfaceName() const override { return "WheelEvent"; }

  double DeltaX() const { return init_.delta_x; }
  double DeltaY() const { return init_.delta_y; }
  double DeltaZ() const { return init_.delta_z; }
  // The older measures, which point the other way, and count 120 for each notch.
  int32_t WheelDeltaX() const { return Notches(init_.delta_x); }
  int32_t WheelDeltaY() const { return Notches(init_.delta_y); }
  int32_t WheelDelta() const { return WheelDeltaY() ? WheelDeltaY() : WheelDeltaX(); }
  uint32_t DeltaMode() const { return init_.delta_mode; }

 private:
  static int32_t Notches(double delta) { return 120 * ((delta < 0) - (delta > 0)); }

  WheelEventInit init_;  // Only its own members are read.
};

}  // namespace bulkhead::dom
