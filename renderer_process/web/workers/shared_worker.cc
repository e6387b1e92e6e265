#include "renderer_process/web/workers/shared_worker.h"

#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {

// https://html.spec.whatwg.org/multipage/workers.html#dom-sharedworker
DomResult<SharedWorker*> SharedWorker::Create(ScriptRealm& realm, const DomString& text,
                                              std::optional<std::variant<WorkerOptions, std::string>> options_or_name) {
  GlobalScope& global = realm.Global();
  if (global.IsDetached() || !global.Client()->Workers())
    return Fail(DomError::kInvalidState, "This global cannot start workers.");
  const std::optional<Url> url = global.EncodingParseUrl(text);
  if (!url) return Fail(DomError::kSyntax, "'" + text.ToUtf8() + "' is not a valid URL.");
  if (global.GetOrigin().IsOpaque())
    return Fail(DomError::kSecurity, "A document with an opaque origin cannot share workers.");

  auto [outside, inside] = PortEnd::CreatePair();
  SharedWorkerRequest request = {*url, {}, std::nullopt, std::move(inside), nullptr, nullptr};
  if (const auto* options = options_or_name ? std::get_if<WorkerOptions>(&*options_or_name) : nullptr) {
    request.options = *options;
  } else if (options_or_name) {
    request.options.name = std::get<std::string>(*options_or_name);
  }

  // A document is a client until it goes, whatever becomes of this object.
  auto* worker = Make<SharedWorker>(global, *Make<MessagePort>(global, std::move(outside)));
  global.KeepAlive(*worker, [worker] {
    worker->blob_fetch_.reset();
    worker->lease_.reset();
  });
  if (url->Scheme() != "blob" && !global.Client()->Fetcher().Policies().AllowsUrl("worker-src", *url)) {
    global.Tasks().Post(scheduler::TaskSource::kNetworking, [worker] { worker->FireEvent("error"_name); });
    return worker;
  }
  if (url->Scheme() != "blob") {
    worker->Connect(std::move(request));
    return worker;
  }
  const WorkerOptions options = request.options;
  worker->blob_fetch_ = FetchWorkerScript(global.Client()->Fetcher(), *url, options,
                                          [worker, request = std::move(request)](WorkerScriptResult script) mutable {
                                            // One that is running already needs no script.
                                            if (script) request.source = std::move(script->source);
                                            worker->Connect(std::move(request));
                                          });
  return worker;
}

void SharedWorker::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(global_);
  visitor->Trace(port_);
}

void SharedWorker::Connect(SharedWorkerRequest request) {
  request.on_console = [this](std::string text) { global_->GetConsole().Print(ConsoleLevel::kLog, std::move(text)); };
  request.on_failure = [this](std::string reason) { OnFailure(std::move(reason)); };
  request.referrer_policy = global_->Client()->Fetcher().GetReferrerPolicy();
  lease_ = global_->Client()->Workers()->ConnectToSharedWorker(std::move(request));
}

void SharedWorker::OnFailure(std::string reason) {
  global_->GetConsole().Print(ConsoleLevel::kError, std::move(reason));
  FireEvent("error"_name);
}

}  // namespace bulkhead::web
