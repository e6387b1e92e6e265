#pragma once

#include "base/time.h"
#include "renderer_process/dom/event_target.h"
#include "renderer_process/web/frame_client.h"

namespace bulkhead::dom {
class Document;
}

namespace bulkhead::web {

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
class Window final : public dom::EventTarget {
 public:
  // performance.now() counts from the moment of construction.
  Window(dom::Document& document, FrameClient& client);

  // Cancels the window's timers, requests and tasks, and forgets the client.
  void Detach();

  // The animation frame step of "update the rendering".
  void RunAnimationFrameCallbacks(TimeTicks frame_time);
};

}  // namespace bulkhead::web
