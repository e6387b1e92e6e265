#pragma once

#include <map>
#include <optional>

#include "proto/input.pb.h"
#include "renderer_process/dom/events/mouse_event.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/input/drag_and_drop.h"
#include "renderer_process/input/mouse_selection.h"
#include "renderer_process/input/scrollbar_input.h"

namespace bulkhead::input {

// One document's mouse, fingers and keyboard. Any listener may change or detach the document, so each step looks
// afresh.
class InputHandler {
 public:
  explicit InputHandler(html::HtmlDocument& document) : document_(&document), drag_(document) {}

  // The outcome names a frame if the input is for that one instead. `parent_id` is 0 in a main frame.
  proto::InputOutcome Handle(const proto::InputEvent& event, uint32_t parent_id);

 private:
  struct Finger {
    Persistent<dom::Element> target;
    int32_t pointer_id = 0;
    bool is_primary = false;
    proto::TouchInput start = {};
    proto::TouchInput now = {};
    bool may_tap = true;
    bool may_pan = true;
    bool is_panning = false;
  };

  proto::InputOutcome HandleByKind(const proto::InputEvent& event, uint32_t parent_id);
  // What nothing here can take goes on to the parent frame.
  void Scroll(dom::Element* from, double right, double down);

  // mouse.cc
  proto::InputOutcome HandleMouse(const proto::MouseInput& mouse);
  dom::Element* UpdateCapture(const dom::PointerEventInit& init);
  void MoveTo(dom::Element* target, const proto::MouseInput& mouse);
  std::optional<proto::DragInput> Move(dom::Element& target, const proto::MouseInput& mouse);
  // Returns whether the browser should show its context menu.
  bool Press(dom::Element& target, const proto::MouseInput& mouse);
  void Release(dom::Element& target, const proto::MouseInput& mouse);
  void ForgetPress();
  void Wheel(dom::Element& target, const proto::MouseInput& mouse);
  dom::PointerEventInit MouseInit(const proto::MouseInput& mouse) const;

  // touch.cc
  proto::InputOutcome HandleTouch(const proto::TouchInput& touch);
  void PutFingerDown(Finger& finger);
  void MoveFinger(Finger& finger, const proto::TouchInput& from);
  void LiftFinger(const Finger& finger, bool is_canceled);
  void EndPointerOf(const Finger& finger, KnownName type);
  void Tap(const Finger& finger);
  bool FireTouch(KnownName type, const Finger& finger);
  dom::PointerEventInit FingerInit(const Finger& finger) const;

  // keyboard.cc
  proto::InputOutcome HandleKey(const proto::InputEvent& event, uint32_t parent_id);
  bool FireKey(KnownName type, const proto::KeyInput& key, uint32_t char_code = 0);
  bool EditByKey(const proto::InputEvent& event);
  void InsertText(const DomString& text);
  proto::InputOutcome StepFocus(const proto::FocusStep& step, uint32_t parent_id);
  // Where the Tab key and the keys that scroll start from.
  dom::Element* StartingPoint() const;

  Persistent<html::HtmlDocument> document_;
  uint32_t modifiers_ = 0;
  std::optional<proto::ChainedScroll> unused_scroll_;
  ScrollbarInput scrollbars_;

  std::optional<proto::MouseInput> last_mouse_;
  Persistent<dom::Element> pressed_;
  Persistent<dom::Element> pressed_frame_;  // It keeps the mouse until the button is released.
  WeakPersistent<dom::Element> last_clicked_;
  std::optional<proto::MouseInput> drag_origin_;  // While the press may yet become a drag.
  Persistent<dom::Element> captured_;             // It has had `gotpointercapture`.
  bool suppresses_mouse_events_ = false;          // `pointerdown` has been canceled.
  Persistent<dom::Element> slider_;
  DomString value_before_sliding_;
  MouseSelection selection_;
  DragAndDrop drag_;

  std::map<int32_t, Finger> fingers_;
  int32_t last_pointer_id_ = dom::PointerState::kMouseId;
  const Finger* tapping_ = nullptr;  // The finger that the mouse is standing in for.

  Persistent<dom::Element> space_pressed_on_;
};

}  // namespace bulkhead::input
