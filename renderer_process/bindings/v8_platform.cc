#include "renderer_process/bindings/v8_platform.h"

#include <libplatform/libplatform.h>

#include <algorithm>
#include <chrono>
#include <list>
#include <utility>

#include "renderer_process/bindings/isolate_data.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::bindings {
namespace {

TimeDelta FromSeconds(double seconds) {
  return std::chrono::duration_cast<TimeDelta>(std::chrono::duration<double>(seconds));
}

}  // namespace

// It keeps the tasks itself, since they must be destroyed before their isolate and the message loop outlives that.
class V8Platform::ForegroundRunner final : public v8::TaskRunner,
                                           public std::enable_shared_from_this<ForegroundRunner> {
 public:
  explicit ForegroundRunner(bulkhead::TaskRunner runner) : runner_(std::move(runner)) {}

  bool IdleTasksEnabled() override { return false; }
  // No task runs inside another, as there are no nested loops.
  bool NonNestableTasksEnabled() const override { return true; }
  bool NonNestableDelayedTasksEnabled() const override { return true; }

  void Close() {
    TaskList dropped;
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    dropped.swap(tasks_);
  }

 private:
  using TaskList = std::list<std::unique_ptr<v8::Task>>;

  void PostTaskImpl(std::unique_ptr<v8::Task> task, const v8::SourceLocation&) override { Add(std::move(task), 0); }
  void PostNonNestableTaskImpl(std::unique_ptr<v8::Task> task, const v8::SourceLocation&) override {
    Add(std::move(task), 0);
  }
  void PostDelayedTaskImpl(std::unique_ptr<v8::Task> task, double seconds, const v8::SourceLocation&) override {
    Add(std::move(task), seconds);
  }
  void PostNonNestableDelayedTaskImpl(std::unique_ptr<v8::Task> task, double seconds,
                                      const v8::SourceLocation&) override {
    Add(std::move(task), seconds);
  }

  void Add(std::unique_ptr<v8::Task> task, double seconds) {
    const std::scoped_lock lock(mutex_);
    if (closed_) return;
    const auto position = tasks_.insert(tasks_.end(), std::move(task));
    runner_.PostDelayed(FromSeconds(seconds), [self = shared_from_this(), position] { self->Run(position); });
  }

  void Run(TaskList::iterator position) {
    std::unique_lock lock(mutex_);
    if (closed_) return;
    const std::unique_ptr<v8::Task> task = std::move(*position);
    tasks_.erase(position);
    lock.unlock();
    task->Run();
    scheduler::EventLoop::Current().PerformMicrotaskCheckpoint();
  }

  const bulkhead::TaskRunner runner_;
  std::mutex mutex_;
  TaskList tasks_;
  bool closed_ = false;
};

V8Platform& V8Platform::Get() {
  static auto* const platform = new V8Platform;
  return *platform;
}

V8Platform::V8Platform() : worker_count_(std::clamp(static_cast<int>(UsableCores()) - 1, 1, 4)) {}

void V8Platform::RegisterIsolate(v8::Isolate* isolate, TaskRunner runner) {
  const std::scoped_lock lock(runners_mutex_);
  runners_[isolate] = std::make_shared<ForegroundRunner>(std::move(runner));
}

void V8Platform::CancelTasks(v8::Isolate* isolate) {
  static_cast<ForegroundRunner&>(*GetForegroundTaskRunner(isolate, v8::TaskPriority::kUserBlocking)).Close();
}

void V8Platform::UnregisterIsolate(v8::Isolate* isolate) {
  const std::scoped_lock lock(runners_mutex_);
  runners_.erase(isolate);
}

std::shared_ptr<v8::TaskRunner> V8Platform::GetForegroundTaskRunner(v8::Isolate* isolate, v8::TaskPriority) {
  const std::scoped_lock lock(runners_mutex_);
  const auto found = runners_.find(isolate);
  return found == runners_.end() ? nullptr : found->second;
}

double V8Platform::MonotonicallyIncreasingTime() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// This is what Date reads, so on a script's thread it follows virtual time.
double V8Platform::CurrentClockTimeMillis() {
  const TimeDelta offset = IsolateData::Exists() ? scheduler::EventLoop::Current().VirtualTimeOffset() : TimeDelta();
  return SystemClockTimeMillis() + std::chrono::duration<double, std::milli>(offset).count();
}

std::unique_ptr<v8::JobHandle> V8Platform::CreateJobImpl(v8::TaskPriority priority, std::unique_ptr<v8::JobTask> job,
                                                         const v8::SourceLocation&) {
  return v8::platform::NewDefaultJobHandle(this, priority, std::move(job), worker_count_);
}

void V8Platform::PostTaskOnWorkerThreadImpl(v8::TaskPriority, std::unique_ptr<v8::Task> task,
                                            const v8::SourceLocation&) {
  Worker& worker = LeastBusyWorker();
  ++worker.unfinished_tasks;
  worker.thread.Runner().Post([&worker, task = std::move(task)] {
    task->Run();
    --worker.unfinished_tasks;
  });
}

void V8Platform::PostDelayedTaskOnWorkerThreadImpl(v8::TaskPriority, std::unique_ptr<v8::Task> task, double seconds,
                                                   const v8::SourceLocation&) {
  LeastBusyWorker().thread.Runner().PostDelayed(FromSeconds(seconds), [task = std::move(task)] { task->Run(); });
}

V8Platform::Worker& V8Platform::LeastBusyWorker() {
  const std::scoped_lock lock(workers_mutex_);
  const auto best =
      std::ranges::min_element(workers_, {}, [](const Worker& worker) { return worker.unfinished_tasks.load(); });
  const bool all_busy = best == workers_.end() || best->unfinished_tasks > 0;
  return all_busy && std::cmp_less(workers_.size(), worker_count_) ? workers_.emplace_back() : *best;
}

}  // namespace bulkhead::bindings
