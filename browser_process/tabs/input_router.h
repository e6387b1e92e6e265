#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/ids.h"
#include "base/message_loop.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

class FrameHost;

// Takes a tab's input to the frame that it is for. Keys go to the frame with the focus. The mouse, a finger or a drag
// starts at the main frame, and each document that finds a child frame under it hands it back, so it works alike across
// renderers. Once a page has started a drag, the mouse carries that in place of its own events.
class InputRouter {
 public:
  // Returns true if it takes the drag over, and will dispatch its events itself.
  using DragInterceptor = std::function<bool(const proto::DragInput&)>;

  explicit InputRouter(FrameHost& main_frame) : main_frame_(main_frame) {}

  // `on_handled` runs when the listeners have, or the document has gone. It is dropped if the tab closes.
  void Dispatch(proto::InputEvent event, Task on_handled);
  // Its document has taken the focus, which the frames around it must show too.
  void SetFocusedFrame(FrameHost& frame);
  void SetDragInterceptor(DragInterceptor interceptor) { drag_interceptor_ = std::move(interceptor); }

  const std::string& Cursor() const { return cursor_; }

  // Whether the main frame's document, or one in it, has had a click or a key.
  bool HasBeenUsed() const;
  // Whether one has come to that frame's renderer in the last few seconds.
  // https://html.spec.whatwg.org/multipage/interaction.html#transient-activation
  bool HasJustUsed(const FrameHost& frame) const;
  void NoteUse(const FrameHost& frame);

 private:
  // Gets the answer of the frame that has kept the event, or an empty one.
  using OutcomeHandler = std::move_only_function<void(const proto::InputOutcome&)>;

  void Deliver(FrameHost& frame, proto::InputEvent event, OutcomeHandler on_outcome);
  void DidHandle(FrameHost& frame, const proto::InputEvent& event, const proto::InputOutcome& outcome);
  void SetHoveredFrame(FrameHost& frame, bool is_drag);

  // drag_routing.cc
  void StartDrag(const proto::DragInput& drag, Task on_handled);
  // Returns false if the event is nothing to the drag.
  bool TurnIntoDrag(proto::InputEvent& event) const;
  void DispatchDrag(proto::InputEvent event, Task on_handled);

  FrameHost& main_frame_;
  FrameId focused_ = {};
  FrameId hovered_ = {};
  std::string cursor_ = "default";
  NavigationId used_document_ = {};
  FrameId last_used_ = {};
  TimeTicks last_use_time_;
  bool is_button_down_ = false;
  FrameId drag_source_ = {};
  std::optional<proto::DragInput> drag_;  // The one that the mouse carries.
  DragInterceptor drag_interceptor_;
};

}  // namespace bulkhead::browser
