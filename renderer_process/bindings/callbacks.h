#pragma once

#include <v8-cppgc.h>
#include <v8-function.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/to_v8.h"
#include "renderer_process/platform/script_object.h"
#include "renderer_process/recording/script_steps.h"

namespace bulkhead::bindings {

// A script's function as a Callback. https://webidl.spec.whatwg.org/#invoke-a-callback-function
template <typename... Parameters>
class V8Callback final : public Callback<void(Parameters...)> {
 public:
  V8Callback(Realm& realm, v8::Local<v8::Function> function) : realm_(&realm), function_(realm.Isolate(), function) {}

  void Trace(Visitor* visitor) const override {
    visitor->Trace(realm_);
    visitor->Trace(function_);
  }

  void Invoke(ScriptObject* this_object, Parameters... parameters) override {
    if (realm_->IsDetached()) return;
    const ScriptScope scope(*realm_);
    const CallSite site(realm_->Isolate());
    std::array<Value, sizeof...(Parameters)> arguments{ToV8(site, parameters)...};
    const Value receiver = this_object ? ToV8(site, *this_object) : Value(v8::Undefined(site.Isolate()));
    if (receiver.IsEmpty() || std::ranges::any_of(arguments, [](Value value) { return value.IsEmpty(); })) return;
    if (trace::IsRecordingSteps()) recording::RecordCallback(function_.Get(site.Isolate()));
    std::ignore = function_.Get(site.Isolate())->Call(scope.Context(), receiver, arguments.size(), arguments.data());
  }

 private:
  Member<Realm> realm_;
  v8::TracedReference<v8::Function> function_;
};

template <typename... Parameters>
bool ObjectFromV8(CallSite& site, Value value, Callback<void(Parameters...)>*& out) {
  if (!value->IsFunction()) return site.ThrowNotOfType("Function");
  out = Make<V8Callback<Parameters...>>(Realm::OfCallback(site.Isolate(), value.As<v8::Object>()),
                                        value.As<v8::Function>());
  return true;
}

}  // namespace bulkhead::bindings
