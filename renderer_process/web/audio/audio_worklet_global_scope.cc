#include "renderer_process/web/audio/audio_worklet_global_scope.h"

#include <algorithm>
#include <set>

#include "renderer_process/dom/module_host.h"
#include "renderer_process/web/audio/offline_audio_context.h"

namespace bulkhead::web {
namespace {

// The source of the processors' messages, so that the context hears of everything in order.
constexpr scheduler::TaskSource kToContext = scheduler::TaskSource::kPostedMessage;

// Between two tasks of so many quanta, the worklet gets its messages.
constexpr int kQuantaPerTask = 64;

}  // namespace

// https://webaudio.github.io/web-audio-api/#AudioWorketProcessor-constructors
DomResult<AudioWorkletProcessor*> AudioWorkletProcessor::Create(ScriptRealm& realm) {
  auto& global = static_cast<AudioWorkletGlobalScope&>(realm.Global());
  if (!global.port_for_constructor_)
    return Fail(DomError::kTypeError, "Only an AudioWorkletNode can have a processor made.");
  return Make<AudioWorkletProcessor>(*Make<MessagePort>(global, std::move(global.port_for_constructor_)));
}

void AudioWorkletProcessor::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(port_);
}

AudioWorkletGlobalScope::AudioWorkletGlobalScope(WorkerClient& client, InheritedSettings inherited, Url base_url,
                                                 float sample_rate, ContextAddress context)
    : ThreadGlobalScope(client, std::move(inherited)), sample_rate_(sample_rate), context_(std::move(context)) {
  SetUrl(std::move(base_url));
}

void AudioWorkletGlobalScope::Trace(Visitor* visitor) const {
  GlobalScope::Trace(visitor);
  for (const auto& [name, type] : classes_) visitor->Trace(type);
  for (const auto& [node, processor] : processors_) {
    visitor->Trace(processor.type);
    visitor->Trace(processor.instance);
  }
}

// https://webaudio.github.io/web-audio-api/#dom-audioworkletglobalscope-registerprocessor
DomResult<void> AudioWorkletGlobalScope::RegisterProcessor(const std::string& name, ProcessorClass& type,
                                                           std::vector<AudioParamDescriptor> parameters) {
  if (name.empty() || classes_.contains(name))
    return Fail(DomError::kNotSupported, "The name '" + name + "' is empty or taken.");
  std::set<std::string_view> names;
  for (const AudioParamDescriptor& parameter : parameters) {
    if (!names.insert(parameter.name).second)
      return Fail(DomError::kNotSupported, "Two parameters are named '" + parameter.name + "'.");
    if (!(parameter.min_value <= parameter.default_value && parameter.default_value <= parameter.max_value)) {
      return Fail(DomError::kInvalidState, "The default of '" + parameter.name + "' is outside its range.");
    }
  }
  classes_[name] = &type;
  context_.Post(kToContext, [name, parameters = std::move(parameters)](OfflineAudioContext& context) {
    context.DidRegisterProcessor(name, parameters);
  });
  return {};
}

// https://html.spec.whatwg.org/multipage/worklets.html#dom-worklet-addmodule
void AudioWorkletGlobalScope::AddModule(const Url& url, loader::CredentialsMode credentials, uint64_t request) {
  Client()->Modules().FetchGraph({.url = url, .credentials = credentials}, [this, request](dom::ModuleScript* module) {
    std::optional<Message> error;
    if (ScriptValue* thrown = module ? module->ErrorToRethrow() : nullptr) {
      if (SerializedValue* copy = Realms().front()->Serialize(*thrown, nullptr)) error = copy->Pack();
    }
    if (module) module->Run();
    context_.Post(kToContext, [request, loaded = module != nullptr,
                               error = std::move(error)](OfflineAudioContext& context) mutable {
      context.DidAddModule(request, loaded, std::move(error));
    });
  });
}

