#pragma once

#include <v8-cppgc.h>
#include <v8-traced-handle.h>
#include <v8-value.h>

#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::bindings {

// The one kind of ScriptValue.
class V8Value final : public ScriptValue {
 public:
  V8Value(v8::Isolate* isolate, v8::Local<v8::Value> value) : value_(isolate, value) {}

  void Trace(Visitor* visitor) const override { visitor->Trace(value_); }
  v8::Local<v8::Value> Get(v8::Isolate* isolate) const { return value_.Get(isolate); }

 private:
  v8::TracedReference<v8::Value> value_;
};

inline ScriptValue& Hold(v8::Isolate* isolate, v8::Local<v8::Value> value) { return *Make<V8Value>(isolate, value); }

inline v8::Local<v8::Value> Open(v8::Isolate* isolate, const ScriptValue& value) {
  return static_cast<const V8Value&>(value).Get(isolate);
}

}  // namespace bulkhead::bindings
