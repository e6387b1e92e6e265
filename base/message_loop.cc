#include "base/message_loop.h"

#include "base/check.h"
#include "base/task_queue.h"

namespace bulkhead {
namespace {

thread_local MessageLoop* current_loop = nullptr;

}  // namespace

void TaskRunner::Post(Task task, std::source_location from) const {
  if (queue_) queue_->Push({std::move(task), from}, std::nullopt);
}

void TaskRunner::PostDelayed(TimeDelta delay, Task task, std::source_location from) const {
  if (queue_) queue_->Push({std::move(task), from}, Clock::now() + delay);
}

bool TaskRunner::RunsTasksOnCurrentThread() const { return current_loop && current_loop->Runner().queue_ == queue_; }

MessageLoop::MessageLoop(PumpType type) : MessageLoop(TaskRunner(std::make_shared<TaskQueue>(type))) {}

MessageLoop::MessageLoop(TaskRunner runner) : runner_(std::move(runner)) {
  CHECK(!current_loop);
  current_loop = this;
}

MessageLoop::~MessageLoop() {
  runner_.queue_->Close();
  current_loop = nullptr;
}

MessageLoop& MessageLoop::Current() {
  CHECK(current_loop);
  return *current_loop;
}

bool MessageLoop::HasCurrent() { return current_loop != nullptr; }

void MessageLoop::Run() {
  TaskQueue& queue = *runner_.queue_;
  while (!quit_) {
    RunReadyTasks();
    if (quit_) break;
    if (queue.HasReadyTask()) {
      queue.Pump().Poll();
    } else {
      queue.Sleep();
    }
  }
  quit_ = false;
}

void MessageLoop::RunUntilIdle() {
  do {
    runner_.queue_->Pump().Poll();
  } while (RunReadyTasks() && !quit_);
  quit_ = false;
}

bool MessageLoop::RunReadyTasks() {
  runner_.queue_->Reload();
  std::deque<PendingTask>& ready = runner_.queue_->Ready();
  const bool had_tasks = !ready.empty();
  while (!ready.empty() && !quit_) {
    PendingTask next = std::move(ready.front());
    ready.pop_front();
    trace::Scope traced;
    if (trace::IsRecording()) traced.BeginTask("thread", next.posted_from, next.flow);
    next.task();
  }
  return had_tasks;
}

bool MessageLoop::HasReadyTask() const { return runner_.queue_->HasReadyTask(); }

MessagePump& MessageLoop::Pump(PumpType expected_type) {
  CHECK(runner_.queue_->GetPumpType() == expected_type);
  return runner_.queue_->Pump();
}

}  // namespace bulkhead
