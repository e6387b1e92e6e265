#pragma once

#include <v8-platform.h>

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "base/message_loop.h"
#include "base/thread.h"

namespace bulkhead::bindings {

// What V8 asks of its embedder: threads, task runners and clocks. V8's own platform starts its thread pool at once,
// which the zygote could not fork, so this one starts a worker only when there is work and the others are busy.
class V8Platform final : public v8::Platform {
 public:
  // The one instance, which is never destroyed.
  static V8Platform& Get();

  // V8 posts an isolate's own work, such as finishing a collection, to the message loop of its thread.
  void RegisterIsolate(v8::Isolate* isolate, TaskRunner runner);
  // Drops the isolate's tasks, and any that come later. Call it on the isolate's thread.
  void CancelTasks(v8::Isolate* isolate);
  void UnregisterIsolate(v8::Isolate* isolate);

  int NumberOfWorkerThreads() override { return worker_count_; }
  std::shared_ptr<v8::TaskRunner> GetForegroundTaskRunner(v8::Isolate* isolate, v8::TaskPriority priority) override;
  double MonotonicallyIncreasingTime() override;
  double CurrentClockTimeMillis() override;
  v8::TracingController* GetTracingController() override { return &tracing_controller_; }

 private:
  class ForegroundRunner;
  struct Worker {
    Thread thread{"v8-worker"};
    std::atomic<int> unfinished_tasks = 0;
  };

  V8Platform();

  std::unique_ptr<v8::JobHandle> CreateJobImpl(v8::TaskPriority priority, std::unique_ptr<v8::JobTask> job,
                                               const v8::SourceLocation& location) override;
  void PostTaskOnWorkerThreadImpl(v8::TaskPriority priority, std::unique_ptr<v8::Task> task,
                                  const v8::SourceLocation& location) override;
  void PostDelayedTaskOnWorkerThreadImpl(v8::TaskPriority priority, std::unique_ptr<v8::Task> task, double seconds,
                                         const v8::SourceLocation& location) override;
  Worker& LeastBusyWorker();

  const int worker_count_;
  v8::TracingController tracing_controller_;
  std::mutex workers_mutex_;
  std::deque<Worker> workers_;
  std::mutex runners_mutex_;
  std::unordered_map<v8::Isolate*, std::shared_ptr<ForegroundRunner>> runners_;
};

}  // namespace bulkhead::bindings
