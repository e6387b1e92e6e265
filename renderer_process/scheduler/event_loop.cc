#include "renderer_process/scheduler/event_loop.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/check.h"
#include "renderer_process/scheduler/microtask_queue.h"
#include "renderer_process/scheduler/task_queues.h"
#include "renderer_process/scheduler/timer_thread.h"

namespace bulkhead::scheduler {
namespace {

// How long tasks run back to back before the thread's message loop, which carries V8's own work, gets a turn.
constexpr TimeDelta kTimeSlice = std::chrono::milliseconds(1);
// How far one reading by a script moves virtual time.
constexpr TimeDelta kVirtualTimePerReading = std::chrono::microseconds(10);
// A page that always has a task ready would otherwise hold virtual time still for ever.
constexpr int kMaxTasksPerVirtualInstant = 10'000;

thread_local EventLoop* current_event_loop = nullptr;

// Serves a thread that has no script engine.
class PlainMicrotaskQueue final : public MicrotaskQueue {
 public:
  void Enqueue(Task microtask) override { microtasks_.push_back(std::move(microtask)); }
  bool IsRunning() const override { return running_; }

  void PerformCheckpoint() override {
    if (std::exchange(running_, true)) return;
    while (!microtasks_.empty()) {
      Task microtask = std::move(microtasks_.front());
      microtasks_.pop_front();
      microtask();
    }
    running_ = false;
  }

