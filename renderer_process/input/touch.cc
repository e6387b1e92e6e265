// https://w3c.github.io/touch-events/ and
// https://w3c.github.io/pointerevents/#mapping-for-devices-that-do-not-support-hover

#include <cmath>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/events/touch_event.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/input/input_handler.h"
#include "renderer_process/input/pointing.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::input {
namespace {

// How far a finger may stray and still tap. Chromium's.
constexpr double kTapSlop = 15;

// https://w3c.github.io/pointerevents/#determining-supported-direct-manipulation-behavior
bool LetsFingerPan(const dom::Element* element, bool is_sideways) {
  for (; element; element = dom::flat_tree::ParentElement(*element)) {
    const css::ComputedStyle* style = css::StyleOf(*element);
    if (!style) continue;
    if (style->touch_action > css::TouchAction::kManipulation &&
        style->touch_action != (is_sideways ? css::TouchAction::kPanX : css::TouchAction::kPanY))
      return false;
    if (style->IsScrollContainer()) break;
  }
  return true;
}

}  // namespace

// All of a finger's events go to what it first touched.
proto::InputOutcome InputHandler::HandleTouch(const proto::TouchInput& touch) {
  if (touch.type() == proto::TouchInput::START) {
    fingers_.erase(touch.id());
    dom::Element* target = TargetAt(*document_, touch.x(), touch.y());
    if (target) fingers_.emplace(touch.id(), Finger{target, ++last_pointer_id_, fingers_.empty(), touch});
  }
  const auto found = fingers_.find(touch.id());
  if (found == fingers_.end()) return {};
  const proto::TouchInput before = std::exchange(found->second.now, touch);
  const std::optional<proto::InputOutcome> handed_over = HandOverTo(found->second.target.Get(), touch.x(), touch.y());
  if (touch.type() >= proto::TouchInput::END) {
    const auto lifted = fingers_.extract(found);
    if (!handed_over) LiftFinger(lifted.mapped(), touch.type() == proto::TouchInput::CANCEL);
  } else if (!handed_over) {
    touch.type() == proto::TouchInput::START ? PutFingerDown(found->second) : MoveFinger(found->second, before);
  }
  return handed_over.value_or(proto::InputOutcome());
}

dom::PointerEventInit InputHandler::FingerInit(const Finger& finger) const {
  const proto::TouchInput& touch = finger.now;
  const bool is_down = touch.type() < proto::TouchInput::END;
  dom::PointerEventInit init = {MouseInitAt(*document_, modifiers_, touch.x(), touch.y()),
                                finger.pointer_id,
                                "touch",
                                finger.is_primary,
                                touch.radius_x() * 2,
                                touch.radius_y() * 2,
                                is_down ? touch.force() : 0};
  init.button = touch.type() == proto::TouchInput::MOVE ? -1 : 0;
  init.buttons = is_down;
  return init;
}

void InputHandler::PutFingerDown(Finger& finger) {
  for (auto& [id, other] : fingers_) other.may_tap = fingers_.size() == 1;
  dom::Element& target = *finger.target;
  document_->Pointer().SetPressed(&target);
  FireCrossing(nullptr, &target, FingerInit(finger), /*as_mouse_events=*/false);
  // https://w3c.github.io/pointerevents/#implicit-pointer-capture
  if (finger.is_primary) document_->Pointer().capture = &target;
  suppresses_mouse_events_ = !FirePointer(target, "pointerdown"_name, FingerInit(finger));
  if (!FireTouch("touchstart"_name, finger)) finger.may_tap = finger.may_pan = false;
}

