// What the C++ side shares. The process has one isolate, one context and one libuv loop. lib/binding.d.ts describes the
// functions that each file adds to the binding. Only the library calls them, so they trust the types of their
// arguments.
#pragma once

#include <uv.h>
#include <v8.h>

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

namespace bulkhead::node {

using CallInfo = v8::FunctionCallbackInfo<v8::Value>;
using Value = v8::Local<v8::Value>;

inline v8::Isolate* Isolate() { return v8::Isolate::GetCurrent(); }
inline v8::Local<v8::Context> Context() { return Isolate()->GetCurrentContext(); }

inline Value Number(double number) { return v8::Number::New(Isolate(), number); }
inline int Integer(Value value) { return value->Int32Value(Context()).FromMaybe(0); }
// Empty if it is longer than V8 allows.
v8::Local<v8::String> Text(std::string_view utf8);
std::string Utf8(Value string);
Value NewBytes(std::string_view bytes);
// Of a string, in UTF-8, or of a Uint8Array.
std::string BytesOf(Value value);

// A function of the library that waits for libuv.
class LoopCallback {
 public:
  LoopCallback() = default;
  explicit LoopCallback(Value function) : function_(Isolate(), function.As<v8::Function>()) {}

  // The caller has a HandleScope.
  void operator()(std::initializer_list<Value> arguments = {}) const;

 private:
  v8::Global<v8::Function> function_;
};

class Binding {
 public:
  void Set(std::string_view name, Value value) const { object_->Set(Context(), Text(name), value).Check(); }
  void Add(std::string_view name, v8::FunctionCallback callback) const {
    Set(name, v8::Function::New(Context(), callback, {}, 0, v8::ConstructorBehavior::kThrow).ToLocalChecked());
  }
  v8::Local<v8::Object> Object() const { return object_; }

 private:
  v8::Local<v8::Object> object_ = v8::Object::New(Isolate());
};

void AddCallbacks(const Binding& binding);
void AddPhases(const Binding& binding);
void AddFiles(const Binding& binding);
void AddTcp(const Binding& binding);

// Makes libuv's loop. `run_engine_tasks` runs once in each turn.
void StartPhases(std::function<void()> run_engine_tasks);

}  // namespace bulkhead::node
