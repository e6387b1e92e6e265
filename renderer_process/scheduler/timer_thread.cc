#include "renderer_process/scheduler/timer_thread.h"

#include <chrono>
#include <optional>

#include "renderer_process/scheduler/task_queues.h"

namespace bulkhead::scheduler {

TimerThread::TimerThread(TaskQueues& queues) : queues_(queues) { runner_ = thread_.emplace("timer").Runner(); }

TimerThread::TimerThread(TaskQueues& queues, TaskRunner runner) : queues_(queues), runner_(std::move(runner)) {}

void TimerThread::WakeBy(TimeTicks deadline) {
  TimeTicks planned = next_wake_;
  do {
    if (planned <= deadline) return;
  } while (!next_wake_.compare_exchange_weak(planned, deadline));
  runner_.PostDelayed(deadline - Clock::now(), weak_factory_.Guard([this, deadline] { OnDeadline(deadline); }));
}

void TimerThread::OnDeadline(TimeTicks deadline) {
  // A wake-up that an earlier one has replaced has nothing to do.
  if (stopped_ || !next_wake_.compare_exchange_strong(deadline, TimeTicks::max())) return;
  if (const std::optional<TimeTicks> next = queues_.QueueDueTasks(std::chrono::steady_clock::now())) WakeBy(*next);
}

}  // namespace bulkhead::scheduler
