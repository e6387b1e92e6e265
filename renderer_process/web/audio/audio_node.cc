#include "renderer_process/web/audio/audio_node.h"

#include <algorithm>
#include <cmath>

#include "renderer_process/web/audio/audio_worklet_global_scope.h"
#include "renderer_process/web/audio/offline_audio_context.h"

namespace bulkhead::web {
namespace {

constexpr uint32_t kMaxInputsOrOutputs = 1024;

DomResult<void> ValidateShape(const AudioNodeShape& shape) {
  if (shape.inputs + shape.outputs == 0 || std::max(shape.inputs, shape.outputs) > kMaxInputsOrOutputs) {
    return Fail(DomError::kNotSupported, "A node needs an input or an output, and has at most 1024 of each.");
  }
  if (!shape.output_channels) return {};
  if (std::ranges::any_of(*shape.output_channels,
                          [](uint32_t count) { return count == 0 || count > kMaxAudioChannels; })) {
    return Fail(DomError::kNotSupported, "An output must have from 1 to 32 channels.");
  }
  if (shape.output_channels->size() != shape.outputs)
    return Fail(DomError::kIndexSize, "outputChannelCount needs one number for each output.");
  return {};
}

}  // namespace

DomResult<void> AudioParam::SetValue(float value) {
  if (!std::isfinite(value)) return Fail(DomError::kTypeError, "The value is not finite.");
  timeline_.initial_value = value;
  return {};
}

DomResult<AudioParam*> AudioParam::AddEvent(const ParamTimeline::Event& event) {
  if (!std::isfinite(event.value) || !std::isfinite(event.time))
    return Fail(DomError::kTypeError, "A number is not finite.");
  if (event.time < 0) return Fail(DomError::kRangeError, "The time is negative.");
  if (event.curve == ParamTimeline::Curve::kExponential && event.value == 0) {
    return Fail(DomError::kRangeError, "An exponential ramp cannot reach 0.");
  }
  timeline_.events.insert(std::ranges::upper_bound(timeline_.events, event.time, {}, &ParamTimeline::Event::time),
                          event);
  return this;
}

AudioParam& AudioParam::CancelScheduledValues(double time) {
  std::erase_if(timeline_.events, [time](const ParamTimeline::Event& event) { return event.time >= time; });
  return *this;
}

void AudioParamMap::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  TraceAll(visitor, parameters_);
}

std::optional<AudioParam*> AudioParamMap::Get(const std::string& name) const {
  for (AudioParam* parameter : parameters_) {
    if (parameter->Timeline().descriptor.name == name) return parameter;
  }
  return std::nullopt;
}

std::vector<std::pair<std::string, AudioParam*>> AudioParamMap::Entries() const {
  std::vector<std::pair<std::string, AudioParam*>> entries;
  entries.reserve(parameters_.size());
  for (AudioParam* parameter : parameters_) entries.emplace_back(parameter->Timeline().descriptor.name, parameter);
  return entries;
}

AudioNode::AudioNode(OfflineAudioContext& context, size_t index, AudioNodeShape shape, uint32_t channel_count)
    : context_(&context), index_(index), shape_(std::move(shape)), channel_count_(channel_count) {}

void AudioNode::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(context_);
}

DomResult<AudioNode*> AudioNode::Connect(AudioNode& destination, std::optional<uint32_t> output,
                                         std::optional<uint32_t> input) {
  if (destination.context_ != context_)
    return Fail(DomError::kInvalidAccess, "The nodes belong to different contexts.");
  const AudioConnection connection = {index_, output.value_or(0), destination.index_, input.value_or(0)};
  if (connection.output >= shape_.outputs || connection.input >= destination.shape_.inputs) {
    return Fail(DomError::kIndexSize, "There is no such output or input.");
  }
  if (!std::ranges::contains(context_->Connections(), connection)) context_->Connections().push_back(connection);
  return &destination;
}

DomResult<void> AudioNode::Disconnect(std::optional<std::variant<AudioNode*, uint32_t>> which) {
  AudioNode* const* destination = which ? std::get_if<AudioNode*>(&*which) : nullptr;
  const uint32_t* output = which ? std::get_if<uint32_t>(&*which) : nullptr;
  if (output && *output >= shape_.outputs) return Fail(DomError::kIndexSize, "There is no such output.");
  const size_t count = std::erase_if(context_->Connections(), [&](const AudioConnection& connection) {
    return connection.from == index_ && (!output || connection.output == *output) &&
           (!destination || ((*destination)->context_ == context_ && connection.to == (*destination)->index_));
  });
  if (destination && count == 0) return Fail(DomError::kInvalidAccess, "The nodes are not connected.");
  return {};
}

// https://webaudio.github.io/web-audio-api/#AudioWorkletNode-constructors
DomResult<AudioWorkletNode*> AudioWorkletNode::Create(ScriptRealm& realm, OfflineAudioContext& context,
                                                      const std::string& name, const AudioWorkletNodeOptions& options) {
  const std::vector<AudioParamDescriptor>* descriptors = context.ParametersOf(name);
  if (!descriptors)
    return Fail(DomError::kInvalidState, "No processor is registered as '" + name + "'. Wait for addModule() first.");
  if (const DomResult<void> valid = ValidateShape(options.shape); !valid) return std::unexpected(valid.error());
  std::optional<Message> processor_options;
  if (options.processor_options) {
    SerializedValue* serialized = realm.Serialize(*options.processor_options, nullptr);
    if (!serialized) return nullptr;
    processor_options = serialized->Pack();
  }

  const size_t index = context.Nodes().size();
  auto* node = Make<AudioWorkletNode>(context, index, options.shape, 2);
  context.Nodes().emplace_back(node);
  node->parameters_ = Make<AudioParamMap>();
  for (const AudioParamDescriptor& descriptor : *descriptors) {
    const auto given = options.shape.parameter_data.find(descriptor.name);
    const float value =
        given == options.shape.parameter_data.end() ? descriptor.default_value : static_cast<float>(given->second);
    auto* parameter = Make<AudioParam>(ParamTimeline{descriptor, value});
    node->parameters_->All().emplace_back(parameter);
  }
  auto [ours, theirs] = PortEnd::CreatePair();
  node->port_ = Make<MessagePort>(realm.Global(), std::move(ours));
  context.PostToWorklet([index, name, shape = options.shape, processor_options = std::move(processor_options),
                         port = std::move(theirs)](AudioWorkletGlobalScope& worklet) mutable {
    worklet.CreateProcessor(index, name, shape, std::move(processor_options), std::move(port));
  });
  return node;
}

void AudioWorkletNode::Trace(Visitor* visitor) const {
  AudioNode::Trace(visitor);
  visitor->Trace(port_);
  visitor->Trace(parameters_);
}

AudioGraph::Node AudioWorkletNode::Describe() const {
  AudioGraph::Node node = AudioNode::Describe();
  for (const AudioParam* parameter : parameters_->All()) node.parameters.push_back(parameter->Timeline());
  return node;
}

}  // namespace bulkhead::web
