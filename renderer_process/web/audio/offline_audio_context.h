#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer_process/web/audio/audio_buffer.h"
#include "renderer_process/web/audio/audio_node.h"
#include "renderer_process/web/mailbox.h"
#include "renderer_process/web/workers/worker_launcher.h"

namespace bulkhead::web {

class AudioWorkletGlobalScope;

// https://webaudio.github.io/web-audio-api/#AudioWorklet
class AudioWorklet final : public ScriptObject {
 public:
  explicit AudioWorklet(OfflineAudioContext& context);
  std::string_view InterfaceName() const override { return "AudioWorklet"; }
  void Trace(Visitor* visitor) const override;

  DomResult<Promise*> AddModule(const DomString& url, const WorkerOptions& options);

 private:
  Member<OfflineAudioContext> context_;
};

class OfflineAudioCompletionEvent final : public dom::Event {
 public:
  explicit OfflineAudioCompletionEvent(AudioBuffer& buffer) : Event("complete"_name), buffer_(&buffer) {}
  std::string_view InterfaceName() const override { return "OfflineAudioCompletionEvent"; }
  void Trace(Visitor* visitor) const override;

  AudioBuffer& RenderedBuffer() const { return *buffer_; }

 private:
  Member<AudioBuffer> buffer_;
};

// Renders its graph as fast as it can, on the thread of its worklet. That thread starts with the first module, and it
// sees the graph as it was when rendering began. https://webaudio.github.io/web-audio-api/#OfflineAudioContext
class OfflineAudioContext final : public dom::EventTarget {
 public:
  static DomResult<OfflineAudioContext*> Create(ScriptRealm& realm, const AudioFormat& format);

  OfflineAudioContext(ScriptRealm& realm, const AudioFormat& format) : realm_(&realm), format_(format) {}
  std::string_view InterfaceName() const override { return "OfflineAudioContext"; }
  void Trace(Visitor* visitor) const override;

  AudioNode& Destination() const { return *nodes_.front(); }
  float SampleRate() const { return format_.sample_rate; }
  uint32_t Length() const { return format_.length; }
  double CurrentTime() const;
  std::string_view State() const { return state_; }
  // Absent unless the context is secure.
  std::optional<AudioWorklet*> Worklet();
  DomResult<Promise*> StartRendering();

  // For its nodes and its worklet.
  std::vector<Member<AudioNode>>& Nodes() { return nodes_; }
  std::vector<AudioConnection>& Connections() { return connections_; }
  const std::vector<AudioParamDescriptor>* ParametersOf(const std::string& processor) const;
  DomResult<Promise*> AddModule(const DomString& url, loader::CredentialsMode credentials);
  void PostToWorklet(std::move_only_function<void(AudioWorkletGlobalScope&)> task);

  // What the worklet's thread reports.
  void DidRegisterProcessor(const std::string& name, const std::vector<AudioParamDescriptor>& parameters) {
    processors_[name] = parameters;
  }
  void DidAddModule(uint64_t request, bool loaded, std::optional<Message> error);
  void DidFailToProcess(size_t node);
  void DidRender(std::vector<std::string> channels);

 private:
  DomResult<void> StartThread();
  void ChangeState(std::string_view state);

  Member<ScriptRealm> realm_;
  AudioFormat format_;
  std::string_view state_ = "suspended";
  Member<AudioWorklet> worklet_;
  std::vector<Member<AudioNode>> nodes_;
  std::vector<AudioConnection> connections_;
  std::map<std::string, std::vector<AudioParamDescriptor>> processors_;
  std::map<uint64_t, Member<Promise>> module_requests_;
  uint64_t last_request_ = 0;
  Member<Promise> rendering_;
  std::unique_ptr<WorkerThread> thread_;
  Mailbox<OfflineAudioContext> mailbox_;
};

}  // namespace bulkhead::web
