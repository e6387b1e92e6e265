// The part of Web Audio that a worklet needs. https://webaudio.github.io/web-audio-api/

#include "renderer_process/bindings/audio_processor_class.h"
#include "renderer_process/bindings/buffers.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/pair_iterator.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/web/audio/offline_audio_context.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::WorkerOptions& out);

bool FromV8(CallSite& site, Value value, web::AudioFormat& out) {
  return Dictionary(site, value)
      .Require("length", out.length)
      .Read("numberOfChannels", out.channels)
      .Require("sampleRate", out.sample_rate)
      .Ok();
}

bool FromV8(CallSite& site, Value value, web::AudioParamDescriptor& out) {
  Value rate;
  return Dictionary(site, value)
             .Read("automationRate", rate)
             .Read("defaultValue", out.default_value)
             .Read("maxValue", out.max_value)
             .Read("minValue", out.min_value)
             .Require("name", out.name)
             .Ok() &&
         (rate.IsEmpty() || EnumFromV8(site, rate, {"k-rate", "a-rate"}, out.is_per_sample));
}

bool FromV8(CallSite& site, Value value, std::map<std::string, double>& out) {
  if (!value->IsObject()) return site.ThrowNotOfType("record");
  v8::Local<v8::Array> keys;
  std::vector<std::string> names;
  if (!value.As<v8::Object>()->GetOwnPropertyNames(site.Context()).ToLocal(&keys) || !FromV8(site, keys, names))
    return false;
  return std::ranges::all_of(names, [&](const std::string& name) {
    Value item;
    return value.As<v8::Object>()->Get(site.Context(), ToV8(site, name)).ToLocal(&item) &&
           FromV8(site, item, out[name]);
  });
}

bool FromV8(CallSite& site, Value value, web::AudioWorkletNodeOptions& out) {
  return Dictionary(site, value)
      .Read("numberOfInputs", out.shape.inputs)
      .Read("numberOfOutputs", out.shape.outputs)
      .Read("outputChannelCount", out.shape.output_channels)
      .Read("parameterData", out.shape.parameter_data)
      .Read("processorOptions", out.processor_options)
      .Ok();
}

