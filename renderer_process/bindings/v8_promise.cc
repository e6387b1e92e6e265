#include "renderer_process/bindings/v8_promise.h"

#include <v8-cppgc.h>
#include <v8-function.h>

#include <tuple>

#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/bindings/wrappers.h"

namespace bulkhead::bindings {

namespace {

void RunReaction(const CallInfo& info) {
  v8::Isolate* isolate = info.GetIsolate();
  // V8 finds no context on a callable object, and would keep that of whoever settled the promise.
  const v8::Context::Scope scope(info.This()->GetCreationContextChecked(isolate));
  const web::Completion result = Unwrap<web::Reaction>(isolate, info.This()).Run(Hold(isolate, info[0]));
  if (!result) return Realm::Current(isolate).Throw(*result.error());
  if (*result) info.GetReturnValue().Set(Open(isolate, **result));
}

v8::Local<v8::Function> FunctionFor(web::Reaction* reaction) {
  return reaction ? Wrap(v8::Isolate::GetCurrent(), *reaction).As<v8::Function>() : v8::Local<v8::Function>();
}

}  // namespace

void MakeReactionsCallable(TemplateBuilder& builder) {
  builder.Template()->InstanceTemplate()->SetCallAsFunctionHandler(RunReaction);
}

// In V8 a promise is its own resolver.
V8Promise::V8Promise(Realm& realm, v8::Local<v8::Promise> promise)
    : realm_(&realm), resolver_(realm.Isolate(), promise.As<v8::Promise::Resolver>()) {}

V8Promise::V8Promise(Realm& realm) : realm_(&realm) {
  const RealmScope scope(realm);
  resolver_.Reset(realm.Isolate(),
                  v8::Promise::Resolver::New(scope.Context()).FromMaybe(v8::Local<v8::Promise::Resolver>()));
}

void V8Promise::Trace(Visitor* visitor) const {
  visitor->Trace(realm_);
  visitor->Trace(resolver_);
}

web::ScriptRealm& V8Promise::GetRealm() const { return *realm_; }

v8::Local<v8::Value> V8Promise::Get() const {
  if (resolver_.IsEmpty()) return {};
  return resolver_.Get(realm_->Isolate())->GetPromise();
}

bool V8Promise::IsPending() const {
  const v8::HandleScope handles(realm_->Isolate());
  return resolver_.IsEmpty() || Get().As<v8::Promise>()->State() == v8::Promise::kPending;
}

void V8Promise::MarkAsHandled() {
  const v8::HandleScope handles(realm_->Isolate());
  if (!resolver_.IsEmpty()) Get().As<v8::Promise>()->MarkAsHandled();
}

web::Promise& V8Promise::Then(web::Reaction* on_fulfilled, web::Reaction* on_rejected) {
  if (resolver_.IsEmpty()) return *this;
  const RealmScope scope(*realm_);
  const v8::Local<v8::Promise> promise = Get().As<v8::Promise>();
  const v8::Local<v8::Function> fulfil = FunctionFor(on_fulfilled);
  const v8::Local<v8::Function> reject = FunctionFor(on_rejected);
  v8::MaybeLocal<v8::Promise> result;
  if (!fulfil.IsEmpty()) {
    result = reject.IsEmpty() ? promise->Then(scope.Context(), fulfil) : promise->Then(scope.Context(), fulfil, reject);
  } else if (!reject.IsEmpty()) {
    result = promise->Catch(scope.Context(), reject);
  }
  return *Make<V8Promise>(*realm_, result.FromMaybe(v8::Local<v8::Promise>()));
}

ScriptValue& V8Promise::AsValue() const {
  const v8::HandleScope handles(realm_->Isolate());
  return resolver_.IsEmpty() ? realm_->Undefined() : Hold(realm_->Isolate(), Get());
}

void V8Promise::Settle(ScriptValue& value, bool fulfilled) {
  if (resolver_.IsEmpty() || realm_->IsDetached()) return;
  const RealmScope scope(*realm_);
  const v8::Local<v8::Promise::Resolver> resolver = resolver_.Get(realm_->Isolate());
  const v8::Local<v8::Value> result = Open(realm_->Isolate(), value);
  std::ignore = fulfilled ? resolver->Resolve(scope.Context(), result) : resolver->Reject(scope.Context(), result);
}

}  // namespace bulkhead::bindings
