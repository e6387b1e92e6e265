#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "base/message_loop.h"
#include "base/trace_event.h"

namespace bulkhead {

struct PendingTask {
  Task task;
  std::source_location posted_from;
  trace::FlowId flow = trace::FlowId::kNone;
};

// What a MessageLoop shares with its TaskRunners: the only place where two threads meet.
class TaskQueue {
 public:
  explicit TaskQueue(PumpType type) : pump_type_(type), pump_(MessagePump::Create(type)) {}

  // Any thread may call this one.
  void Push(PendingTask task, std::optional<TimeTicks> deadline);

  // The rest belong to the loop's thread.
  // Moves the tasks that have arrived or fallen due to Ready(), with one lock for all of them.
  void Reload();
  std::deque<PendingTask>& Ready() { return ready_; }
  bool HasReadyTask();
  // Sleeps in the pump, unless a task has just arrived.
  void Sleep();
  // Destroys all tasks, and refuses later ones.
  void Close();

  PumpType GetPumpType() const { return pump_type_; }
  MessagePump& Pump() { return *pump_; }

 private:
  const PumpType pump_type_;
  const std::unique_ptr<MessagePump> pump_;
  std::deque<PendingTask> ready_;

  std::mutex mutex_;
  std::deque<PendingTask> incoming_;
  std::multimap<TimeTicks, PendingTask> delayed_;
  bool sleeping_ = false;  // A busy loop needs no system call to wake it.
  bool closed_ = false;
};

}  // namespace bulkhead
