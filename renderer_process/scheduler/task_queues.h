#pragma once

#include <array>
#include <atomic>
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
#include "renderer_process/scheduler/queue_choice.h"
#include "renderer_process/scheduler/task_source.h"

namespace bulkhead::scheduler {

struct QueuedTask {
  Task task;
  TaskSource source;
  uint64_t group;  // 0 for none.
  std::source_location from;
  uint64_t order = 0;  // When it joined its source's queue.
  trace::FlowId flow = trace::FlowId::kNone;
};

// An event loop's tasks: one queue for each source, and the delayed tasks that are not due yet. This is the only state
// that the loop shares with the threads that feed it. Tasks are held by pointer, so that those threads never touch what
// a task has captured.
class TaskQueues : public std::enable_shared_from_this<TaskQueues> {
 public:
  // `pump` is posted to `runner` whenever a task arrives while the loop is asleep. A worker's loop has a `parent`.
  TaskQueues(TaskRunner runner, void (*pump)(), const TaskQueues* parent);

  void Push(std::unique_ptr<QueuedTask> task);
  // A task whose deadline is not after `now` is queued at once, behind the others that are due.
  DelayedTaskId PushDelayed(std::unique_ptr<QueuedTask> task, TimeTicks deadline, TimeTicks now);
  // Moves the delayed tasks that are due to their queues, and gives the next deadline.
  std::optional<TimeTicks> QueueDueTasks(TimeTicks now);
  std::optional<TimeTicks> NextDeadline() const;

  // The rest is for the loop's own thread.
  // The task to run next. After giving null, it takes the loop to be asleep.
  std::unique_ptr<QueuedTask> Take();
  void Wake();
  // Wakes the loop now, and from here on whenever its workers come to rest.
  void Watch();
  void Shuffle(uint64_t seed);
  // Returns how much there is now.
  int AddPendingWork(int count);
  bool HasReadyTask() const;
  // Whether PendingWork is held, or a worker is busy.
  bool HasWorkElsewhere() const;
  // Whether nothing at all is left to happen, here or in a worker.
  bool IsIdle() const;
  void CancelDelayed(DelayedTaskId id);
  void CancelGroup(uint64_t group);
  // Drops all tasks, and any that come later.
  void Close();

 private:
  using Queue = std::deque<std::unique_ptr<QueuedTask>>;

  // What the workers of a window's loop, and theirs, add up to. They share the counts, so that a message from one to
  // another leaves no moment at which both seem at rest.
  struct Workers {
    std::weak_ptr<TaskQueues> watcher;
    std::atomic<bool> is_watched = false;
    std::atomic<int> busy = 0;
    std::atomic<int> unfinished = 0;  // Busy, or waiting for a deadline.
  };

  void RecordPost(QueuedTask& task, TimeDelta delay) const;
  void PushLocked(std::unique_ptr<QueuedTask> task);
  void QueueDueTasksLocked(TimeTicks now);
  void WakeLocked();
  void DidChangeLocked(TaskSource source);
  void CountWorkerLocked();

  const TaskRunner runner_;
  void (*const pump_)();
  const int32_t thread_id_;
  const bool is_worker_;
  const std::shared_ptr<Workers> workers_;

  mutable std::mutex mutex_;
  std::array<std::unique_ptr<Queue>, kTaskSourceCount> queues_;  // Most are never used.
  ReadyQueues ready_;
  QueueChoice choice_;
  std::map<DelayedTaskId, std::unique_ptr<QueuedTask>> delayed_;
  uint64_t next_order_ = 1;
  int pending_work_ = 0;
  bool awake_ = false;
  bool closed_ = false;
  bool counted_busy_ = false;
  bool counted_unfinished_ = false;
};

}  // namespace bulkhead::scheduler
