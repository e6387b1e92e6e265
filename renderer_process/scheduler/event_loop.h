#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <source_location>

#include "base/message_loop.h"
#include "base/time.h"
#include "base/trace_event.h"
#include "renderer_process/scheduler/task_source.h"

namespace bulkhead::scheduler {

class MicrotaskQueue;
class TaskQueues;
class TimerThread;

// Names a delayed task, so that it can be cancelled.
struct DelayedTaskId {
  TimeTicks deadline;
  uint64_t sequence = 0;

  friend auto operator<=>(const DelayedTaskId&, const DelayedTaskId&) = default;
};

// How another thread posts to an event loop. It is copyable and may outlive the loop, which then drops the tasks.
class EventLoopHandle {
 public:
  void Post(TaskSource source, Task task, std::source_location from = std::source_location::current()) const;

 private:
  friend class EventLoop;
  explicit EventLoopHandle(std::shared_ptr<TaskQueues> queues);

  std::shared_ptr<TaskQueues> queues_;
};

// The HTML standard's event loop, on top of the thread's MessageLoop, which must exist first.
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
class EventLoop {
 public:
  EventLoop();
  // A worker's loop, made on the worker's thread. It waits out its own deadlines, so it needs no `timer` thread. While
  // it has a task or PendingWork, the window's loop is not idle and its virtual time stands still; while it has a
  // delayed task, the window's loop is not idle either.
  explicit EventLoop(const EventLoopHandle& parent);
  ~EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;

  static EventLoop& Current();

  EventLoopHandle Handle() const;

  // The only member that other threads may call, and only while the loop is known to live; see Handle().
  void Post(TaskSource source, Task task, std::source_location from = std::source_location::current());

  // Delayed tasks are queued in order of deadline, then of creation. The `timer` thread waits out the delay.
  DelayedTaskId PostDelayed(TaskSource source, TimeDelta delay, Task task,
                            std::source_location from = std::source_location::current());

  // Has no effect once the deadline has put the task in its queue.
  void CancelDelayed(DelayedTaskId id);

  // When the first delayed task falls due, and when the next frame does.
  std::optional<TimeTicks> NextDeadline() const;
  std::optional<TimeTicks> NextFrame() const;

  // For --shuffle-tasks. Workers that start later inherit it.
  void ShuffleTasks(uint64_t seed);

  void QueueMicrotask(Task microtask, std::source_location from = std::source_location::current());
  void PerformMicrotaskCheckpoint();
  bool IsRunningMicrotasks() const;

  // The script engine lends its queue for as long as it lives. Null goes back to the loop's own.
  void SetMicrotaskQueue(MicrotaskQueue* queue);

  // The monotonic clock, or the virtual one.
  TimeTicks Now() const;

  // Like Now(), but each reading nudges virtual time, so that a script that spins on the clock gets to its end.
  TimeTicks NowForScript();

  // How far virtual time has run ahead of real time. Date.now() adds it to the wall clock.
  TimeDelta VirtualTimeOffset();

  // From here on the clock jumps to the next deadline whenever there is no task to run and no PendingWork.
  // When `budget` is used up the clock stops, and `on_spent` runs.
  void StartVirtualTime(TimeDelta budget, Task on_spent);

  // Runs `callback` once, when there is no task, no delayed task (a timer or a frame) and no PendingWork.
  void NotifyWhenIdle(Task callback);

  // For tests: runs tasks and microtasks until none is ready, without waiting.
  void RunUntilIdle();

  // Drops every task, now and later. Tasks hold garbage-collected objects, so this precedes the end of their heap.
  // A running task may call it.
  void Close();

 private:
  friend class FrameClock;
  friend class PendingWork;
  friend class TaskGroup;

  struct VirtualTime {
    TimeTicks now;
    TimeTicks end;
    Task on_spent;
    int tasks_since_advance = 0;
  };

  explicit EventLoop(const TaskQueues* parent);

  static void PumpCurrent();
  // Does one piece of work, if there is any.
  bool Step();
  bool AdvanceVirtualTime();
  bool RunIdleCallback();
  // Makes the loop look again at whether it is idle.
  void WakeIfWatched();
  DelayedTaskId PostDelayedInGroup(uint64_t group, TaskSource source, TimeDelta delay, Task task,
                                   std::source_location from);

  TaskRunner runner_;
  std::shared_ptr<TaskQueues> queues_;
  std::unique_ptr<TimerThread> timer_thread_;
  std::unique_ptr<MicrotaskQueue> own_microtasks_;
  MicrotaskQueue* microtasks_;
  std::optional<VirtualTime> virtual_time_;
  std::deque<Task> idle_callbacks_;
  TimeTicks next_frame_;
  uint64_t next_group_ = 1;
  // What task groups and pending work point at weakly, since the garbage collector may destroy them late.
  std::shared_ptr<EventLoop*> self_;
};

// The tasks of one owner, such as a document. Those that have not run when the group is cancelled or destroyed never
// do. It belongs to the thread that made it.
class TaskGroup {
 public:
  TaskGroup();
  ~TaskGroup();
  TaskGroup(const TaskGroup&) = delete;
  TaskGroup& operator=(const TaskGroup&) = delete;

  void Post(TaskSource source, Task task, std::source_location from = std::source_location::current());
  DelayedTaskId PostDelayed(TaskSource source, TimeDelta delay, Task task,
                            std::source_location from = std::source_location::current());

  // Drops the group's tasks, and all that are posted to it later.
  void Cancel();

 private:
  std::weak_ptr<EventLoop*> loop_;
  uint64_t id_;
  bool has_posted_ = false;
};

// Held while another thread or process works for this loop, as during a fetch. Meanwhile the loop is not idle, and
// virtual time stands still. Make and destroy it on the loop's thread.
class PendingWork {
 public:
  PendingWork(std::source_location from = std::source_location::current());
  ~PendingWork();
  PendingWork(PendingWork&&) noexcept = default;
  PendingWork& operator=(PendingWork&&) = delete;

 private:
  std::weak_ptr<EventLoop*> loop_;
  trace::FlowId flow_ = trace::FlowId::kNone;
};

}  // namespace bulkhead::scheduler