void InputHandler::MoveFinger(Finger& finger, const proto::TouchInput& from) {
  const proto::TouchInput& now = finger.now;
  if (!finger.is_panning) {
    dom::Element* target = finger.is_primary ? UpdateCapture(FingerInit(finger)) : finger.target.Get();
    if (!target) target = TargetAt(*document_, now.x(), now.y());
    if (target) FirePointer(*target, "pointermove"_name, FingerInit(finger));
  }
  const bool is_free = FireTouch("touchmove"_name, finger);
  const double across = now.x() - finger.start.x();
  const double down = now.y() - finger.start.y();
  if (!is_free && !finger.is_panning) finger.may_tap = finger.may_pan = false;
  if (!finger.is_panning && std::hypot(across, down) > kTapSlop) {
    finger.may_tap = false;
    css::StyleEngine::From(*document_).UpdateStyle();
    finger.is_panning =
        std::exchange(finger.may_pan, false) && LetsFingerPan(finger.target.Get(), std::abs(across) > std::abs(down));
    if (finger.is_panning) EndPointerOf(finger, "pointercancel"_name);
    document_->Pointer().is_panning |= finger.is_panning;
  }
  if (finger.is_panning && finger.is_primary) Scroll(finger.target.Get(), from.x() - now.x(), from.y() - now.y());
}

void InputHandler::EndPointerOf(const Finger& finger, KnownName type) {
  const dom::PointerEventInit init = FingerInit(finger);
  dom::Element* target = finger.is_primary ? UpdateCapture(init) : finger.target.Get();
  if (!target) target = TargetAt(*document_, finger.now.x(), finger.now.y());
  if (target) FirePointer(*target, type, init);
  if (finger.is_primary) {
    document_->Pointer().SetPressed(nullptr);
    document_->Pointer().capture = nullptr;
    UpdateCapture(init);
  }
  FireCrossing(target, nullptr, init, /*as_mouse_events=*/false);
}

void InputHandler::LiftFinger(const Finger& finger, bool is_canceled) {
  if (fingers_.empty()) document_->Pointer().is_panning = false;
  if (!finger.is_panning) EndPointerOf(finger, is_canceled ? "pointercancel"_name : "pointerup"_name);
  if (FireTouch(is_canceled ? "touchcancel"_name : "touchend"_name, finger) && !is_canceled && finger.may_tap)
    Tap(finger);
  suppresses_mouse_events_ = false;
}

// For pages that know only the mouse.
void InputHandler::Tap(const Finger& finger) {
  tapping_ = &finger;
  proto::MouseInput mouse;
  mouse.set_x(finger.start.x());
  mouse.set_y(finger.start.y());
  mouse.set_click_count(1);
  for (const auto type : {proto::MouseInput::MOVE, proto::MouseInput::PRESS, proto::MouseInput::RELEASE}) {
    mouse.set_type(type);
    mouse.set_buttons(type == proto::MouseInput::PRESS);
    HandleMouse(mouse);
  }
  tapping_ = nullptr;
}

// Returns false if a listener has canceled it.
bool InputHandler::FireTouch(KnownName type, const Finger& finger) {
  RootedVector<dom::Touch> alive;
  const auto touch_of = [&](const Finger& one) {
    const proto::TouchInput& at = one.now;
    alive.push_back(Make<dom::Touch>(dom::TouchInit{
        at.id(), one.target.Get(), at.x(), at.y(), at.x(), at.y(), at.x() + layout::ScrollX(*document_),
        at.y() + layout::ScrollY(*document_), at.radius_x(), at.radius_y(), at.rotation_angle(), at.force()}));
    return alive.back();
  };
  std::vector<dom::Touch*> all;
  std::vector<dom::Touch*> on_target;
  for (const auto& [id, other] : fingers_) {
    all.push_back(touch_of(other));
    if (other.target == finger.target) on_target.push_back(all.back());
  }
  dom::TouchEventInit init = {ModifierInit(*document_, modifiers_), Make<dom::TouchList>(all),
                              Make<dom::TouchList>(on_target), Make<dom::TouchList>(std::vector{touch_of(finger)})};
  init.cancelable = type != "touchcancel"_name && !finger.is_panning;
  return finger.target->FireEvent(*Make<dom::TouchEvent>(type, init));
}

}  // namespace bulkhead::input
