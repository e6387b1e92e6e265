#include "renderer_process/scheduler/task_queues.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <utility>
#include <vector>

namespace bulkhead::scheduler {
namespace {

void RecordChange(std::string_view change, const QueuedTask& task) {
  if (task.flow != trace::FlowId::kNone) trace::Instant("task", change, {}, task.flow);
}

}  // namespace

TaskQueues::TaskQueues(TaskRunner runner, void (*pump)(), const TaskQueues* parent)
    : runner_(std::move(runner)),
      pump_(pump),
      thread_id_(static_cast<int32_t>(syscall(SYS_gettid))),
      is_worker_(parent != nullptr),
      workers_(parent ? parent->workers_ : std::make_shared<Workers>()) {
  if (!parent) return;
  const std::scoped_lock lock(parent->mutex_);
  if (const std::optional<uint64_t> seed = parent->choice_.Seed()) choice_.Shuffle(*seed);
}

void TaskQueues::Push(std::unique_ptr<QueuedTask> task) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return;
  RecordPost(*task, TimeDelta::zero());
  PushLocked(std::move(task));
}

DelayedTaskId TaskQueues::PushDelayed(std::unique_ptr<QueuedTask> task, TimeTicks deadline, TimeTicks now) {
  const std::scoped_lock lock(mutex_);
  const DelayedTaskId id{deadline, next_order_++};
  if (closed_) return id;
  if (deadline > now) {
    RecordPost(*task, deadline - now);
    delayed_.emplace_hint(delayed_.end(), id, std::move(task));
    CountWorkerLocked();
    return id;
  }
  // The timer thread may not have woken yet for a task with an earlier deadline.
  QueueDueTasksLocked(now);
  RecordPost(*task, TimeDelta::zero());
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

std::unique_ptr<QueuedTask> TaskQueues::Take() {
  const std::scoped_lock lock(mutex_);
  awake_ = ready_.sources != 0;
  if (!awake_) {
    CountWorkerLocked();
    return nullptr;
  }
  Queue& queue = *queues_[static_cast<size_t>(choice_.Choose(ready_))];
  std::unique_ptr<QueuedTask> task = std::move(queue.front());
  queue.pop_front();
  DidChangeLocked(task->source);
  return task;
}

void TaskQueues::Wake() {
  const std::scoped_lock lock(mutex_);
  if (!closed_) WakeLocked();
}

void TaskQueues::Watch() {
  if (!is_worker_ && !workers_->is_watched) {
    workers_->watcher = weak_from_this();
    workers_->is_watched = true;
  }
  Wake();
}

void TaskQueues::Shuffle(uint64_t seed) {
  const std::scoped_lock lock(mutex_);
  choice_.Shuffle(seed);
}

int TaskQueues::AddPendingWork(int count) {
  const std::scoped_lock lock(mutex_);
  pending_work_ += count;
  CountWorkerLocked();
  return pending_work_;
}

bool TaskQueues::HasReadyTask() const {
  const std::scoped_lock lock(mutex_);
  return ready_.sources != 0;
}

bool TaskQueues::HasWorkElsewhere() const { return pending_work_ > 0 || (!is_worker_ && workers_->busy > 0); }

bool TaskQueues::IsIdle() const {
  // The workers are asked first, since one may post a task here and then come to rest.
  if (pending_work_ > 0 || (!is_worker_ && workers_->unfinished > 0)) return false;
  const std::scoped_lock lock(mutex_);
  return delayed_.empty() && ready_.sources == 0;
}

// In these three, tasks are destroyed after the lock is released, because a destructor may post.
void TaskQueues::CancelDelayed(DelayedTaskId id) {
  decltype(delayed_)::node_type dropped;
  const std::scoped_lock lock(mutex_);
  dropped = delayed_.extract(id);
  if (dropped) RecordChange("drop", *dropped.mapped());
  CountWorkerLocked();
}

void TaskQueues::CancelGroup(uint64_t group) {
  std::vector<std::unique_ptr<QueuedTask>> dropped;
  const std::scoped_lock lock(mutex_);
  for (size_t source = 0; source < kTaskSourceCount; ++source) {
    if (!queues_[source]) continue;
    for (std::unique_ptr<QueuedTask>& task : *queues_[source]) {
      if (task->group == group) dropped.push_back(std::move(task));
    }
    std::erase(*queues_[source], nullptr);
    DidChangeLocked(static_cast<TaskSource>(source));
  }
  for (auto& [id, task] : delayed_) {
    if (task->group == group) dropped.push_back(std::move(task));
  }
  std::erase_if(delayed_, [](const auto& entry) { return !entry.second; });
  for (const std::unique_ptr<QueuedTask>& task : dropped) RecordChange("drop", *task);
  CountWorkerLocked();
}

void TaskQueues::Close() {
  decltype(queues_) dropped;
  decltype(delayed_) dropped_delayed;
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  dropped.swap(queues_);
  dropped_delayed.swap(delayed_);
  ready_ = {};
  CountWorkerLocked();
}

// It is recorded under the lock, so that the order of the events is that of the queue.
void TaskQueues::RecordPost(QueuedTask& task, TimeDelta delay) const {
  if (!trace::IsRecording()) return;
  task.flow = trace::NewFlow();
  trace::Instant("task", "post",
                 {{"delay_ms", InMilliseconds(delay)}, {"source", NameOf(task.source)}, {"loop", thread_id_}},
                 task.flow);
}

void TaskQueues::PushLocked(std::unique_ptr<QueuedTask> task) {
  task->order = next_order_++;
  const TaskSource source = task->source;
  std::unique_ptr<Queue>& queue = queues_[static_cast<size_t>(source)];
  if (!queue) queue = std::make_unique<Queue>();
  queue->push_back(std::move(task));
  DidChangeLocked(source);
  WakeLocked();
}

void TaskQueues::QueueDueTasksLocked(TimeTicks now) {
  while (!delayed_.empty() && delayed_.begin()->first.deadline <= now) {
    RecordChange("due", *delayed_.begin()->second);
    PushLocked(std::move(delayed_.extract(delayed_.begin()).mapped()));
  }
}

void TaskQueues::WakeLocked() {
  if (std::exchange(awake_, true)) return;
  CountWorkerLocked();
  runner_.Post(pump_);
}

void TaskQueues::DidChangeLocked(TaskSource source) {
  const auto index = static_cast<size_t>(source);
  if (queues_[index]->empty()) {
    ready_.sources &= ~(1U << index);
  } else {
    ready_.sources |= 1U << index;
    ready_.first_order[index] = queues_[index]->front()->order;
  }
}

void TaskQueues::CountWorkerLocked() {
  if (!is_worker_) return;
  // Returns whether this was the last.
  const auto count = [](std::atomic<int>& total, bool& counted, bool counts) {
    return std::exchange(counted, counts) != counts && (total += counts ? 1 : -1) == 0;
  };
  // A worker that has closed itself still finishes its task, which may post a message.
  const bool is_busy = awake_ || (!closed_ && pending_work_ > 0);
  const bool none_unfinished = count(workers_->unfinished, counted_unfinished_, is_busy || !delayed_.empty());
  const bool none_busy = count(workers_->busy, counted_busy_, is_busy);
  if (!(none_unfinished || none_busy) || !workers_->is_watched) return;
  if (const std::shared_ptr<TaskQueues> watcher = workers_->watcher.lock()) watcher->Wake();
}

}  // namespace bulkhead::scheduler
