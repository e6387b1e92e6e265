#include "renderer_process/scheduler/frame_clock.h"

#include <chrono>
#include <utility>

namespace bulkhead::scheduler {
namespace {

constexpr TimeDelta kFrameInterval = std::chrono::nanoseconds(1'000'000'000 / 60);

}  // namespace

FrameClock::FrameClock(std::move_only_function<void(TimeTicks)> on_frame)
    : on_frame_(std::move(on_frame)), last_frame_(EventLoop::Current().Now()) {}

void FrameClock::RequestFrame() {
  if (std::exchange(requested_, true)) return;
  // Frames keep to a fixed beat, as a display's do, so a late one does not push back the next.
  EventLoop& loop = EventLoop::Current();
  const TimeDelta delay = kFrameInterval - (loop.Now() - last_frame_) % kFrameInterval;
  loop.next_frame_ = tasks_
                         .PostDelayed(TaskSource::kRendering, delay,
                                      [this, beat = beat_] {
                                        if (beat == beat_) Tick();
                                      })
                         .deadline;
}

void FrameClock::Hurry() {
  const TimeTicks now = EventLoop::Current().Now();
  if (!requested_ || now - last_frame_ < kFrameInterval) return;
  last_frame_ = now;
  ++beat_;
  tasks_.Post(TaskSource::kRendering, [this] { Tick(); });
}

void FrameClock::Tick() {
  requested_ = false;
  const TimeTicks now = EventLoop::Current().Now();
  last_frame_ = now - (now - last_frame_) % kFrameInterval;
  on_frame_(last_frame_);
}

}  // namespace bulkhead::scheduler
