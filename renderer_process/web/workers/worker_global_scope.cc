#include "renderer_process/web/workers/worker_global_scope.h"

#include "renderer_process/dom/module_host.h"
#include "renderer_process/web/encoding/text_codecs.h"
#include "renderer_process/web/messaging/message_event.h"
#include "renderer_process/web/navigator.h"

namespace bulkhead::web {

void WorkerGlobalScope::Trace(Visitor* visitor) const {
  GlobalScope::Trace(visitor);
  visitor->Trace(location_);
  visitor->Trace(navigator_);
}

void WorkerGlobalScope::Run(const WorkerScript& script) {
  SetUrl(script.url);
  loader::Fetcher& fetcher = Client()->Fetcher();
  if (script.url.IsHttp()) {
    fetcher.Policies().Replace(script.policies);
    fetcher.SetReferrer(script.url);
  }
  Client()->WillRunWorker(*this);
  const dom::ClassicScript text = {
      .source = DecodeScriptSource(script.source), .url = script.url.Href(), .referrer_policy = script.referrer_policy};
  if (IsModule()) return RunModule(text);
  FetchAsItself(script.referrer_policy);
  Client()->RunClassicScript(text);
  Client()->DidRunWorker();
  DidRunScript();
}

// Not before a module's static imports have come, since those are its owner's requests.
void WorkerGlobalScope::FetchAsItself(std::optional<ReferrerPolicy> policy) {
  if (GetUrl().IsHttp()) Client()->Fetcher().SetReferrerPolicy(policy.value_or(ReferrerPolicy{}));
  if (GetUrl().Scheme() == "data") Client()->Fetcher().GiveUpOrigin();
}

void WorkerGlobalScope::RunModule(const dom::ClassicScript& text) {
  Client()->Modules().FetchImportsOf(text, /*is_inline=*/false, options_.credentials,
                                     [this, policy = text.referrer_policy](dom::ModuleScript* module) {
                                       FetchAsItself(policy);
                                       if (!module || module->ErrorToRethrow()) Client()->End(WorkerEnd::kFailedToLoad);
                                       // Running a graph that has a syntax error only reports it, with its file and
                                       // line.
                                       if (module) module->Run();
                                       Client()->DidRunWorker();
                                       DidRunScript();
                                     });
}

DomResult<dom::ClassicScript> WorkerGlobalScope::FetchImportedScript(const Url& url) {
  const loader::FetchResult response =
      Client()->Fetcher().FetchSync({.url = url, .destination = loader::Destination::kScript});
  if (const std::string problem = ProblemWithScript(response, WorkerType::kClassic); !problem.empty()) {
    // Why another origin's script failed is not for this one to know.
    const bool may_tell = Origin::Of(url).IsSameOrigin(GetOrigin()) && response && !response->redirected;
    return Fail(DomError::kNetwork,
                "The script at '" + url.Href() + "' failed to load" + (may_tell ? ": " + problem : "") + ".");
  }
  const bool muted = response->type == loader::ResponseType::kOpaque;
  return dom::ClassicScript{
      .source = DecodeScriptSource(response->body), .url = (muted ? url : response->url).Href(), .muted_errors = muted};
}

WorkerLocation& WorkerGlobalScope::GetLocation() {
  if (!location_) location_ = Make<WorkerLocation>(GetUrl());
  return *location_;
}

Navigator& WorkerGlobalScope::GetNavigator() {
  if (!navigator_) navigator_ = Make<Navigator>(Client()->UserAgent(), "WorkerNavigator");
  return *navigator_;
}

// https://html.spec.whatwg.org/multipage/workers.html#close-a-worker
void WorkerGlobalScope::Close() { Client()->End(WorkerEnd::kClosed); }

DedicatedWorkerGlobalScope& DedicatedWorkerGlobalScope::Create(WorkerClient& client, InheritedSettings inherited,
                                                               WorkerOptions options, PortEnd port) {
  auto* global = Make<DedicatedWorkerGlobalScope>(client, std::move(inherited), std::move(options));
  global->port_ = Make<MessagePort>(*global, std::move(port), global);
  return *global;
}

void DedicatedWorkerGlobalScope::Trace(Visitor* visitor) const {
  WorkerGlobalScope::Trace(visitor);
  visitor->Trace(port_);
  animation_frames_.Trace(visitor);
}

// A worker renders nothing, so it has only a beat of its own.
uint32_t DedicatedWorkerGlobalScope::RequestAnimationFrame(AnimationFrames::FrameCallback& callback) {
  constexpr TimeDelta kInterval = std::chrono::microseconds(16'667);
  if (!std::exchange(is_frame_due_, true)) {
    const TimeDelta wait = kInterval - scheduler::EventLoop::Current().Now().time_since_epoch() % kInterval;
    Tasks().PostDelayed(scheduler::TaskSource::kTimer, wait, [this] {
      is_frame_due_ = false;
      animation_frames_.Run(RelativeTime(scheduler::EventLoop::Current().Now()));
    });
  }
  return animation_frames_.Request(callback);
}

void SharedWorkerGlobalScope::Connect(PortEnd port) {
  has_run_ ? FireConnectSoon(std::move(port)) : waiting_.push_back(std::move(port));
}

void SharedWorkerGlobalScope::DidRunScript() {
  has_run_ = true;
  for (PortEnd& port : std::exchange(waiting_, {})) FireConnectSoon(std::move(port));
}

void SharedWorkerGlobalScope::FireConnectSoon(PortEnd port) {
  Tasks().Post(scheduler::TaskSource::kDomManipulation, [this, port = std::move(port)] mutable {
    MessageEventInit init;
    init.data = &Realms().front()->NewValue(DomString());
    init.ports = {Make<MessagePort>(*this, std::move(port))};
    init.source = init.ports.front();
    FireEvent(*Make<MessageEvent>("connect"_name, init));
  });
}

}  // namespace bulkhead::web
