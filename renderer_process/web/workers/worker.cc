#include "renderer_process/web/workers/worker.h"

#include "renderer_process/web/events/error_event.h"
#include "renderer_process/web/workers/worker_global_scope.h"

namespace bulkhead::web {

DomResult<std::unique_ptr<WorkerThread>> StartWorkerThread(GlobalScope& owner, WorkerSetup setup) {
  WorkerLauncher* launcher = owner.IsDetached() ? nullptr : owner.Client()->Workers();
  if (!launcher) return Fail(DomError::kInvalidState, "This global cannot start workers.");
  setup.on_console = [&owner](ConsoleLevel level, std::string text) {
    if (!owner.IsDetached()) owner.Client()->AddConsoleMessage(level, std::move(text));
  };
  std::unique_ptr<WorkerThread> thread = launcher->Start(std::move(setup));
  if (thread) return thread;
  return Fail(DomError::kQuotaExceeded,
              "At most " + std::to_string(kMaxWorkers) + " workers can run at once in one process.");
}

// https://html.spec.whatwg.org/multipage/workers.html#dom-worker
DomResult<Worker*> Worker::Create(ScriptRealm& realm, const DomString& text, const WorkerOptions& options) {
  const std::optional<Url> url = realm.Global().EncodingParseUrl(text);
  if (!url) return Fail(DomError::kSyntax, "'" + text.ToUtf8() + "' is not a valid URL.");
  auto* worker = Make<Worker>(realm);
  return worker->Start(*url, options).transform([worker] { return worker; });
}

// The thread makes its isolate while the script is on its way.
DomResult<void> Worker::Start(const Url& url, const WorkerOptions& options) {
  GlobalScope& owner = realm_->Global();
  auto [outside, inside] = PortEnd::CreatePair();
  WorkerSetup setup;
  setup.create_global = [inherited = InheritedSettings::From(owner), options,
                         port = std::move(inside)](WorkerClient& client) mutable -> GlobalScope& {
    return DedicatedWorkerGlobalScope::Create(client, inherited, options, std::move(port));
  };
  setup.on_error = [this](UncaughtError error) { OnError(std::move(error)); };
  setup.on_end = [this](WorkerEnd reason) { OnEnd(reason); };
  DomResult<std::unique_ptr<WorkerThread>> thread = StartWorkerThread(owner, std::move(setup));
  if (!thread) return std::unexpected(thread.error());

  thread_ = *std::move(thread);
  owner.KeepAlive(*this, [this] { Terminate(); });
  port_ = Make<MessagePort>(owner, std::move(outside), this);
  port_->Start();
  fetch_ = FetchWorkerScript(owner.Client()->Fetcher(), url, options,
                             [this](WorkerScriptResult script) { OnScript(std::move(script)); });
  return {};
}

void Worker::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(port_);
}

void Worker::OnScript(WorkerScriptResult script) {
  if (!script) {
    realm_->Global().GetConsole().Print(ConsoleLevel::kError, script.error());
    return OnEnd(WorkerEnd::kFailedToLoad);
  }
  thread_->Post([script = *std::move(script)](ScriptRealm& realm) {
    static_cast<WorkerGlobalScope&>(realm.Global()).Run(script);
  });
}

// An error that the worker has not handled is offered to this object, and then to its global.
// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
void Worker::OnError(UncaughtError error) {
  GlobalScope& owner = realm_->Global();
  const bool handled = !error.is_rejection && (!FireEvent(ErrorEvent::Describing(error, realm_->Null())) ||
                                               !owner.FireError(error, realm_->Null()));
  if (!handled && !owner.IsDetached()) owner.Client()->ReportUncaughtError(std::move(error));
}

void Worker::OnEnd(WorkerEnd reason) {
  StopThread();
  if (reason == WorkerEnd::kFailedToLoad) FireEvent("error"_name);
}

// https://html.spec.whatwg.org/multipage/workers.html#terminate-a-worker
void Worker::Terminate() {
  port_->Close();
  StopThread();
}

void Worker::StopThread() {
  fetch_.reset();
  thread_.reset();
  realm_->Global().LetGo(*this);
}

}  // namespace bulkhead::web
