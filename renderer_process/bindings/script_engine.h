#pragma once

#include <memory>

#include "base/message_loop.h"
#include "renderer_process/scheduler/event_loop.h"

namespace v8 {
class Isolate;
}

namespace bulkhead::bindings {

class IsolateData;

// One thread's V8 isolate and the garbage-collected heap that Make<T>() allocates from. It needs InitializeV8() and the
// thread's scheduler::EventLoop, which it closes when it goes, and it must outlive every Persistent. Make it after the
// fork, since it draws the seeds for Math.random() and for hashing.
class ScriptEngine {
 public:
  ScriptEngine();
  ~ScriptEngine();
  ScriptEngine(const ScriptEngine&) = delete;
  ScriptEngine& operator=(const ScriptEngine&) = delete;

  // Any thread may call these three while the engine lives.
  // Runs `task` on the engine's thread, in the middle of the running script or else of the next. It must not run
  // script.
  void RequestInterrupt(Task task);
  // Stops the running script and its microtasks. Later tasks run script as usual.
  void TerminateScript();
  // Stops the running script, and all later ones.
  void StopForGood();

  // A worker may block in Atomics.wait(), but a window may not.
  void AllowBlocking();

  // Collects all garbage now, in V8 and in the DOM.
  void CollectGarbage();

 private:
  v8::Isolate* isolate_;
  scheduler::EventLoopHandle event_loop_;
  std::unique_ptr<IsolateData> data_;
};

}  // namespace bulkhead::bindings
