#pragma once

#include <v8-promise.h>
#include <v8-traced-handle.h>

#include "renderer_process/bindings/call_site.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::bindings {

class TemplateBuilder;

// For Special(). A reaction's own wrapper serves as its function, which V8 makes far faster than a real one.
void MakeReactionsCallable(TemplateBuilder& builder);

// The one kind of web::Promise.
class V8Promise final : public web::Promise {
 public:
  explicit V8Promise(Realm& realm);
  // One that somebody else settles. `promise` may be empty, if script is being terminated.
  V8Promise(Realm& realm, v8::Local<v8::Promise> promise);
  void Trace(Visitor* visitor) const override;

  web::ScriptRealm& GetRealm() const override;
  void Resolve(ScriptValue& value) override { Settle(value, /*fulfilled=*/true); }
  void Reject(ScriptValue& reason) override { Settle(reason, /*fulfilled=*/false); }

  bool IsPending() const override;
  void MarkAsHandled() override;
  web::Promise& Then(web::Reaction* on_fulfilled, web::Reaction* on_rejected) override;
  ScriptValue& AsValue() const override;

  v8::Local<v8::Value> Get() const;

 private:
  void Settle(ScriptValue& value, bool fulfilled);

  Member<Realm> realm_;
  v8::TracedReference<v8::Promise::Resolver> resolver_;
};

inline v8::Local<v8::Value> ToV8(const CallSite&, const web::Promise& promise) {
  return static_cast<const V8Promise&>(promise).Get();
}

}  // namespace bulkhead::bindings