void AudioWorkletGlobalScope::CreateProcessor(size_t node, const std::string& name, const AudioNodeShape& shape,
                                              std::optional<Message> options, PortEnd port) {
  ProcessorClass& type = *classes_.at(name);
  port_for_constructor_ = std::move(port);
  ScriptValue* instance = type.Construct(
      shape, options ? Realms().front()->Deserialize(SerializedValue::Unpack(*std::move(options), *this)) : nullptr);
  port_for_constructor_ = {};
  processors_[node] = {&type, instance};
  if (!instance) ReportProcessorError(node);
}

void AudioWorkletGlobalScope::StartRendering(AudioGraph graph) {
  graph_ = std::move(graph);
  order_ = graph_.RenderOrder();
  result_.resize(graph_.channels);
  for (std::string& channel : result_) channel.reserve(graph_.length * sizeof(float));
  RenderSoon();
}

void AudioWorkletGlobalScope::RenderSoon() {
  Tasks().Post(scheduler::TaskSource::kPostedMessage, [this] {
    for (int count = 0; count < kQuantaPerTask && current_frame_ < graph_.length; ++count) RenderQuantum();
    if (current_frame_ < graph_.length) return RenderSoon();
    context_.Post(kToContext, [result = std::move(result_)](OfflineAudioContext& context) mutable {
      context.DidRender(std::move(result));
    });
  });
}

// https://webaudio.github.io/web-audio-api/#rendering-loop
void AudioWorkletGlobalScope::RenderQuantum() {
  for (const size_t node : order_) RenderNode(node, processors_.at(node));
  const AudioBus output = MixInput(0, 0, graph_.channels);
  const size_t frames = std::min<uint64_t>(kRenderQuantum, graph_.length - current_frame_);
  for (size_t channel = 0; channel < output.size(); ++channel) {
    result_[channel].append(reinterpret_cast<const char*>(output[channel].data()), frames * sizeof(float));
  }
  current_frame_ += kRenderQuantum;
}

void AudioWorkletGlobalScope::RenderNode(size_t node, Processor& processor) {
  const auto& [shape, parameters] = graph_.nodes[node];
  ProcessCall call;
  for (uint32_t input = 0; input < shape.inputs; ++input) call.inputs.push_back(MixInput(node, input, 0));
  processor.outputs.clear();
  const bool has_input = !std::ranges::all_of(call.inputs, &AudioBus::empty);
  if (!processor.instance || !(processor.is_active || has_input)) return;

  // https://webaudio.github.io/web-audio-api/#configuring-channels-with-audioworkletnodeoptions
  const size_t usual_channels =
      shape.inputs == 1 && shape.outputs == 1 ? std::max<size_t>(call.inputs[0].size(), 1) : 1;
  for (uint32_t output = 0; output < shape.outputs; ++output) {
    call.outputs.emplace_back(shape.output_channels ? (*shape.output_channels)[output] : usual_channels);
  }
  for (const ParamTimeline& parameter : parameters) {
    call.parameters.emplace_back(parameter.descriptor.name, parameter.ValuesForQuantum(current_frame_, sample_rate_));
  }
  const std::optional<bool> keeps_going = processor.type->Process(*processor.instance, call);
  if (!keeps_going) {
    processor.instance = nullptr;
    return ReportProcessorError(node);
  }
  processor.is_active = *keeps_going;
  processor.outputs = std::move(call.outputs);
}

AudioBus AudioWorkletGlobalScope::MixInput(size_t node, uint32_t input, size_t channels) const {
  std::vector<const AudioBus*> sources;
  size_t widest = 0;
  for (const AudioConnection& connection : graph_.connections) {
    if (connection.to != node || connection.input != input) continue;
    const std::vector<AudioBus>& outputs = processors_.at(connection.from).outputs;
    if (!outputs.empty()) widest = std::max(widest, sources.emplace_back(&outputs[connection.output])->size());
  }
  AudioBus mix(channels > 0 ? channels : widest);
  for (const AudioBus* source : sources) MixInto(mix, *source);
  return mix;
}

void AudioWorkletGlobalScope::ReportProcessorError(size_t node) {
  context_.Post(kToContext, [node](OfflineAudioContext& context) { context.DidFailToProcess(node); });
}

}  // namespace bulkhead::web
