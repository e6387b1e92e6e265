#pragma once

#include <optional>
#include <string>

#include "renderer_process/web/animation_frames.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/messaging/message_port.h"
#include "renderer_process/web/workers/worker_launcher.h"

namespace bulkhead::web {

class Navigator;

// https://html.spec.whatwg.org/multipage/workers.html#worker-locations
class WorkerLocation final : public ScriptObject {
 public:
  explicit WorkerLocation(Url url) : url_(std::move(url)) {}
  std::string_view InterfaceName() const override { return "WorkerLocation"; }
  const Url& GetUrl() const { return url_; }

 private:
  Url url_;
};

// What a worker or a worklet takes over from the global that made it.
struct InheritedSettings {
  static InheritedSettings From(const GlobalScope& owner) {
    if (owner.IsDetached()) return {owner.GetOrigin(), owner.IsSecureContext()};
    loader::Fetcher& fetcher = owner.Client()->Fetcher();
    return {owner.GetOrigin(),           owner.IsSecureContext(),
            fetcher.Policies().All(),    fetcher.Policies().IsBypassed(),
            fetcher.GetReferrerPolicy(), fetcher.HasGivenUpOrigin()};
  }

  Origin origin;
  bool is_secure_context = false;
  PolicyList policies = {};  // They hold unless its script brings its own.
  bool bypasses_policies = false;
  ReferrerPolicy referrer_policy = {};
  bool has_given_up_origin = false;
};

// A global on a thread of its own.
class ThreadGlobalScope : public GlobalScope {
 public:
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the same client, by its narrower type.
  WorkerClient* Client() const { return static_cast<WorkerClient*>(GlobalScope::Client()); }
  const Url& GetUrl() const override { return url_; }
  const Url& BaseUrl() const override { return url_; }
  std::optional<Url> EncodingParseUrl(DomStringView text) const override { return ParseUrl(text.ToUtf8()); }
  Origin GetOrigin() const override { return url_.Scheme() == "data" ? Origin() : inherited_.origin; }
  bool IsSecureContext() const override { return inherited_.is_secure_context; }

 protected:
  ThreadGlobalScope(WorkerClient& client, InheritedSettings inherited)
      : GlobalScope(client), inherited_(std::move(inherited)) {
    if (inherited_.bypasses_policies) client.Fetcher().Policies().Bypass();
    client.Fetcher().Policies().Replace(std::move(inherited_.policies));
    client.Fetcher().SetReferrerPolicy(inherited_.referrer_policy);
    if (inherited_.has_given_up_origin) client.Fetcher().GiveUpOrigin();
  }
  void SetUrl(Url url) { url_ = std::move(url); }

 private:
  InheritedSettings inherited_;
  Url url_;
};

// https://html.spec.whatwg.org/multipage/workers.html#the-workerglobalscope-common-interface
class WorkerGlobalScope : public ThreadGlobalScope {
 public:
  void Trace(Visitor* visitor) const override;

  // https://html.spec.whatwg.org/multipage/workers.html#run-a-worker, from where the script has arrived.
  void Run(const WorkerScript& script);
  // The first step of importScripts() for one URL.
  // https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-classic-worker-imported-script
  DomResult<dom::ClassicScript> FetchImportedScript(const Url& url);

  const std::string& Name() const { return options_.name; }
  bool IsModule() const { return options_.type == WorkerType::kModule; }
  WorkerLocation& GetLocation();
  Navigator& GetNavigator();
  void Close();

 protected:
  WorkerGlobalScope(WorkerClient& client, InheritedSettings inherited, WorkerOptions options)
      : ThreadGlobalScope(client, std::move(inherited)), options_(std::move(options)) {}

  // Messages and connections wait until then.
  virtual void DidRunScript() = 0;

 private:
  void FetchAsItself(std::optional<ReferrerPolicy> policy);
  void RunModule(const dom::ClassicScript& text);

  WorkerOptions options_;
  Member<WorkerLocation> location_;
  Member<Navigator> navigator_;
};

// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-dedicatedworkerglobalscope-interface
class DedicatedWorkerGlobalScope final : public WorkerGlobalScope {
 public:
  static DedicatedWorkerGlobalScope& Create(WorkerClient& client, InheritedSettings inherited, WorkerOptions options,
                                            PortEnd port);

  DedicatedWorkerGlobalScope(WorkerClient& client, InheritedSettings inherited, WorkerOptions options)
      : WorkerGlobalScope(client, std::move(inherited), std::move(options)) {}
  std::string_view InterfaceName() const override { return "DedicatedWorkerGlobalScope"; }
  void Trace(Visitor* visitor) const override;

  void PostMessage(ScriptRealm& realm, ScriptValue& message, std::optional<ScriptValue*> transfer) {
    port_->PostMessage(realm, message, transfer);
  }
  uint32_t RequestAnimationFrame(AnimationFrames::FrameCallback& callback);
  void CancelAnimationFrame(uint32_t handle) { animation_frames_.Cancel(handle); }

 private:
  void DidRunScript() override { port_->Start(); }

  Member<MessagePort> port_;
  AnimationFrames animation_frames_;
  bool is_frame_due_ = false;
};

// https://html.spec.whatwg.org/multipage/workers.html#shared-workers-and-the-sharedworkerglobalscope-interface
class SharedWorkerGlobalScope final : public WorkerGlobalScope {
 public:
  SharedWorkerGlobalScope(WorkerClient& client, InheritedSettings inherited, WorkerOptions options)
      : WorkerGlobalScope(client, std::move(inherited), std::move(options)) {}
  std::string_view InterfaceName() const override { return "SharedWorkerGlobalScope"; }

  // A document has asked for this worker.
  void Connect(PortEnd port);

 private:
  void DidRunScript() override;
  void FireConnectSoon(PortEnd port);

  std::vector<PortEnd> waiting_;
  bool has_run_ = false;
};

}  // namespace bulkhead::web