 private:
  std::deque<Task> microtasks_;
  bool running_ = false;
};

}  // namespace

EventLoopHandle::EventLoopHandle(std::shared_ptr<TaskQueues> queues) : queues_(std::move(queues)) {}

void EventLoopHandle::Post(TaskSource source, Task task, std::source_location from) const {
  queues_->Push(std::make_unique<QueuedTask>(std::move(task), source, 0, from));
}

EventLoop::EventLoop() : EventLoop(nullptr) {}

EventLoop::EventLoop(const EventLoopHandle& parent) : EventLoop(parent.queues_.get()) {}

EventLoop::EventLoop(const TaskQueues* parent)
    : runner_(MessageLoop::Current().Runner()),
      queues_(std::make_shared<TaskQueues>(runner_, &PumpCurrent, parent)),
      timer_thread_(parent ? std::make_unique<TimerThread>(*queues_, runner_)
                           : std::make_unique<TimerThread>(*queues_)),
      own_microtasks_(std::make_unique<PlainMicrotaskQueue>()),
      microtasks_(own_microtasks_.get()),
      self_(std::make_shared<EventLoop*>(this)) {
  CHECK(!current_event_loop);
  current_event_loop = this;
}

EventLoop::~EventLoop() {
  Close();
  queues_->Take();  // Finds nothing, and so tells the window's loop that this one is at rest.
  current_event_loop = nullptr;
}

EventLoop& EventLoop::Current() {
  DCHECK(current_event_loop);
  return *current_event_loop;
}

EventLoopHandle EventLoop::Handle() const { return EventLoopHandle(queues_); }

void EventLoop::Post(TaskSource source, Task task, std::source_location from) {
  queues_->Push(std::make_unique<QueuedTask>(std::move(task), source, 0, from));
}

DelayedTaskId EventLoop::PostDelayed(TaskSource source, TimeDelta delay, Task task, std::source_location from) {
  return PostDelayedInGroup(0, source, delay, std::move(task), from);
}

DelayedTaskId EventLoop::PostDelayedInGroup(uint64_t group, TaskSource source, TimeDelta delay, Task task,
                                            std::source_location from) {
  const TimeTicks now = Now();
  const DelayedTaskId id =
      queues_->PushDelayed(std::make_unique<QueuedTask>(std::move(task), source, group, from), now + delay, now);
  if (virtual_time_) {
    queues_->Wake();
  } else if (id.deadline > now) {
    timer_thread_->WakeBy(id.deadline);
  }
  return id;
}

void EventLoop::CancelDelayed(DelayedTaskId id) {
  queues_->CancelDelayed(id);
  WakeIfWatched();
}

std::optional<TimeTicks> EventLoop::NextDeadline() const { return queues_->NextDeadline(); }

std::optional<TimeTicks> EventLoop::NextFrame() const {
  return next_frame_ > Now() ? std::optional(next_frame_) : std::nullopt;
}

void EventLoop::ShuffleTasks(uint64_t seed) { queues_->Shuffle(seed); }

void EventLoop::QueueMicrotask(Task microtask, std::source_location from) {
  if (!trace::IsRecordingSteps()) return microtasks_->Enqueue(std::move(microtask));
  const trace::FlowId flow = trace::NewFlow();
  trace::Instant("steps", "microtask queued", {{"posted_from", trace::PlaceOf(from)}}, flow);
  microtasks_->Enqueue([flow, microtask = std::move(microtask)] mutable {
    trace::Instant("steps", "job starts", {}, flow);
    microtask();
    trace::Instant("steps", "job ends");
  });
}

void EventLoop::PerformMicrotaskCheckpoint() { microtasks_->PerformCheckpoint(); }

bool EventLoop::IsRunningMicrotasks() const { return microtasks_->IsRunning(); }

void EventLoop::SetMicrotaskQueue(MicrotaskQueue* queue) { microtasks_ = queue ? queue : own_microtasks_.get(); }

TimeTicks EventLoop::Now() const { return virtual_time_ ? virtual_time_->now : std::chrono::steady_clock::now(); }

TimeTicks EventLoop::NowForScript() {
  if (virtual_time_) virtual_time_->now += kVirtualTimePerReading;
  return Now();
}

TimeDelta EventLoop::VirtualTimeOffset() {
  return virtual_time_ ? NowForScript() - std::chrono::steady_clock::now() : TimeDelta::zero();
}

void EventLoop::StartVirtualTime(TimeDelta budget, Task on_spent) {
  timer_thread_->Stop();
  const TimeTicks now = Now();
  virtual_time_ = VirtualTime{.now = now, .end = now + budget, .on_spent = std::move(on_spent)};
  queues_->Watch();
}

void EventLoop::NotifyWhenIdle(Task callback) {
  idle_callbacks_.push_back(std::move(callback));
  queues_->Watch();
}

void EventLoop::RunUntilIdle() {
  PerformMicrotaskCheckpoint();
  while (Step()) continue;
}

void EventLoop::Close() {
  queues_->Close();
  idle_callbacks_.clear();
  if (virtual_time_) virtual_time_->on_spent = nullptr;
}

void EventLoop::PumpCurrent() {
  if (!current_event_loop) return;
  EventLoop& loop = *current_event_loop;
  const TimeTicks end = std::chrono::steady_clock::now() + kTimeSlice;
  while (loop.Step()) {
    if (std::chrono::steady_clock::now() >= end) return loop.runner_.Post(&PumpCurrent);
  }
}

bool EventLoop::Step() {
  // 1-2. Run the oldest task of one queue, and then the microtasks. Rendering is a task too; see FrameClock.
  if (const std::unique_ptr<QueuedTask> next = queues_->Take()) {
    trace::Scope traced;
    if (trace::IsRecording()) traced.BeginTask(NameOf(next->source), next->from, next->flow);
    next->task();
    PerformMicrotaskCheckpoint();
    if (virtual_time_ && ++virtual_time_->tasks_since_advance > kMaxTasksPerVirtualInstant) AdvanceVirtualTime();
    return true;
  }
  if (RunIdleCallback()) return true;
  // A worker's last act may have been to post a task here, which has then woken this loop again.
  return virtual_time_ && !queues_->HasWorkElsewhere() && !queues_->HasReadyTask() && AdvanceVirtualTime();
}

bool EventLoop::AdvanceVirtualTime() {
  if (!virtual_time_ || !virtual_time_->on_spent || queues_->HasWorkElsewhere()) return false;
  VirtualTime& time = *virtual_time_;
  time.tasks_since_advance = 0;
  const TimeTicks deadline = queues_->NextDeadline().value_or(TimeTicks::max());
  time.now = std::max(time.now, std::min(deadline, time.end));
  if (deadline <= time.end) {
    queues_->QueueDueTasks(deadline);
  } else {
    Post(TaskSource::kInternal, std::exchange(time.on_spent, nullptr));
  }
  return true;
}

bool EventLoop::RunIdleCallback() {
  if (idle_callbacks_.empty() || !queues_->IsIdle()) return false;
  Post(TaskSource::kInternal, std::move(idle_callbacks_.front()));
  idle_callbacks_.pop_front();
  return true;
}

void EventLoop::WakeIfWatched() {
  if (virtual_time_ || !idle_callbacks_.empty()) queues_->Wake();
}

TaskGroup::TaskGroup() : loop_(EventLoop::Current().self_), id_(EventLoop::Current().next_group_++) {}

TaskGroup::~TaskGroup() { Cancel(); }

void TaskGroup::Post(TaskSource source, Task task, std::source_location from) {
  if (loop_.expired()) return;
  has_posted_ = true;
  EventLoop::Current().queues_->Push(std::make_unique<QueuedTask>(std::move(task), source, id_, from));
}

DelayedTaskId TaskGroup::PostDelayed(TaskSource source, TimeDelta delay, Task task, std::source_location from) {
  if (loop_.expired()) return {};
  has_posted_ = true;
  return EventLoop::Current().PostDelayedInGroup(id_, source, delay, std::move(task), from);
}

void TaskGroup::Cancel() {
  const std::shared_ptr<EventLoop*> loop = std::exchange(loop_, {}).lock();
  if (!loop || !has_posted_) return;
  (*loop)->queues_->CancelGroup(id_);
  (*loop)->WakeIfWatched();
}

PendingWork::PendingWork(std::source_location from) : loop_(EventLoop::Current().self_) {
  EventLoop::Current().queues_->AddPendingWork(1);
  if (!trace::IsRecordingSteps()) return;
  flow_ = trace::NewFlow();
  trace::Instant("steps", "work starts", {{"posted_from", trace::PlaceOf(from)}}, flow_);
}

PendingWork::~PendingWork() {
  const std::shared_ptr<EventLoop*> loop = loop_.lock();
  if (!loop) return;
  if (flow_ != trace::FlowId::kNone) trace::Instant("steps", "work ends", {}, flow_);
  if ((*loop)->queues_->AddPendingWork(-1) == 0) (*loop)->WakeIfWatched();
}

}  // namespace bulkhead::scheduler
