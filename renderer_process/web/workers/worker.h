#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer_process/web/messaging/message_port.h"
#include "renderer_process/web/workers/worker_launcher.h"

namespace bulkhead::web {

// Starts a thread for `owner`, whose console hears what that thread's does.
DomResult<std::unique_ptr<WorkerThread>> StartWorkerThread(GlobalScope& owner, WorkerSetup setup);

// The owner's side of a dedicated worker.
// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface
class Worker final : public dom::EventTarget {
 public:
  static DomResult<Worker*> Create(ScriptRealm& realm, const DomString& url, const WorkerOptions& options);

  explicit Worker(ScriptRealm& realm) : realm_(&realm) {}
  std::string_view InterfaceName() const override { return "Worker"; }
  void Trace(Visitor* visitor) const override;

  void PostMessage(ScriptRealm& realm, ScriptValue& message, std::optional<ScriptValue*> transfer) {
    port_->PostMessage(realm, message, transfer);
  }
  void Terminate();

 private:
  DomResult<void> Start(const Url& url, const WorkerOptions& options);
  void OnScript(WorkerScriptResult script);
  void OnError(UncaughtError error);
  void OnEnd(WorkerEnd reason);
  void StopThread();

  Member<ScriptRealm> realm_;
  Member<MessagePort> port_;
  std::unique_ptr<WorkerThread> thread_;
  std::unique_ptr<loader::FetchHandle> fetch_;
};

}  // namespace bulkhead::web
