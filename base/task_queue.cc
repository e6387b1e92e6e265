#include "base/task_queue.h"

#include <utility>

namespace bulkhead {

void TaskQueue::Push(PendingTask task, std::optional<TimeTicks> deadline) {
  if (trace::IsRecording()) {
    task.flow = trace::NewFlow();
    trace::Instant("task", "post", {{"delay_ms", deadline ? InMilliseconds(*deadline - Clock::now()) : 0}}, task.flow);
  }
  {
    const std::lock_guard lock(mutex_);
    if (closed_) return;
    if (deadline) {
      delayed_.emplace(*deadline, std::move(task));
    } else {
      incoming_.push_back(std::move(task));
    }
    if (!std::exchange(sleeping_, false)) return;
  }
  pump_->Wake();
}

void TaskQueue::Reload() {
  if (!ready_.empty()) return;
  const std::lock_guard lock(mutex_);
  sleeping_ = false;
  ready_.swap(incoming_);
  if (delayed_.empty()) return;
  const auto due_end = delayed_.upper_bound(Clock::now());
  for (auto due = delayed_.begin(); due != due_end; ++due) ready_.push_back(std::move(due->second));
  delayed_.erase(delayed_.begin(), due_end);
}

bool TaskQueue::HasReadyTask() {
  if (!ready_.empty()) return true;
  const std::lock_guard lock(mutex_);
  return !incoming_.empty() || (!delayed_.empty() && delayed_.begin()->first <= Clock::now());
}

void TaskQueue::Sleep() {
  std::optional<TimeTicks> deadline;
  {
    const std::lock_guard lock(mutex_);
    if (!incoming_.empty()) return;
    if (!delayed_.empty()) deadline = delayed_.begin()->first;
    sleeping_ = true;
  }
  pump_->Wait(deadline);
}

void TaskQueue::Close() {
  // The tasks die outside the lock, since their destructors may post.
  std::unique_lock lock(mutex_);
  closed_ = true;
  const auto incoming = std::move(incoming_);
  const auto delayed = std::move(delayed_);
  lock.unlock();
  ready_.clear();
}

}  // namespace bulkhead
