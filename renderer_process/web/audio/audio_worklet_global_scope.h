#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "renderer_process/web/audio/audio_graph.h"
#include "renderer_process/web/mailbox.h"
#include "renderer_process/web/workers/worker_global_scope.h"

namespace bulkhead::web {

class OfflineAudioContext;

// The base of a script's processor. https://webaudio.github.io/web-audio-api/#AudioWorkletProcessor
class AudioWorkletProcessor final : public ScriptObject {
 public:
  static DomResult<AudioWorkletProcessor*> Create(ScriptRealm& realm);

  explicit AudioWorkletProcessor(MessagePort& port) : port_(&port) {}
  std::string_view InterfaceName() const override { return "AudioWorkletProcessor"; }
  void Trace(Visitor* visitor) const override;

  MessagePort& Port() const { return *port_; }

 private:
  Member<MessagePort> port_;
};

// One call of process(). The outputs come silent, and in the shape that they must keep.
struct ProcessCall {
  std::vector<AudioBus> inputs;
  std::vector<AudioBus> outputs;
  std::vector<std::pair<std::string, std::vector<float>>> parameters;
};

// A class that script has registered. The bindings implement it. Both calls report an exception, and then give nothing.
class ProcessorClass : public GcObject {
 public:
  virtual ScriptValue* Construct(const AudioNodeShape& shape, ScriptValue* processor_options) = 0;
  // Gives whether the processor wants to go on, even with no input.
  virtual std::optional<bool> Process(ScriptValue& processor, ProcessCall& call) = 0;
};

// The global of a context's rendering thread. It has microtasks and ports, but no timers and no network.
// https://webaudio.github.io/web-audio-api/#AudioWorkletGlobalScope
class AudioWorkletGlobalScope final : public ThreadGlobalScope {
 public:
  using ContextAddress = Mailbox<OfflineAudioContext>::Address;

  AudioWorkletGlobalScope(WorkerClient& client, InheritedSettings inherited, Url base_url, float sample_rate,
                          ContextAddress context);
  std::string_view InterfaceName() const override { return "AudioWorkletGlobalScope"; }
  void Trace(Visitor* visitor) const override;

  float SampleRate() const { return sample_rate_; }
  double CurrentFrame() const { return static_cast<double>(current_frame_); }
  double CurrentTime() const { return CurrentFrame() / sample_rate_; }
  DomResult<void> RegisterProcessor(const std::string& name, ProcessorClass& type,
                                    std::vector<AudioParamDescriptor> parameters);

  // The context's orders. It hears of the end of the first and the last.
  void AddModule(const Url& url, loader::CredentialsMode credentials, uint64_t request);
  void CreateProcessor(size_t node, const std::string& name, const AudioNodeShape& shape,
                       std::optional<Message> options, PortEnd port);
  void StartRendering(AudioGraph graph);

 private:
  friend class AudioWorkletProcessor;

  struct Processor {
    Member<ProcessorClass> type;
    Member<ScriptValue> instance;  // Null once it has thrown.
    bool is_active = true;
    std::vector<AudioBus> outputs = {};
  };

  void RenderSoon();
  void RenderQuantum();
  void RenderNode(size_t node, Processor& processor);
  // With no number of channels, it has as many as its widest source.
  AudioBus MixInput(size_t node, uint32_t input, size_t channels) const;
  void ReportProcessorError(size_t node);

  float sample_rate_;
  ContextAddress context_;
  std::map<std::string, Member<ProcessorClass>> classes_;
  std::map<size_t, Processor> processors_;
  PortEnd port_for_constructor_;
  AudioGraph graph_;
  std::vector<size_t> order_;
  std::vector<std::string> result_;
  uint64_t current_frame_ = 0;
};

}  // namespace bulkhead::web
