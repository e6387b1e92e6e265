#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "renderer_process/web/audio/audio_graph.h"
#include "renderer_process/web/messaging/message_port.h"

namespace bulkhead::web {

class OfflineAudioContext;

// https://webaudio.github.io/web-audio-api/#AudioParam
class AudioParam final : public ScriptObject {
 public:
  explicit AudioParam(ParamTimeline timeline) : timeline_(std::move(timeline)) {}
  std::string_view InterfaceName() const override { return "AudioParam"; }

  const ParamTimeline& Timeline() const { return timeline_; }
  float Value() const { return timeline_.ValueAt(0); }
  DomResult<void> SetValue(float value);
  float DefaultValue() const { return timeline_.descriptor.default_value; }
  float MinValue() const { return timeline_.descriptor.min_value; }
  float MaxValue() const { return timeline_.descriptor.max_value; }
  std::string_view AutomationRate() const { return timeline_.descriptor.is_per_sample ? "a-rate" : "k-rate"; }

  template <ParamTimeline::Curve kCurve>
  DomResult<AudioParam*> Automate(float value, double time) {
    return AddEvent({kCurve, value, time});
  }
  AudioParam& CancelScheduledValues(double time);

 private:
  DomResult<AudioParam*> AddEvent(const ParamTimeline::Event& event);

  ParamTimeline timeline_;
};

// https://webaudio.github.io/web-audio-api/#AudioParamMap
class AudioParamMap final : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "AudioParamMap"; }
  void Trace(Visitor* visitor) const override;

  std::vector<Member<AudioParam>>& All() { return parameters_; }
  uint32_t Size() const { return parameters_.size(); }
  std::optional<AudioParam*> Get(const std::string& name) const;
  bool Has(const std::string& name) const { return Get(name).has_value(); }
  std::vector<std::pair<std::string, AudioParam*>> Entries() const;

 private:
  std::vector<Member<AudioParam>> parameters_;
};

// On its own, a context's destination. https://webaudio.github.io/web-audio-api/#AudioNode
class AudioNode : public dom::EventTarget {
 public:
  AudioNode(OfflineAudioContext& context, size_t index, AudioNodeShape shape, uint32_t channel_count);
  std::string_view InterfaceName() const override { return "AudioDestinationNode"; }
  void Trace(Visitor* visitor) const override;

  OfflineAudioContext& Context() const { return *context_; }
  uint32_t NumberOfInputs() const { return shape_.inputs; }
  uint32_t NumberOfOutputs() const { return shape_.outputs; }
  uint32_t ChannelCount() const { return channel_count_; }
  virtual AudioGraph::Node Describe() const { return {shape_, {}}; }

  DomResult<AudioNode*> Connect(AudioNode& destination, std::optional<uint32_t> output, std::optional<uint32_t> input);
  // From everything, from one node, or at one output.
  DomResult<void> Disconnect(std::optional<std::variant<AudioNode*, uint32_t>> which);

 private:
  Member<OfflineAudioContext> context_;
  size_t index_;
  AudioNodeShape shape_;
  uint32_t channel_count_;
};

struct AudioWorkletNodeOptions {
  AudioNodeShape shape = {};
  ScriptValue* processor_options = nullptr;
};

// https://webaudio.github.io/web-audio-api/#AudioWorkletNode
class AudioWorkletNode final : public AudioNode {
 public:
  static DomResult<AudioWorkletNode*> Create(ScriptRealm& realm, OfflineAudioContext& context, const std::string& name,
                                             const AudioWorkletNodeOptions& options);

  using AudioNode::AudioNode;
  std::string_view InterfaceName() const override { return "AudioWorkletNode"; }
  void Trace(Visitor* visitor) const override;

  MessagePort& Port() const { return *port_; }
  AudioParamMap& Parameters() const { return *parameters_; }
  AudioGraph::Node Describe() const override;

 private:
  Member<MessagePort> port_;
  Member<AudioParamMap> parameters_;
};

}  // namespace bulkhead::web
