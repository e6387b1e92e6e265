#include "renderer_process/bindings/microtasks.h"

#include <utility>

#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::bindings {

Microtasks::Microtasks(v8::Isolate* isolate) : isolate_(isolate) {
  isolate->SetMicrotasksPolicy(v8::MicrotasksPolicy::kExplicit);
  scheduler::EventLoop::Current().SetMicrotaskQueue(this);
}

Microtasks::~Microtasks() { scheduler::EventLoop::Current().SetMicrotaskQueue(nullptr); }

void Microtasks::Enqueue(Task microtask) {
  tasks_.push_back(std::move(microtask));
  isolate_->EnqueueMicrotask(RunNext, this);
}

void Microtasks::PerformCheckpoint() {
  if (script_depth_ > 0 || running_ || stopped_.load(std::memory_order_relaxed)) return;
  running_ = true;
  const trace::Scope traced("task", "microtask checkpoint");
  isolate_->PerformMicrotaskCheckpoint();
  // V8 empties its queue when script is terminated, but the browser's own microtasks must still run.
  while (!tasks_.empty()) RunNext(this);
  running_ = false;
  for (Task& task : std::exchange(after_checkpoint_, {})) task();
  rejections_.NotifySoon();
}

void Microtasks::RunNext(void* self) {
  std::deque<Task>& tasks = static_cast<Microtasks*>(self)->tasks_;
  if (tasks.empty()) return;
  Task task = std::move(tasks.front());
  tasks.pop_front();
  task();
}

}  // namespace bulkhead::bindings
