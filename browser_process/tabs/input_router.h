#pragma once

#include "base/ids.h"
#include "base/message_loop.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

class FrameHost;

// Takes a tab's input to the frame that it is for. Keys go to the frame with the focus. The mouse starts at the main
// frame, and each document that finds a child frame under it hands it back, so it works alike across renderers.
class InputRouter {
 public:
  explicit InputRouter(FrameHost& main_frame) : main_frame_(main_frame) {}

  // `on_handled` runs when the listeners have, or the document has gone. It is dropped if the tab closes.
  void Dispatch(proto::InputEvent event, Task on_handled);
  // Its document has taken the focus, which the frames around it must show too.
  void SetFocusedFrame(FrameHost& frame);

  // Whether the main frame's document, or one in it, has had a click or a key.
  bool HasBeenUsed() const;

 private:
  void Deliver(FrameHost& frame, proto::InputEvent event, Task on_handled);
  void SetHoveredFrame(FrameHost& frame);

  FrameHost& main_frame_;
  FrameId focused_ = {};
  FrameId hovered_ = {};
  NavigationId used_document_ = {};
};

}  // namespace bulkhead::browser
