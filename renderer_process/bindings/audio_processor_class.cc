#include "renderer_process/bindings/audio_processor_class.h"

#include <cstring>

#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/to_v8.h"
#include "renderer_process/bindings/v8_value.h"

namespace bulkhead::bindings {
namespace {

v8::Local<v8::Float32Array> NewFloatArray(v8::Isolate* isolate, std::span<const float> samples) {
  const v8::Local<v8::ArrayBuffer> buffer = v8::ArrayBuffer::New(isolate, samples.size_bytes());
  std::memcpy(buffer->Data(), samples.data(), samples.size_bytes());
  return v8::Float32Array::New(buffer, 0, samples.size());
}

Value NewFrozenArray(const CallSite& site, v8::LocalVector<v8::Value>& items) {
  const v8::Local<v8::Array> array = v8::Array::New(site.Isolate(), items.data(), items.size());
  array->SetIntegrityLevel(site.Context(), v8::IntegrityLevel::kFrozen);
  return array;
}

// An array of buses, each an array of channels. `channels` gets those too.
Value BusesToV8(const CallSite& site, const std::vector<web::AudioBus>& buses,
                v8::LocalVector<v8::Float32Array>& channels) {
  v8::LocalVector<v8::Value> arrays(site.Isolate());
  for (const web::AudioBus& bus : buses) {
    v8::LocalVector<v8::Value> array(site.Isolate());
    for (const web::AudioChannel& channel : bus) {
      channels.push_back(NewFloatArray(site.Isolate(), channel));
      array.push_back(channels.back());
    }
    arrays.push_back(NewFrozenArray(site, array));
  }
  return NewFrozenArray(site, arrays);
}

template <typename T>
void DefineMember(const CallSite& site, v8::Local<v8::Object> object, std::string_view name, const T& value) {
  std::ignore = object->CreateDataProperty(site.Context(), ToV8(site, name).As<v8::String>(), ToV8(site, value));
}

class V8ProcessorClass final : public web::ProcessorClass {
 public:
  V8ProcessorClass(Realm& realm, v8::Local<v8::Function> constructor)
      : realm_(&realm), constructor_(realm.Isolate(), constructor) {}
  void Trace(Visitor* visitor) const override {
    visitor->Trace(realm_);
    visitor->Trace(constructor_);
  }

  ScriptValue* Construct(const web::AudioNodeShape& shape, ScriptValue* processor_options) override {
    const ScriptScope scope(*realm_);
    const CallSite site(realm_->Isolate());
    const v8::Local<v8::Object> options = v8::Object::New(site.Isolate());
    DefineMember(site, options, "numberOfInputs", shape.inputs);
    DefineMember(site, options, "numberOfOutputs", shape.outputs);
    if (shape.output_channels) DefineMember(site, options, "outputChannelCount", *shape.output_channels);
    if (!shape.parameter_data.empty()) {
      const v8::Local<v8::Object> data = v8::Object::New(site.Isolate());
      for (const auto& [name, value] : shape.parameter_data) DefineMember(site, data, name, value);
      DefineMember(site, options, "parameterData", data);
    }
    if (processor_options) DefineMember(site, options, "processorOptions", *processor_options);
    Value argument = options;
    v8::Local<v8::Object> instance;
    if (!constructor_.Get(site.Isolate())->NewInstance(scope.Context(), 1, &argument).ToLocal(&instance))
      return nullptr;
    if (TryUnwrapAs<web::AudioWorkletProcessor>(site.Isolate(), instance)) return &Hold(site.Isolate(), instance);
    site.ThrowTypeError("A processor's class must extend AudioWorkletProcessor.");
    return nullptr;
  }

  std::optional<bool> Process(ScriptValue& processor, web::ProcessCall& call) override {
    const ScriptScope scope(*realm_);
    const CallSite site(realm_->Isolate());
    const auto instance = Open(site.Isolate(), processor).As<v8::Object>();
    Value process;
    if (!instance->Get(scope.Context(), IsolateData::Current().Name("process")).ToLocal(&process)) return std::nullopt;
    if (!process->IsFunction()) {
      site.ThrowTypeError("The processor has no process() method.");
      return std::nullopt;
    }
    const v8::Local<v8::Object> parameters = v8::Object::New(site.Isolate());
    for (const auto& [name, values] : call.parameters)
      DefineMember(site, parameters, name, NewFloatArray(site.Isolate(), values));
    v8::LocalVector<v8::Float32Array> inputs(site.Isolate());
    v8::LocalVector<v8::Float32Array> outputs(site.Isolate());
    std::array<Value, 3> arguments = {BusesToV8(site, call.inputs, inputs), BusesToV8(site, call.outputs, outputs),
                                      parameters};
    Value result;
    if (!process.As<v8::Function>()
             ->Call(scope.Context(), instance, arguments.size(), arguments.data())
             .ToLocal(&result)) {
      return std::nullopt;
    }
    size_t next = 0;
    for (web::AudioBus& bus : call.outputs) {
      for (web::AudioChannel& channel : bus) outputs[next++]->CopyContents(channel.data(), sizeof channel);
    }
    return result->BooleanValue(site.Isolate());
  }

 private:
  Member<Realm> realm_;
  v8::TracedReference<v8::Function> constructor_;
};

}  // namespace

web::ProcessorClass& NewProcessorClass(Realm& realm, v8::Local<v8::Function> constructor) {
  return *Make<V8ProcessorClass>(realm, constructor);
}

}  // namespace bulkhead::bindings
