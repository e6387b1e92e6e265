#include "renderer_process/bindings/v8_promise.h"

#include <v8-cppgc.h>

#include <tuple>

#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/v8_value.h"

namespace bulkhead::bindings {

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

void V8Promise::Settle(ScriptValue& value, bool fulfilled) {
  if (resolver_.IsEmpty() || realm_->IsDetached()) return;
  const RealmScope scope(*realm_);
  const v8::Local<v8::Promise::Resolver> resolver = resolver_.Get(realm_->Isolate());
  const v8::Local<v8::Value> result = Open(realm_->Isolate(), value);
  std::ignore = fulfilled ? resolver->Resolve(scope.Context(), result) : resolver->Reject(scope.Context(), result);
}

}  // namespace bulkhead::bindings
