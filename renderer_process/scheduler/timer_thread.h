#pragma once

#include <atomic>
#include <optional>

#include "base/thread.h"
#include "base/time.h"
#include "base/weak_ptr.h"

namespace bulkhead::scheduler {

class TaskQueues;

// The `timer` thread. It sleeps until the earliest deadline, and queues the delayed tasks that are then due.
class TimerThread {
 public:
  explicit TimerThread(TaskQueues& queues);
  // Starts no thread, and waits on the loop's own instead.
  TimerThread(TaskQueues& queues, TaskRunner runner);

  // Makes sure that the thread wakes no later than `deadline`. Any thread may call it.
  void WakeBy(TimeTicks deadline);
  // From here on it queues nothing, because the deadlines are in virtual time.
  void Stop() { stopped_ = true; }

 private:
  void OnDeadline(TimeTicks deadline);

  TaskQueues& queues_;
  std::atomic<TimeTicks> next_wake_ = TimeTicks::max();
  std::atomic<bool> stopped_ = false;
  WeakPtrFactory<TimerThread> weak_factory_{this};
  TaskRunner runner_;
  std::optional<Thread> thread_;  // Last, so that it is joined first.
};

}  // namespace bulkhead::scheduler
