#pragma once

#include <functional>
#include <memory>
#include <source_location>

#include "base/message_pump.h"
#include "base/time.h"

namespace bulkhead {

using Task = std::move_only_function<void()>;

class TaskQueue;

// Posts tasks to one thread, from any thread. It may outlive that thread's loop, and the tasks are then dropped.
class TaskRunner {
 public:
  TaskRunner() = default;  // Drops every task.

  // Tasks run in the order in which they were posted; delayed ones in order of deadline.
  void Post(Task task, std::source_location from = std::source_location::current()) const;
  void PostDelayed(TimeDelta delay, Task task, std::source_location from = std::source_location::current()) const;

  bool RunsTasksOnCurrentThread() const;

 private:
  friend class MessageLoop;
  friend class Thread;
  explicit TaskRunner(std::shared_ptr<TaskQueue> queue) : queue_(std::move(queue)) {}

  std::shared_ptr<TaskQueue> queue_;
};

// The loop that every thread runs: take a task, run it, and sleep in the pump when there is none.
class MessageLoop {
 public:
  // Becomes this thread's current loop.
  explicit MessageLoop(PumpType type = PumpType::kPlain);
  ~MessageLoop();
  MessageLoop(const MessageLoop&) = delete;
  MessageLoop& operator=(const MessageLoop&) = delete;

  static MessageLoop& Current();
  static bool HasCurrent();

  const TaskRunner& Runner() const { return runner_; }

  // Runs until Quit(). It may be run again afterwards.
  void Run();
  // Runs what is ready, and what that posts, without sleeping.
  void RunUntilIdle();
  // Makes Run() return after the running task. Other threads post a task that calls this.
  void Quit() { quit_ = true; }

  // Whether a task is ready, so that a long-running one knows when to give way.
  bool HasReadyTask() const;

  MessagePump& Pump(PumpType expected_type);

 private:
  friend class Thread;
  explicit MessageLoop(TaskRunner runner);

  // Returns whether there were any.
  bool RunReadyTasks();

  TaskRunner runner_;
  bool quit_ = false;
};

}  // namespace bulkhead
