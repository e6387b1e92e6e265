// https://w3c.github.io/pointerevents/ and https://w3c.github.io/uievents/#events-mouseevents

#include <cmath>
#include <ranges>

#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/html/elements/navigable_container.h"
#include "renderer_process/html/interactive/html_dialog_element.h"
#include "renderer_process/html/interactive/popover.h"
#include "renderer_process/input/editing.h"
#include "renderer_process/input/input_handler.h"
#include "renderer_process/input/scrolling.h"
#include "renderer_process/layout/frame_geometry.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::input {
namespace {

using dom::flat_tree::ParentElement;

dom::Element* CommonAncestor(dom::Element* a, const dom::Element* b) {
  while (a && !dom::flat_tree::Contains(*a, b)) a = ParentElement(*a);
  return a;
}

// From `element` outwards, up to but without `limit`.
RootedVector<dom::Element> ChainBelow(dom::Element* element, const dom::Element* limit) {
  RootedVector<dom::Element> chain;
  for (; element && element != limit; element = ParentElement(*element)) chain.push_back(element);
  return chain;
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#enabling-and-disabling-form-controls:-the-disabled-attribute
bool IsInDisabledControl(const dom::Element* element) {
  for (; element; element = ParentElement(*element)) {
    if (element->HasState(dom::ElementState::kDisabled) && !element->IsHtml("fieldset"_name)) return true;
  }
  return false;
}

// Unlike a pointer event's, a mouse event's coordinates are whole numbers, and it has no button that means none.
bool FireMouse(dom::Element& target, KnownName type, dom::MouseEventInit init) {
  for (double* coordinate : {&init.client_x, &init.client_y, &init.screen_x, &init.screen_y})
    *coordinate = std::floor(*coordinate);
  init.button = std::max(init.button, 0);
  return target.FireEvent(*Make<dom::MouseEvent>(type, init));
}

bool FirePointer(dom::Element& target, KnownName type, dom::PointerEventInit init) {
  init.detail = 0;
  return target.FireEvent(*Make<dom::PointerEvent>(type, init));
}

void FocusByClick(html::HtmlDocument& document, dom::Element& target, uint32_t click_count) {
  for (dom::Element* element = &target; element; element = ParentElement(*element)) {
    auto* candidate = dom::As<html::MarkupElement>(element);
    if (!candidate || !candidate->IsFocusable()) continue;
    candidate->Focus();
    if (document.FocusedElement() != candidate) return;
    Edit(document, {click_count > 1 ? EditCommand::kSelectAll : EditCommand::kMoveToEnd});
    return;
  }
  if (auto* focused = dom::As<html::MarkupElement>(document.FocusedElement())) focused->Blur();
  if (document.Host()) document.Host()->DidFocus();
}

}  // namespace

dom::PointerEventInit InputHandler::MouseInit(const proto::MouseInput& mouse) const {
  return {{ModifierInit(), mouse.x(), mouse.y(), mouse.x(), mouse.y(),
           mouse.type() == proto::MouseInput::MOVE ? -1 : mouse.button(), mouse.buttons()},
          dom::PointerState::kMouseId,
          "mouse",
          /*is_primary=*/true};
}

proto::InputOutcome InputHandler::HandleMouse(const proto::MouseInput& mouse) {
  dom::Element* target =
      mouse.type() == proto::MouseInput::LEAVE ? nullptr : layout::InnermostElementAt(*document_, mouse.x(), mouse.y());
  if (scrollbars_.Handle(*document_, target, mouse)) return {};
  if (target && html::IsInert(*target)) target = document_->DocumentElement();

  if (dom::Element* capture = UpdateCapture(mouse)) target = capture;
  MoveTo(target, mouse);
  if (!target || !target->IsConnected()) return {};
  // A drag stays with the document in which it began.
  if (const auto* owner = dom::As<html::NavigableContainer>(target); owner && owner->ContentFrameId() && !pressed_) {
    const PointF inside =
        layout::PointInsideFrame(*target, {static_cast<float>(mouse.x()), static_cast<float>(mouse.y())});
    proto::InputOutcome outcome;
    outcome.set_next_frame_id(owner->ContentFrameId());
    outcome.mutable_next()->mutable_mouse()->set_x(inside.x);
    outcome.mutable_next()->mutable_mouse()->set_y(inside.y);
    return outcome;
  }
  switch (mouse.type()) {
    case proto::MouseInput::PRESS: Press(*target, mouse); break;
    case proto::MouseInput::RELEASE: Release(*target, mouse); break;
    case proto::MouseInput::WHEEL: Wheel(*target, mouse); break;
    default:
      FirePointer(*target, "pointermove"_name, MouseInit(mouse));
      if (!suppresses_mouse_events_) FireMouse(*target, "mousemove"_name, MouseInit(mouse));
  }
  return {};
}

// https://w3c.github.io/pointerevents/#process-pending-pointer-capture
dom::Element* InputHandler::UpdateCapture(const proto::MouseInput& mouse) {
  dom::Element* capture = document_->Pointer().capture.Get();
  if (capture == captured_.Get()) return capture;
  if (dom::Element* previous = captured_.Release()) FirePointer(*previous, "lostpointercapture"_name, MouseInit(mouse));
  captured_ = capture;
  if (capture) FirePointer(*capture, "gotpointercapture"_name, MouseInit(mouse));
  return capture;
}

// https://w3c.github.io/uievents/#events-mouseevent-event-order
void InputHandler::MoveTo(dom::Element* target, const proto::MouseInput& mouse) {
  dom::Element* previous = document_->Pointer().Hovered();
  if (previous == target) return;
  document_->Pointer().SetHovered(target);
  const dom::Element* common = CommonAncestor(previous, target);
  const RootedVector<dom::Element> left = ChainBelow(previous, common);
  const RootedVector<dom::Element> entered = ChainBelow(target, common);
  const auto cross = [&](auto fire, KnownName out, KnownName leave, KnownName over, KnownName enter) {
    dom::PointerEventInit init = MouseInit(mouse);
    init.button = -1;
    dom::PointerEventInit quiet = init;
    quiet.bubbles = quiet.cancelable = quiet.composed = false;
    init.related_target = quiet.related_target = target;
    if (previous) fire(*previous, out, init);
    for (const Member<dom::Element>& element : left) fire(*element, leave, quiet);
    init.related_target = quiet.related_target = previous;
    if (target) fire(*target, over, init);
    for (const Member<dom::Element>& element : entered.Items() | std::views::reverse) fire(*element, enter, quiet);
  };
  cross(FirePointer, "pointerout"_name, "pointerleave"_name, "pointerover"_name, "pointerenter"_name);
  cross(FireMouse, "mouseout"_name, "mouseleave"_name, "mouseover"_name, "mouseenter"_name);
}

void InputHandler::Press(dom::Element& target, const proto::MouseInput& mouse) {
  pressed_ = &target;
  if (mouse.button() == 0) document_->Pointer().SetPressed(&target);
  document_->Pointer().was_used_last = true;
  dom::PointerEventInit init = MouseInit(mouse);
  init.detail = static_cast<int32_t>(mouse.click_count());
  html::HideUnrelatedPopovers(target, html::PopoverTargetOf(target));
  suppresses_mouse_events_ = !FirePointer(target, "pointerdown"_name, init);
  if (IsInDisabledControl(&target)) return;
  if (suppresses_mouse_events_ || FireMouse(target, "mousedown"_name, init))
    FocusByClick(*document_, target, mouse.click_count());
  if (mouse.button() == 2) target.FireEvent(*Make<dom::PointerEvent>("contextmenu"_name, init));
}

void InputHandler::Release(dom::Element& target, const proto::MouseInput& mouse) {
  dom::Element* pressed = pressed_.Release();
  document_->Pointer().SetPressed(nullptr);
  dom::PointerEventInit init = MouseInit(mouse);
  init.detail = static_cast<int32_t>(mouse.click_count());
  FirePointer(target, "pointerup"_name, init);

  document_->Pointer().capture = nullptr;
  if (captured_) pressed = &target;
  if (!std::exchange(suppresses_mouse_events_, false) && !IsInDisabledControl(&target))
    FireMouse(target, "mouseup"_name, init);
  UpdateCapture(mouse);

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
  if (target.FireEvent(*Make<dom::WheelEvent>("wheel"_name, init)))
    ScrollNearest(*document_, &target, mouse.delta_x(), mouse.delta_y());
}

}  // namespace bulkhead::input
