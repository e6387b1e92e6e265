#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <source_location>

#include "base/message_loop.h"
#include "base/time.h"
#include "renderer_process/scheduler/event_loop.h"
#include "renderer_process/scheduler/task_source.h"

namespace bulkhead::scheduler {

struct QueuedTask {
  Task task;
  TaskSource source;
  uint64_t group;  // 0 for none.
  std::source_location from;
  uint64_t order = 0;  // When it joined its source's queue.
};

// An event loop's tasks: one queue for each source, and the delayed tasks that are not due yet. This is the only state
// that the loop shares with the threads that feed it. Tasks are held by pointer, so that those threads never touch what
// a task has captured.
class TaskQueues {
 public:
  // `pump` is posted to `runner` whenever a task arrives while the loop is asleep.
  TaskQueues(TaskRunner runner, void (*pump)());

  void Push(std::unique_ptr<QueuedTask> task);
  // A task whose deadline is not after `now` is queued at once, behind the others that are due.
  DelayedTaskId PushDelayed(std::unique_ptr<QueuedTask> task, TimeTicks deadline, TimeTicks now);
  // Moves the delayed tasks that are due to their queues, and gives the next deadline.
  std::optional<TimeTicks> QueueDueTasks(TimeTicks now);
  std::optional<TimeTicks> NextDeadline() const;
  bool IsEmpty() const;

  // The rest is for the loop's own thread.
  // The task to run next. After giving null, it takes the loop to be asleep.
  std::unique_ptr<QueuedTask> Take();
  void Wake();
  void CancelDelayed(DelayedTaskId id);
  void CancelGroup(uint64_t group);
  // Drops all tasks, and any that come later.
  void Close();

 private:
  using Queue = std::deque<std::unique_ptr<QueuedTask>>;

  void PushLocked(std::unique_ptr<QueuedTask> task);
  void QueueDueTasksLocked(TimeTicks now);
  void WakeLocked();
  Queue* ChooseQueue();

  const TaskRunner runner_;
  void (*const pump_)();

  mutable std::mutex mutex_;
  std::array<Queue, kTaskSourceCount> queues_;
  std::map<DelayedTaskId, std::unique_ptr<QueuedTask>> delayed_;
  uint64_t next_order_ = 1;
  int overtakes_ = 0;
  bool awake_ = false;
  bool closed_ = false;
};

}  // namespace bulkhead::scheduler
