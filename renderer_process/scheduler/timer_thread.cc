#include "renderer_process/scheduler/timer_thread.h"

#include <chrono>
#include <optional>

#include "renderer_process/scheduler/task_queues.h"

namespace bulkhead::scheduler {

TimerThread::TimerThread(TaskQueues& queues) : queues_(queues), thread_("timer") {}

void TimerThread::WakeBy(TimeTicks deadline) {
  TimeTicks planned = next_wake_;
  do {
    if (planned <= deadline) return;
  } while (!next_wake_.compare_exchange_weak(planned, deadline));
  thread_.Runner().PostDelayed(deadline - std::chrono::steady_clock::now(), [this, deadline] { OnDeadline(deadline); });
}

void TimerThread::OnDeadline(TimeTicks deadline) {
  // A wake-up that an earlier one has replaced has nothing to do.
  if (stopped_ || !next_wake_.compare_exchange_strong(deadline, TimeTicks::max())) return;
  if (const std::optional<TimeTicks> next = queues_.QueueDueTasks(std::chrono::steady_clock::now())) WakeBy(*next);
}

}  // namespace bulkhead::scheduler
