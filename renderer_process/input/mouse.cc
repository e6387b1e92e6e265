// https://w3c.github.io/pointerevents/ and https://w3c.github.io/uievents/#events-mouseevents

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/key_modifiers.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/html/interactive/popover.h"
#include "renderer_process/input/control_input.h"
#include "renderer_process/input/cursor.h"
#include "renderer_process/input/editing/editor.h"
#include "renderer_process/input/input_handler.h"
#include "renderer_process/input/pointing.h"
#include "renderer_process/input/select_input.h"

namespace bulkhead::input {
namespace {

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#enabling-and-disabling-form-controls:-the-disabled-attribute
bool IsInDisabledControl(const dom::Element* element) {
  for (; element; element = dom::flat_tree::ParentElement(*element)) {
    if (element->HasState(dom::ElementState::kDisabled) && !element->IsHtml("fieldset"_name)) return true;
  }
  return false;
}

void FocusByClick(html::HtmlDocument& document, dom::Element& target) {
  for (dom::Element* element = &target; element; element = dom::flat_tree::ParentElement(*element)) {
    auto* candidate = dom::As<html::MarkupElement>(element);
    if (candidate && (dom::DelegatesFocus(*candidate) || candidate->IsFocusable())) return candidate->Focus();
  }
  // The pointer has focused nothing, so what script focuses next gets its ring.
  document.Pointer().was_used_last = false;
  if (auto* focused = dom::As<html::MarkupElement>(document.FocusedElement())) focused->Blur();
  if (document.Host()) document.Host()->DidFocus();
}

}  // namespace

dom::PointerEventInit InputHandler::MouseInit(const proto::MouseInput& mouse) const {
  dom::PointerEventInit init = {MouseInitAt(*document_, modifiers_, mouse.x(), mouse.y()),
                                tapping_ ? tapping_->pointer_id : dom::PointerState::kMouseId,
                                tapping_ ? DomString("touch") : DomString("mouse"), /*is_primary=*/true};
  init.button = mouse.type() == proto::MouseInput::MOVE ? -1 : mouse.button();
  init.buttons = mouse.buttons();
  init.pressure = mouse.buttons() ? 0.5 : 0;
  return init;
}

proto::InputOutcome InputHandler::HandleMouse(const proto::MouseInput& mouse) {
  const bool is_leaving = mouse.type() == proto::MouseInput::LEAVE;
  proto::InputOutcome outcome;
  outcome.set_cursor("default");
  if (!is_leaving && PointAtSelectMenu(*document_, mouse)) return outcome;
  dom::Element* target = is_leaving ? nullptr : TargetAt(*document_, mouse.x(), mouse.y());
  if (scrollbars_.Handle(*document_, target, mouse)) return outcome;
  // A drag stays with the document in which it began, even past its edges.
  if (mouse.type() == proto::MouseInput::MOVE && !mouse.buttons()) pressed_frame_.Clear();
  if (pressed_frame_ && !is_leaving) target = pressed_frame_.Get();
  if (!target && pressed_ && !is_leaving) target = document_->DocumentElement();
  if (dom::Element* capture = UpdateCapture(MouseInit(mouse))) target = capture;
  MoveTo(target, mouse);
  if (mouse.type() == proto::MouseInput::RELEASE) pressed_frame_.Clear();
  if (!target || !target->IsConnected() || is_leaving) return {};
  if (auto handed_over = pressed_ ? std::nullopt : HandOverTo(target, mouse.x(), mouse.y())) {
    if (mouse.type() == proto::MouseInput::PRESS) pressed_frame_ = target;
    return *handed_over;
  }
  outcome.set_cursor(CursorOver(*target, mouse.x(), mouse.y()));
  switch (mouse.type()) {
    case proto::MouseInput::PRESS: outcome.set_wants_context_menu(Press(*target, mouse)); break;
    case proto::MouseInput::RELEASE: Release(*target, mouse); break;
    case proto::MouseInput::WHEEL: Wheel(*target, mouse); break;
    default:
      if (std::optional<proto::DragInput> drag = Move(*target, mouse))
        *outcome.mutable_started_drag() = std::move(*drag);
  }
  last_mouse_ = mouse;
  return outcome;
}

// https://w3c.github.io/pointerevents/#process-pending-pointer-capture
dom::Element* InputHandler::UpdateCapture(const dom::PointerEventInit& init) {
  dom::Element* capture = document_->Pointer().capture.Get();
  if (capture == captured_.Get()) return capture;
  if (dom::Element* previous = captured_.Release()) FirePointer(*previous, "lostpointercapture"_name, init);
  captured_ = capture;
  if (capture) FirePointer(*capture, "gotpointercapture"_name, init);
  return capture;
}

void InputHandler::MoveTo(dom::Element* target, const proto::MouseInput& mouse) {
  dom::Element* previous = document_->Pointer().Hovered();
  if (previous == target) return;
  document_->Pointer().SetHovered(target);
  if (!tapping_) FireCrossing(previous, target, MouseInit(mouse), /*as_mouse_events=*/false);
  FireCrossing(previous, target, MouseInit(mouse), /*as_mouse_events=*/true);
}

std::optional<proto::DragInput> InputHandler::Move(dom::Element& target, const proto::MouseInput& mouse) {
  constexpr double kDragThreshold = 4;
  dom::PointerEventInit init = MouseInit(mouse);
  init.movement_x = last_mouse_ ? std::floor(mouse.x()) - std::floor(last_mouse_->x()) : 0;
  init.movement_y = last_mouse_ ? std::floor(mouse.y()) - std::floor(last_mouse_->y()) : 0;
  if (!tapping_) FirePointer(target, "pointermove"_name, init);
  if (!suppresses_mouse_events_) FireMouse(target, "mousemove"_name, init);
  if (!pressed_ || !(mouse.buttons() & 1)) return std::nullopt;
  if (slider_) SlideTo(*slider_, mouse.x());
  selection_.ExtendTo(mouse.x(), mouse.y());
  if (!drag_origin_ ||
      std::max(std::abs(mouse.x() - drag_origin_->x()), std::abs(mouse.y() - drag_origin_->y())) < kDragThreshold)
    return std::nullopt;
  std::optional<proto::DragInput> drag = drag_.Start(*pressed_, MouseInit(*std::exchange(drag_origin_, std::nullopt)));
  if (!drag) return std::nullopt;
  // https://w3c.github.io/pointerevents/#suppressing-a-pointer-event-stream
  FirePointer(target, "pointercancel"_name, init);
  ForgetPress();
  return drag;
}

bool InputHandler::Press(dom::Element& target, const proto::MouseInput& mouse) {
  Editor::Of(*document_).EndComposition();
  pressed_ = &target;
  last_clicked_ = &target;
  if (mouse.button() == 0) document_->Pointer().SetPressed(&target);
  document_->Pointer().was_used_last = true;
  dom::PointerEventInit init = MouseInit(mouse);
  init.detail = static_cast<int32_t>(mouse.click_count());
  html::HideUnrelatedPopovers(target, html::PopoverTargetOf(target));
  const bool has_closed_menu = CloseSelectMenu(*document_) == &target;
  // https://w3c.github.io/pointerevents/#chorded-button-interactions
  if (std::popcount(mouse.buttons()) > 1) {
    FirePointer(target, "pointermove"_name, init);
  } else if (!tapping_) {
    suppresses_mouse_events_ = !FirePointer(target, "pointerdown"_name, init);
  }
  if (IsInDisabledControl(&target)) return false;
  if (suppresses_mouse_events_ || FireMouse(target, "mousedown"_name, init)) {
    FocusByClick(*document_, target);
    if (mouse.button() == 0 && target.IsConnected()) {
      if (!has_closed_menu) PressOnSelect(target, modifiers_);
      if (IsSlider(target)) {
        slider_ = &target;
        value_before_sliding_ = SlideTo(target, mouse.x());
      } else if (DragAndDrop::SourceAround(target) && mouse.click_count() <= 1) {
        drag_origin_ = mouse;
      }
      selection_.Begin(target, mouse, modifiers_ & kShiftKey, /*follows_mouse=*/!drag_origin_);
    }
  }
  return mouse.button() == 2 && target.FireEvent(*Make<dom::PointerEvent>("contextmenu"_name, init));
}

void InputHandler::ForgetPress() {
  pressed_.Clear();
  drag_origin_.reset();
  selection_.End();
  suppresses_mouse_events_ = false;
  document_->Pointer().SetPressed(nullptr);
  document_->Pointer().capture = nullptr;
}

void InputHandler::Release(dom::Element& target, const proto::MouseInput& mouse) {
  // Some clients still count the button that they are releasing.
  const int own_bit = mouse.button() == 1 ? 2 : mouse.button() == 2 ? 1 : std::clamp(mouse.button(), 0, 4);
  const bool has_other_button = mouse.buttons() & ~(1U << own_bit);
  dom::Element* pressed = pressed_ && captured_ ? &target : pressed_.Get();
  dom::PointerEventInit init = MouseInit(mouse);
  init.detail = static_cast<int32_t>(mouse.click_count());
  document_->Pointer().SetPressed(nullptr);
  if (!tapping_) FirePointer(target, has_other_button ? "pointermove"_name : "pointerup"_name, init);
  const bool was_suppressed = suppresses_mouse_events_;
  ForgetPress();
  if (!was_suppressed && !IsInDisabledControl(&target)) FireMouse(target, "mouseup"_name, init);
  if (dom::Element* slider = slider_.Release()) EndSliding(*slider, value_before_sliding_);
  UpdateCapture(MouseInit(mouse));

  dom::Element* clicked = pressed && pressed->IsConnected() ? CommonAncestor(pressed, &target) : nullptr;
  if (!clicked || mouse.click_count() == 0 || IsInDisabledControl(clicked)) return;
  init.client_x = std::floor(init.client_x);
  init.client_y = std::floor(init.client_y);
  clicked->FireEvent(*Make<dom::PointerEvent>(mouse.button() == 0 ? "click"_name : "auxclick"_name, init));
  if (mouse.button() == 0 && mouse.click_count() == 2) FireMouse(*clicked, "dblclick"_name, init);
}

void InputHandler::Wheel(dom::Element& target, const proto::MouseInput& mouse) {
  dom::WheelEventInit init = {MouseInit(mouse), mouse.delta_x(), mouse.delta_y()};
  init.button = 0;
  if (target.FireEvent(*Make<dom::WheelEvent>("wheel"_name, init))) Scroll(&target, mouse.delta_x(), mouse.delta_y());
}

}  // namespace bulkhead::input
