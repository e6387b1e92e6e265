#include "renderer_process/web/timers.h"

#include <algorithm>
#include <limits>

#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {
namespace {

constexpr int kMaxUnclampedNesting = 5;
constexpr int32_t kClampedMilliseconds = 4;

}  // namespace

void Timers::Trace(Visitor* visitor) const {
  for (const auto& [id, timer] : timers_) visitor->Trace(timer.handler);
}

// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
int32_t Timers::Set(Handler& handler, int32_t milliseconds, Repeat repeat) {
  if (global_.IsDetached()) return 0;
  // 2. An id that is positive and not in use.
  do {
    last_id_ = last_id_ % std::numeric_limits<int32_t>::max() + 1;
  } while (timers_.contains(last_id_));
  // 3. Only a timer's own task passes on its nesting level, and a microtask is a task of its own.
  const int level = scheduler::EventLoop::Current().IsRunningMicrotasks() ? 0 : running_level_;
  Schedule(last_id_, timers_.try_emplace(last_id_, &handler, milliseconds, repeat, level).first->second);
  return last_id_;
}

void Timers::Schedule(int32_t id, Timer& timer) {
  // 4-5, 10. The 4 ms minimum applies only to a timer that is deeply nested.
  const bool clamped = timer.nesting_level > kMaxUnclampedNesting;
  const std::chrono::milliseconds delay(std::max(timer.milliseconds, clamped ? kClampedMilliseconds : 0));
  if (!clamped) ++timer.nesting_level;
  timer.task = global_.Tasks().PostDelayed(scheduler::TaskSource::kTimer, delay, [this, id] { RunIfStillSet(id); });
}

void Timers::Clear(int32_t id) {
  if (const auto node = timers_.extract(id)) scheduler::EventLoop::Current().CancelDelayed(node.mapped().task);
}

void Timers::RunIfStillSet(int32_t id) {
  auto found = timers_.find(id);
  if (found == timers_.end()) return;
  Handler& handler = *found->second.handler;
  running_level_ = found->second.nesting_level;
  const Repeat repeat = found->second.repeat;
  if (repeat == Repeat::kNo) timers_.erase(found);
  handler.Invoke(&global_);
  running_level_ = 0;
  // 9.11. An interval is set again only now, so the ticks that a busy thread misses do not pile up.
  if (repeat == Repeat::kNo) return;
  found = timers_.find(id);
  if (found != timers_.end()) Schedule(id, found->second);
}

}  // namespace bulkhead::web
