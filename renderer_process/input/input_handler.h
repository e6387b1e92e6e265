#pragma once

#include "proto/input.pb.h"
#include "renderer_process/dom/events/mouse_event.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/input/scrollbar_input.h"

namespace bulkhead::input {

// One document's mouse and keyboard. Any listener may change or detach the document, so each step looks afresh.
class InputHandler {
 public:
  explicit InputHandler(html::HtmlDocument& document) : document_(&document) {}

  // The outcome names a frame if the input is for that one instead. `parent_id` is 0 in a main frame.
  proto::InputOutcome Handle(const proto::InputEvent& event, uint32_t parent_id);

 private:
  // mouse.cc
  proto::InputOutcome HandleMouse(const proto::MouseInput& mouse);
  dom::Element* UpdateCapture(const proto::MouseInput& mouse);

  void MoveTo(dom::Element* target, const proto::MouseInput& mouse);
  void Press(dom::Element& target, const proto::MouseInput& mouse);
  void Release(dom::Element& target, const proto::MouseInput& mouse);
  void Wheel(dom::Element& target, const proto::MouseInput& mouse);
  dom::PointerEventInit MouseInit(const proto::MouseInput& mouse) const;

  // keyboard.cc
  proto::InputOutcome HandleKey(const proto::KeyInput& key, uint32_t parent_id);
  bool FireKey(KnownName type, const proto::KeyInput& key, uint32_t char_code = 0);
  proto::InputOutcome StepFocus(const proto::FocusStep& step, uint32_t parent_id);

  dom::EventModifierInit ModifierInit() const;

  Persistent<html::HtmlDocument> document_;
  uint32_t modifiers_ = 0;
  ScrollbarInput scrollbars_;
  Persistent<dom::Element> pressed_;

  Persistent<dom::Element> captured_;     // It has had `gotpointercapture`.
  bool suppresses_mouse_events_ = false;  // `pointerdown` has been canceled.
  Persistent<dom::Element> space_pressed_on_;
};

// The bits of InputEvent.modifiers, which are the DevTools protocol's.
enum Modifier : uint8_t { kAlt = 1, kControl = 2, kMeta = 4, kShift = 8 };

}  // namespace bulkhead::input
