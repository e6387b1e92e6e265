#pragma once

#include <v8-isolate.h>

#include <atomic>
#include <deque>
#include <vector>

#include "renderer_process/bindings/rejected_promises.h"
#include "renderer_process/scheduler/microtask_queue.h"

namespace bulkhead::bindings {

// V8's microtask queue, lent to the event loop. It counts the scripts on the stack, to know when a checkpoint is due.
class Microtasks final : public scheduler::MicrotaskQueue {
 public:
  explicit Microtasks(v8::Isolate* isolate);
  ~Microtasks() override;

  void Enqueue(Task microtask) override;
  void PerformCheckpoint() override;
  bool IsRunning() const override { return running_; }

  // https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script
  void WillRunScript() {
    ++script_depth_;
    if (stopped_.load(std::memory_order_relaxed)) [[unlikely]]
      isolate_->TerminateExecution();
  }
  void DidRunScript() {
    if (--script_depth_ == 0) PerformCheckpoint();
  }

  // From here on each script ends as it starts, and no microtask runs. Any thread may call it.
  void Stop() { stopped_ = true; }
  // From a request to end the running script until the task that it was for has ended. Any thread may set it.
  void SetTerminating(bool terminating) { terminating_ = terminating; }
  bool MayHaveCutScriptShort() const { return terminating_ || stopped_; }

  // `task` runs at the end of the next checkpoint, or of the one that is running. It must run no script.
  void AfterCheckpoint(Task task) { after_checkpoint_.push_back(std::move(task)); }

  RejectedPromises& Rejections() { return rejections_; }

 private:
  static void RunNext(void* self);

  v8::Isolate* isolate_;
  std::deque<Task> tasks_;  // Ours. For each, V8's queue holds a call to RunNext().
  std::vector<Task> after_checkpoint_;
  RejectedPromises rejections_;
  int script_depth_ = 0;
  bool running_ = false;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> terminating_ = false;
};

}  // namespace bulkhead::bindings
