#include "renderer_process/web/scheduling/idle_callbacks.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {
namespace {

using scheduler::EventLoop;

// Input that arrives during an idle period is then answered soon enough to feel instant.
constexpr TimeDelta kMaxIdlePeriod = std::chrono::milliseconds(50);

// A timer or a frame cuts an idle period short.
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model, computeDeadline
TimeTicks ComputeDeadline(TimeTicks period_end) {
  return std::min(period_end, EventLoop::Current().NextDeadline().value_or(period_end));
}

}  // namespace

double IdleDeadline::TimeRemaining() const {
  const double remaining = InMilliseconds(ComputeDeadline(period_end_) - EventLoop::Current().NowForScript());
  return std::max(0.0, std::floor(remaining * 10) / 10);  // As coarse as performance.now().
}

void IdleCallbacks::Trace(Visitor* visitor) const {
  for (const auto& [handle, waiting] : waiting_) visitor->Trace(waiting.callback);
}

uint32_t IdleCallbacks::Request(ScheduledCallback& callback, const Options& options) {
  const uint32_t handle = ++last_handle_;
  Waiting& waiting = waiting_[handle] = {.callback = &callback};
  if (options.timeout > 0) {
    // The idle queue would wait for the very tasks that the timeout is there to pass.
    waiting.timeout =
        global_.Tasks().PostDelayed(scheduler::TaskSource::kTimer, std::chrono::milliseconds(options.timeout),
                                    [this, handle] { Invoke(handle, TimeTicks(), /*did_timeout=*/true); });
  }
  if (!is_scheduled_) ScheduleIdlePeriod(period_end_);
  return handle;
}

void IdleCallbacks::Cancel(uint32_t handle) {
  if (const auto node = waiting_.extract(handle)) EventLoop::Current().CancelDelayed(node.mapped().timeout);
}

void IdleCallbacks::ScheduleIdlePeriod(TimeTicks earliest) {
  is_scheduled_ = true;
  const TimeDelta delay = std::max(earliest - EventLoop::Current().Now(), TimeDelta::zero());
  global_.Tasks().PostDelayed(scheduler::TaskSource::kIdle, delay, [this] { StartIdlePeriod(); });
}

// https://w3c.github.io/requestidlecallback/#start-an-idle-period-algorithm
void IdleCallbacks::StartIdlePeriod() {
  // While frames are being drawn, the idle time is what each one leaves over.
  const std::optional<TimeTicks> frame = EventLoop::Current().NextFrame();
  has_waited_for_frame_ = frame && !has_waited_for_frame_;
  if (has_waited_for_frame_) return ScheduleIdlePeriod(*frame);
  period_end_ = ComputeDeadline(EventLoop::Current().Now() + kMaxIdlePeriod);
  last_runnable_handle_ = last_handle_;
  InvokeNext();
}

// https://w3c.github.io/requestidlecallback/#invoke-idle-callbacks-algorithm
void IdleCallbacks::InvokeNext() {
  const auto has_runnable = [this] { return !waiting_.empty() && waiting_.begin()->first <= last_runnable_handle_; };
  if (has_runnable()) Invoke(waiting_.begin()->first, period_end_, /*did_timeout=*/false);
  if (has_runnable()) {
    global_.Tasks().Post(scheduler::TaskSource::kIdle,
                         [this] { EventLoop::Current().Now() < period_end_ ? InvokeNext() : StartIdlePeriod(); });
  } else if (!waiting_.empty()) {
    // A callback that always asks for another must not keep the thread spinning.
    ScheduleIdlePeriod(ComputeDeadline(period_end_));
  } else {
    is_scheduled_ = false;
    period_end_ = {};
  }
}

void IdleCallbacks::Invoke(uint32_t handle, TimeTicks deadline, bool did_timeout) {
  const auto found = waiting_.find(handle);
  if (found == waiting_.end()) return;
  ScheduledCallback& callback = *found->second.callback;
  Cancel(handle);
  callback.Invoke(*Make<SchedulingState>(TaskPriority::kBackground, nullptr), Make<IdleDeadline>(deadline, did_timeout),
                  nullptr);
}

}  // namespace bulkhead::web
