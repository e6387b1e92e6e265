#include "renderer_process/web/audio/offline_audio_context.h"

#include <cmath>

#include "renderer_process/web/audio/audio_worklet_global_scope.h"
#include "renderer_process/web/events/error_event.h"
#include "renderer_process/web/workers/worker.h"

namespace bulkhead::web {

AudioWorklet::AudioWorklet(OfflineAudioContext& context) : context_(&context) {}

void AudioWorklet::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(context_);
}

DomResult<Promise*> AudioWorklet::AddModule(const DomString& url, const WorkerOptions& options) {
  return context_->AddModule(url, options.credentials);
}

void OfflineAudioCompletionEvent::Trace(Visitor* visitor) const {
  Event::Trace(visitor);
  visitor->Trace(buffer_);
}

DomResult<OfflineAudioContext*> OfflineAudioContext::Create(ScriptRealm& realm, const AudioFormat& format) {
  return format.Validate().transform([&] {
    auto* context = Make<OfflineAudioContext>(realm, format);
    auto* destination = Make<AudioNode>(*context, 0, AudioNodeShape{.outputs = 0}, format.channels);
    context->nodes_.emplace_back(destination);
    return context;
  });
}

void OfflineAudioContext::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(worklet_);
  TraceAll(visitor, nodes_);
  for (const auto& [request, promise] : module_requests_) visitor->Trace(promise);
  visitor->Trace(rendering_);
}

double OfflineAudioContext::CurrentTime() const {
  return state_ == "closed" ? std::ceil(format_.length / double{kRenderQuantum}) * kRenderQuantum / format_.sample_rate
                            : 0;
}

std::optional<AudioWorklet*> OfflineAudioContext::Worklet() {
  if (!realm_->Global().IsSecureContext()) return std::nullopt;
  if (!worklet_) worklet_ = Make<AudioWorklet>(*this);
  return worklet_.Get();
}

const std::vector<AudioParamDescriptor>* OfflineAudioContext::ParametersOf(const std::string& processor) const {
  const auto found = processors_.find(processor);
  return found == processors_.end() ? nullptr : &found->second;
}

DomResult<void> OfflineAudioContext::StartThread() {
  if (thread_) return {};
  GlobalScope& owner = realm_->Global();
  WorkerSetup setup;
  setup.create_global = [inherited = InheritedSettings::From(owner), base_url = owner.BaseUrl(),
                         rate = format_.sample_rate,
                         address = mailbox_.Open(*this)](WorkerClient& client) -> GlobalScope& {
    return *Make<AudioWorkletGlobalScope>(client, inherited, base_url, rate, address);
  };
  // The page's script never hears of a worklet's errors.
  setup.on_error = [&owner](UncaughtError error) { owner.Client()->ReportUncaughtError(std::move(error)); };
  return StartWorkerThread(owner, std::move(setup)).transform([&](std::unique_ptr<WorkerThread> thread) {
    thread_ = std::move(thread);
    owner.KeepAlive(*this, [this] {
      mailbox_.Close();
      thread_.reset();
    });
  });
}

void OfflineAudioContext::PostToWorklet(std::move_only_function<void(AudioWorkletGlobalScope&)> task) {
  if (!thread_) return;
  thread_->Post([task = std::move(task)](ScriptRealm& realm) mutable {
    task(static_cast<AudioWorkletGlobalScope&>(realm.Global()));
  });
}

DomResult<Promise*> OfflineAudioContext::AddModule(const DomString& text, loader::CredentialsMode credentials) {
  const std::optional<Url> url = realm_->Global().EncodingParseUrl(text);
  if (!url) return Fail(DomError::kSyntax, "'" + text.ToUtf8() + "' is not a valid URL.");
  return StartThread().transform([&] {
    Promise& promise = realm_->NewPromise();
    module_requests_[++last_request_] = &promise;
    PostToWorklet([url = *url, credentials, request = last_request_](AudioWorkletGlobalScope& worklet) {
      worklet.AddModule(url, credentials, request);
    });
    return &promise;
  });
}

void OfflineAudioContext::DidAddModule(uint64_t request, bool loaded, std::optional<Message> error) {
  Promise& promise = *module_requests_.extract(request).mapped();
  if (!loaded) return promise.Reject(realm_->NewError({DomError::kAbort, "Unable to load a worklet's module."}));
  ScriptValue* reason =
      error ? realm_->Deserialize(SerializedValue::Unpack(*std::move(error), realm_->Global())) : nullptr;
  reason ? promise.Reject(*reason) : promise.Resolve(realm_->Undefined());
}

void OfflineAudioContext::DidFailToProcess(size_t node) {
  ErrorEventInit init;
  init.message = "The processor has thrown an exception, and is silent from now on.";
  nodes_[node]->FireEvent(*Make<ErrorEvent>("processorerror"_name, init));
}

// https://webaudio.github.io/web-audio-api/#dom-offlineaudiocontext-startrendering
DomResult<Promise*> OfflineAudioContext::StartRendering() {
  if (rendering_) return Fail(DomError::kInvalidState, "A context can be rendered only once.");
  rendering_ = &realm_->NewPromise();
  ChangeState("running");
  // With no worklet there is nothing that could make a sound.
  if (!thread_) {
    realm_->Global().Tasks().Post(scheduler::TaskSource::kPostedMessage,
                                  [self = Persistent(this)] { self->DidRender({}); });
    return rendering_.Get();
  }
  AudioGraph graph = {{}, connections_, format_.channels, format_.length};
  for (const AudioNode* node : nodes_) graph.nodes.push_back(node->Describe());
  PostToWorklet([graph = std::move(graph)](AudioWorkletGlobalScope& worklet) mutable {
    worklet.StartRendering(std::move(graph));
  });
  return rendering_.Get();
}

void OfflineAudioContext::DidRender(std::vector<std::string> channels) {
  AudioBuffer& buffer = AudioBuffer::Adopt(*realm_, format_, std::move(channels));
  ChangeState("closed");
  FireEvent(*Make<OfflineAudioCompletionEvent>(buffer));
  rendering_->Resolve(realm_->NewValue(buffer));
}

void OfflineAudioContext::ChangeState(std::string_view state) {
  state_ = state;
  realm_->Global().Tasks().Post(scheduler::TaskSource::kPostedMessage,
                                [self = Persistent(this)] { self->FireEvent("statechange"_name); });
}

}  // namespace bulkhead::web
