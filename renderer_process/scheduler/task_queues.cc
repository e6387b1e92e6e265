#include "renderer_process/scheduler/task_queues.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace bulkhead::scheduler {
namespace {

// How many urgent tasks in a row may pass an older one, so that no queue starves.
constexpr int kMaxOvertakes = 16;

}  // namespace

TaskQueues::TaskQueues(TaskRunner runner, void (*pump)()) : runner_(std::move(runner)), pump_(pump) {}

void TaskQueues::Push(std::unique_ptr<QueuedTask> task) {
  const std::scoped_lock lock(mutex_);
  if (!closed_) PushLocked(std::move(task));
}

DelayedTaskId TaskQueues::PushDelayed(std::unique_ptr<QueuedTask> task, TimeTicks deadline, TimeTicks now) {
  const std::scoped_lock lock(mutex_);
  const DelayedTaskId id{deadline, next_order_++};
  if (closed_) return id;
  if (deadline > now) {
    delayed_.emplace_hint(delayed_.end(), id, std::move(task));
    return id;
  }
  // The timer thread may not have woken yet for a task with an earlier deadline.
  QueueDueTasksLocked(now);
  PushLocked(std::move(task));
  return id;
}

std::optional<TimeTicks> TaskQueues::QueueDueTasks(TimeTicks now) {
  {
    const std::scoped_lock lock(mutex_);
    QueueDueTasksLocked(now);
  }
  return NextDeadline();
}

std::optional<TimeTicks> TaskQueues::NextDeadline() const {
  const std::scoped_lock lock(mutex_);
  if (delayed_.empty()) return std::nullopt;
  return delayed_.begin()->first.deadline;
}

bool TaskQueues::IsEmpty() const {
  const std::scoped_lock lock(mutex_);
  return delayed_.empty() && std::ranges::all_of(queues_, &Queue::empty);
}

std::unique_ptr<QueuedTask> TaskQueues::Take() {
  const std::scoped_lock lock(mutex_);
  Queue* queue = ChooseQueue();
  awake_ = queue != nullptr;
  if (!queue) return nullptr;
  std::unique_ptr<QueuedTask> task = std::move(queue->front());
  queue->pop_front();
  return task;
}

void TaskQueues::Wake() {
  const std::scoped_lock lock(mutex_);
  if (!closed_) WakeLocked();
}

// In these three, tasks are destroyed after the lock is released, because a destructor may post.
void TaskQueues::CancelDelayed(DelayedTaskId id) {
  decltype(delayed_)::node_type dropped;
  const std::scoped_lock lock(mutex_);
  dropped = delayed_.extract(id);
}

void TaskQueues::CancelGroup(uint64_t group) {
  std::vector<std::unique_ptr<QueuedTask>> dropped;
  const std::scoped_lock lock(mutex_);
  for (Queue& queue : queues_) {
    for (std::unique_ptr<QueuedTask>& task : queue) {
      if (task->group == group) dropped.push_back(std::move(task));
    }
    std::erase(queue, nullptr);
  }
  for (auto& [id, task] : delayed_) {
    if (task->group == group) dropped.push_back(std::move(task));
  }
  std::erase_if(delayed_, [](const auto& entry) { return !entry.second; });
}

void TaskQueues::Close() {
  decltype(queues_) dropped;
  decltype(delayed_) dropped_delayed;
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  dropped.swap(queues_);
  dropped_delayed.swap(delayed_);
}

void TaskQueues::PushLocked(std::unique_ptr<QueuedTask> task) {
  task->order = next_order_++;
  Queue& queue = queues_[static_cast<size_t>(task->source)];
  queue.push_back(std::move(task));
  WakeLocked();
}

void TaskQueues::QueueDueTasksLocked(TimeTicks now) {
  while (!delayed_.empty() && delayed_.begin()->first.deadline <= now) {
    PushLocked(std::move(delayed_.extract(delayed_.begin()).mapped()));
  }
}

void TaskQueues::WakeLocked() {
  if (!std::exchange(awake_, true)) runner_.Post(pump_);
}

// Input goes first, and otherwise the task that has waited longest.
TaskQueues::Queue* TaskQueues::ChooseQueue() {
  Queue* oldest = nullptr;
  for (Queue& queue : queues_) {
    if (!queue.empty() && (!oldest || queue.front()->order < oldest->front()->order)) oldest = &queue;
  }
  Queue& input = queues_[static_cast<size_t>(TaskSource::kUserInteraction)];
  if (!input.empty() && &input != oldest && ++overtakes_ <= kMaxOvertakes) return &input;
  overtakes_ = 0;
  return oldest;
}

}  // namespace bulkhead::scheduler
