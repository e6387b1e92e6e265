#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "base/weak_ptr.h"
#include "renderer_process/bindings/script_engine.h"
#include "renderer_process/loader/browser_broadcasts.h"
#include "renderer_process/loader/database_access.h"
#include "renderer_process/loader/document_fetcher.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/scheduler/event_loop.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/workers/launcher.h"
#include "renderer_process/workers/worker_inspector.h"

namespace bulkhead::workers {

// The message and its place, as one line for a console.
std::string Describe(const web::UncaughtError& error);

// All that lives on a worker's thread: an event loop, an isolate with its heap, a fetcher and one global.
// https://html.spec.whatwg.org/multipage/webappapis.html#obtain-a-dedicated/shared-worker-agent
class WorkerAgent final : private web::WorkerClient {
 public:
  // How the agent reports to its owner, whose callbacks are on another thread.
  struct Owner {
    scheduler::EventLoopHandle loop;
    WeakPtr<web::WorkerSetup> callbacks;
  };

  WorkerAgent(WorkerPool& pool, const Launcher::Document& document, Owner owner,
              std::move_only_function<web::GlobalScope&(web::WorkerClient&)> create_global);
  ~WorkerAgent();

  void Post(std::move_only_function<void(web::ScriptRealm&)> task);
  // Any thread may call it. https://html.spec.whatwg.org/multipage/webappapis.html#abort-a-running-script
  void StopScript();

 private:
  template <typename Callback, typename... Arguments>
  void TellOwner(Callback web::WorkerSetup::* callback, Arguments... arguments);

  // web::WorkerClient
  loader::Fetcher& Fetcher() override { return fetcher_; }
  void AddConsoleMessage(web::ConsoleLevel level, std::string text) override;
  void ReportUncaughtError(web::UncaughtError error) override;
  std::string_view UserAgent() const override { return user_agent_; }
  loader::BlobUrlRegistry* BlobUrls() override { return &fetcher_; }
  loader::BroadcastHub* Broadcasts() override { return end_ ? nullptr : &broadcasts_; }
  const loader::DatabaseAccess* Databases() const override { return &databases_; }
  web::WorkerLauncher* Workers() override { return &launcher_; }
  TaskRunner IoRunner() const override { return io_runner_; }
  void RunClassicScript(const dom::ClassicScript& script) override;
  dom::ModuleHost& Modules() override;
  void WillRunWorker(web::WorkerGlobalScope& global) override;
  void DidRunWorker() override;
  void End(web::WorkerEnd reason) override;

  WorkerPool& pool_;
  const uint32_t document_id_;
  const Owner owner_;
  const std::string user_agent_;
  const TaskRunner io_runner_;
  scheduler::EventLoop event_loop_;
  bindings::ScriptEngine engine_;
  loader::DocumentFetcher fetcher_;
  loader::BrowserBroadcasts broadcasts_;
  const loader::DatabaseAccess databases_;
  Launcher launcher_;
  Persistent<web::GlobalScope> global_;
  std::optional<WorkerInspector> inspector_;
  std::optional<web::WorkerEnd> end_;
  WeakPtrFactory<WorkerAgent> weak_factory_{this};
};

}  // namespace bulkhead::workers
