#include "renderer_process/bindings/internal_pages/global_function.h"

#include <v8-function.h>

#include <map>

#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"

namespace bulkhead::bindings {
namespace {

// Script may keep a function for longer than its owner lives, so it holds only a number.
thread_local std::map<uint32_t, GlobalFunction::Callback> callbacks;
thread_local uint32_t last_id = 0;

void OnCall(const v8::FunctionCallbackInfo<v8::Value>& info) {
  if (!info[0]->IsString()) return void(info.GetIsolate()->ThrowError("The argument must be a string."));
  const auto found = callbacks.find(info.Data().As<v8::Uint32>()->Value());
  if (found != callbacks.end()) found->second(ToUtf8(info.GetIsolate(), info[0].As<v8::String>()));
}

}  // namespace

GlobalFunction::GlobalFunction(Realm& realm, std::string_view name, Callback callback) : id_(++last_id) {
  callbacks[id_] = std::move(callback);
  const RealmScope scope(realm);
  v8::Local<v8::String> key;
  v8::Local<v8::Function> function;
  if (NewUtf8String(realm.Isolate(), name).ToLocal(&key) &&
      v8::Function::New(scope.Context(), OnCall, v8::Integer::NewFromUnsigned(realm.Isolate(), id_))
          .ToLocal(&function)) {
    std::ignore = scope.Context()->Global()->CreateDataProperty(scope.Context(), key, function);
  }
}

GlobalFunction::~GlobalFunction() { callbacks.erase(id_); }

}  // namespace bulkhead::bindings
