#pragma once

// What this folder asks of the one that owns threads and isolates.

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "renderer_process/dom/document_host.h"
#include "renderer_process/web/global_client.h"
#include "renderer_process/web/messaging/port_end.h"
#include "renderer_process/web/workers/worker_script.h"

namespace bulkhead::dom {
class ModuleHost;
}

namespace bulkhead::web {

class GlobalScope;
class ScriptRealm;
class WorkerGlobalScope;

// How many workers and worklets one renderer runs at once.
inline constexpr size_t kMaxWorkers = 512;

enum class WorkerEnd : bool { kClosed, kFailedToLoad };

// What the global of a worker or a worklet needs from its thread.
class WorkerClient : public GlobalClient {
 public:
  virtual void RunClassicScript(const dom::ClassicScript& script) = 0;
  virtual dom::ModuleHost& Modules() = 0;
  // Around a worker's own script, with all that it imports.
  virtual void WillRunWorker(WorkerGlobalScope& global) = 0;
  virtual void DidRunWorker() = 0;
  // The running task and its microtasks finish. No other task runs, and then the thread ends.
  virtual void End(WorkerEnd reason) = 0;

 protected:
  ~WorkerClient() = default;
};

// The owner's hold on a thread with an event loop and a global. Destroying it stops that thread's script, however busy,
// and does not wait.
class WorkerThread {
 public:
  virtual ~WorkerThread() = default;
  // `task` runs there, so it must capture nothing of this thread's heap.
  virtual void Post(std::move_only_function<void(ScriptRealm&)> task) = 0;
};

struct WorkerSetup {
  // Runs on the new thread.
  std::move_only_function<GlobalScope&(WorkerClient&)> create_global;
  // These run on the owner's, in order with the worker's messages, and only while it holds the thread.
  std::function<void(ConsoleLevel, std::string)> on_console;
  std::function<void(UncaughtError)> on_error;
  std::function<void(WorkerEnd)> on_end;
};

// While it is held, its document counts as a client of the shared worker.
class SharedWorkerLease {
 public:
  virtual ~SharedWorkerLease() = default;
};

struct SharedWorkerRequest {
  Url url;
  WorkerOptions options;
  std::optional<std::string> source;  // For a blob, which another process could not fetch.
  PortEnd port;
  std::function<void(std::string)> on_console;
  std::function<void(std::string reason)> on_failure;
  ReferrerPolicy referrer_policy = {};
};

class WorkerLauncher {
 public:
  // Null if there are kMaxWorkers already.
  virtual std::unique_ptr<WorkerThread> Start(WorkerSetup setup) = 0;
  virtual std::unique_ptr<SharedWorkerLease> ConnectToSharedWorker(SharedWorkerRequest request) = 0;

 protected:
  ~WorkerLauncher() = default;
};

}  // namespace bulkhead::web
