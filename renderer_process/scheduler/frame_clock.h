#pragma once

#include <functional>

#include "base/time.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::scheduler {

// Gives rendering opportunities at 60 Hz, but only those that were asked for, so an idle page makes no wake-ups.
// https://html.spec.whatwg.org/multipage/webappapis.html#rendering-opportunity
class FrameClock {
 public:
  // `on_frame` runs as a task of the rendering source, and gets the time at which the frame began.
  explicit FrameClock(std::move_only_function<void(TimeTicks)> on_frame);

  // Asks for one frame. Requests before that frame are merged; a request during it gets the next one.
  void RequestFrame();
  // If a frame is asked for and the last is a whole interval ago, it comes now and starts a new beat. The user who has
  // just pressed a key then need not wait for the old one.
  void Hurry();

 private:
  void Tick();

  std::move_only_function<void(TimeTicks)> on_frame_;
  TimeTicks last_frame_;
  bool requested_ = false;
  unsigned beat_ = 0;
  TaskGroup tasks_;
};

}  // namespace bulkhead::scheduler