namespace {

using web::AudioBuffer;
using web::AudioNode;
using web::AudioParam;
using web::AudioWorkletGlobalScope;
using web::OfflineAudioContext;
using Curve = web::ParamTimeline::Curve;

DomResult<OfflineAudioContext*> NewOfflineContext(web::ScriptRealm& realm,
                                                  std::variant<web::AudioFormat, uint32_t> first,
                                                  std::optional<uint32_t> length, std::optional<float> sample_rate) {
  if (const auto* format = std::get_if<web::AudioFormat>(&first)) return OfflineAudioContext::Create(realm, *format);
  if (!length || !sample_rate) return Fail(DomError::kTypeError, "It takes one dictionary, or three numbers.");
  return OfflineAudioContext::Create(realm, {*length, std::get<uint32_t>(first), *sample_rate});
}

DomResult<AudioBuffer*> CreateBuffer(OfflineAudioContext&, web::ScriptRealm& realm, uint32_t channels, uint32_t length,
                                     float sample_rate) {
  return AudioBuffer::Create(realm, {length, channels, sample_rate});
}

// The same array at each call, which the bytes' own array remembers.
DomResult<Value> GetChannelData(AudioBuffer& buffer, uint32_t channel) {
  return buffer.ChannelBytes(channel).transform([](const ScriptValue* held) -> Value {
    const CallSite site(v8::Isolate::GetCurrent());
    const auto bytes = Open(site.Isolate(), *held).As<v8::Uint8Array>();
    const v8::Local<v8::Private> key = v8::Private::ForApi(site.Isolate(), IsolateData::Current().Name("channel data"));
    Value floats = bytes->GetPrivate(site.Context(), key).FromMaybe(Value());
    if (floats.IsEmpty() || floats->IsFloat32Array()) return floats;
    floats = v8::Float32Array::New(bytes->Buffer(), 0, bytes->ByteLength() / sizeof(float));
    bytes->SetPrivate(site.Context(), key, floats);
    return floats;
  });
}

template <bool kToChannel>
DomResult<void> CopySamples(AudioBuffer& buffer, Value array, uint32_t channel, std::optional<uint32_t> offset) {
  if (!array->IsFloat32Array()) return Fail(DomError::kTypeError, "parameter 1 is not of type 'Float32Array'.");
  return buffer.ChannelBytes(channel).transform([&](const ScriptValue* held) {
    std::span<uint8_t> ours = BytesOf(Open(v8::Isolate::GetCurrent(), *held));
    ours = ours.subspan(std::min(ours.size(), offset.value_or(0) * sizeof(float)));
    const std::span<uint8_t> theirs = BytesOf(array);
    if (const size_t size = std::min(ours.size(), theirs.size())) {
      std::memmove((kToChannel ? ours : theirs).data(), (kToChannel ? theirs : ours).data(), size);
    }
  });
}

DomResult<void> RegisterProcessor(AudioWorkletGlobalScope& global, const std::string& name, Value constructor) {
  if (!constructor->IsFunction() || !constructor.As<v8::Object>()->IsConstructor()) {
    return Fail(DomError::kTypeError, "parameter 2 is not a constructor.");
  }
  CallSite site(v8::Isolate::GetCurrent());
  std::vector<web::AudioParamDescriptor> parameters;
  if (!Dictionary(site, constructor).Read("parameterDescriptors", parameters).Ok()) return {};
  return global.RegisterProcessor(name, NewProcessorClass(site.GetRealm(), constructor.As<v8::Function>()),
                                  std::move(parameters));
}

// clang-format off
constexpr Interface kAudioInterfaces[] = {
    {"BaseAudioContext", "EventTarget", kClass<OfflineAudioContext>, {
        Readonly<&OfflineAudioContext::Destination>("destination"),
        Readonly<&OfflineAudioContext::SampleRate>("sampleRate"),
        Readonly<&OfflineAudioContext::CurrentTime>("currentTime"),
        Readonly<&OfflineAudioContext::State>("state"),
        Readonly<&OfflineAudioContext::Worklet>("audioWorklet"),
        Method<CreateBuffer>("createBuffer"),
        EventHandler("onstatechange"),
    }},
    {"OfflineAudioContext", "BaseAudioContext", kParentClass, {
        Constructor<NewOfflineContext>(),
        Readonly<&OfflineAudioContext::Length>("length"),
        Method<&OfflineAudioContext::StartRendering>("startRendering"),
        EventHandler("oncomplete"),
    }},
    {"OfflineAudioCompletionEvent", "Event", kClass<web::OfflineAudioCompletionEvent>, {
        Readonly<&web::OfflineAudioCompletionEvent::RenderedBuffer>("renderedBuffer"),
    }},
    {"AudioBuffer", kNoParent, kClass<AudioBuffer>, {
        Constructor<&AudioBuffer::Create>(),
        Readonly<&AudioBuffer::SampleRate>("sampleRate"),
        Readonly<&AudioBuffer::Length>("length"),
        Readonly<&AudioBuffer::Duration>("duration"),
        Readonly<&AudioBuffer::NumberOfChannels>("numberOfChannels"),
        Method<GetChannelData>("getChannelData"),
        Method<CopySamples<false>>("copyFromChannel"),
        Method<CopySamples<true>>("copyToChannel"),
    }},
    {"AudioNode", "EventTarget", kClass<AudioNode>, {
        Readonly<&AudioNode::Context>("context"),
        Readonly<&AudioNode::NumberOfInputs>("numberOfInputs"),
        Readonly<&AudioNode::NumberOfOutputs>("numberOfOutputs"),
        Readonly<&AudioNode::ChannelCount>("channelCount"),
        Method<&AudioNode::Connect>("connect"),
        Method<&AudioNode::Disconnect>("disconnect"),
    }},
    {"AudioDestinationNode", "AudioNode", kParentClass, {Readonly<&AudioNode::ChannelCount>("maxChannelCount")}},
    {"AudioWorkletNode", "AudioNode", kClass<web::AudioWorkletNode>, {
        Constructor<&web::AudioWorkletNode::Create>(),
        Readonly<&web::AudioWorkletNode::Parameters>("parameters"),
        Readonly<&web::AudioWorkletNode::Port>("port"),
        EventHandler("onprocessorerror"),
    }},
    {"AudioParam", kNoParent, kClass<AudioParam>, {
        Attribute<&AudioParam::Value, &AudioParam::SetValue>("value"),
        Readonly<&AudioParam::AutomationRate>("automationRate"),
        Readonly<&AudioParam::DefaultValue>("defaultValue"),
        Readonly<&AudioParam::MinValue>("minValue"),
        Readonly<&AudioParam::MaxValue>("maxValue"),
        Method<&AudioParam::Automate<Curve::kStep>>("setValueAtTime"),
        Method<&AudioParam::Automate<Curve::kLinear>>("linearRampToValueAtTime"),
        Method<&AudioParam::Automate<Curve::kExponential>>("exponentialRampToValueAtTime"),
        Method<&AudioParam::CancelScheduledValues>("cancelScheduledValues"),
    }},
    {"AudioParamMap", kNoParent, kClass<web::AudioParamMap>, {
        Readonly<&web::AudioParamMap::Size>("size"),
        Method<&web::AudioParamMap::Get>("get"),
        Method<&web::AudioParamMap::Has>("has"),
        PairIterable<&web::AudioParamMap::Entries>(),
    }},
    {"Worklet", kNoParent, kClass<web::AudioWorklet>, {Method<&web::AudioWorklet::AddModule>("addModule")}},
    {"AudioWorklet", "Worklet", kParentClass, {}},
    {"WorkletGlobalScope", "EventTarget", kParentClass, {Exposed(kAudioWorklet)}},
    {"AudioWorkletGlobalScope", "WorkletGlobalScope", kClass<AudioWorkletGlobalScope>, {
        Exposed(kAudioWorklet),
        Method<RegisterProcessor>("registerProcessor"),
        Readonly<&AudioWorkletGlobalScope::CurrentFrame>("currentFrame"),
        Readonly<&AudioWorkletGlobalScope::CurrentTime>("currentTime"),
        Readonly<&AudioWorkletGlobalScope::SampleRate>("sampleRate"),
    }, InterfaceKind::kGlobal},
    {"AudioWorkletProcessor", kNoParent, kClass<web::AudioWorkletProcessor>, {
        Exposed(kAudioWorklet),
        Constructor<&web::AudioWorkletProcessor::Create>(),
        Readonly<&web::AudioWorkletProcessor::Port>("port"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable AudioInterfaces() { return kAudioInterfaces; }

}  // namespace bulkhead::bindings
