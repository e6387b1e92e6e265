// https://html.spec.whatwg.org/multipage/webappapis.html#windoworworkerglobalscope-mixin
#include <v8-cppgc.h>
#include <v8-function.h>

#include <tuple>
#include <vector>

#include "renderer_process/bindings/classic_script.h"
#include "renderer_process/bindings/content_security.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/recording/script_steps.h"
#include "renderer_process/web/crypto.h"
#include "renderer_process/web/encoding/text_codecs.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {
namespace {

using web::GlobalScope;

class FunctionTimerHandler final : public web::Timers::Handler {
 public:
  FunctionTimerHandler(Realm& realm, v8::Local<v8::Function> function, const std::vector<Value>& arguments)
      : realm_(&realm), function_(realm.Isolate(), function) {
    for (const Value argument : arguments) arguments_.emplace_back(realm.Isolate(), argument);
  }

  void Trace(Visitor* visitor) const override {
    visitor->Trace(realm_);
    visitor->Trace(function_);
    TraceAll(visitor, arguments_);
  }

  void Invoke(ScriptObject* global) override {
    if (realm_->IsDetached()) return;
    const ScriptScope scope(*realm_);
    v8::Isolate* isolate = realm_->Isolate();
    v8::LocalVector<v8::Value> arguments(isolate);
    for (const auto& argument : arguments_) arguments.push_back(argument.Get(isolate));
    if (trace::IsRecordingSteps()) recording::RecordCallback(function_.Get(isolate));
    std::ignore =
        function_.Get(isolate)->Call(scope.Context(), Wrap(isolate, *global), arguments.size(), arguments.data());
  }

 private:
  Member<Realm> realm_;
  v8::TracedReference<v8::Function> function_;
  std::vector<v8::TracedReference<v8::Value>> arguments_;
};

class SourceTimerHandler final : public web::Timers::Handler {
 public:
  SourceTimerHandler(Realm& realm, DomString source) : realm_(&realm), source_(std::move(source)) {}

  void Trace(Visitor* visitor) const override { visitor->Trace(realm_); }
  void Invoke(ScriptObject*) override {
    RunClassicScript(*realm_, {.source = source_, .url = realm_->Global().GetUrl().Href()});
  }

 private:
  Member<Realm> realm_;
  DomString source_;
};

Realm& AsRealm(web::ScriptRealm& realm) { return static_cast<Realm&>(realm); }

template <web::Timers::Repeat kRepeat>
std::optional<int32_t> SetTimer(GlobalScope& global, web::ScriptRealm& caller, Value handler,
                                std::optional<int32_t> milliseconds, const std::vector<Value>& arguments) {
  Realm& realm = AsRealm(caller);
  web::Timers::Handler* callback = nullptr;
  if (handler->IsFunction()) {
    callback = Make<FunctionTimerHandler>(Realm::OfCallback(realm.Isolate(), handler.As<v8::Object>()),
                                          handler.As<v8::Function>(), arguments);
  } else {
    CallSite site(realm.Isolate());
    DomString source;
    if (!FromV8(site, handler, source)) return std::nullopt;
    if (!RefusalToEvaluate(Realm::For(global, realm.GetWorldId()), source.ToUtf8(), /*is_wasm=*/false).empty())
      return 0;
    callback = Make<SourceTimerHandler>(Realm::For(global, realm.GetWorldId()), source);
  }
  return global.GetTimers().Set(*callback, milliseconds.value_or(0), kRepeat);
}

void ClearTimer(GlobalScope& global, std::optional<int32_t> id) { global.GetTimers().Clear(id.value_or(0)); }

// V8 calls the function itself, and passes an exception to OnUncaughtException().
DomResult<void> QueueMicrotask(GlobalScope&, Value callback) {
  if (!callback->IsFunction()) return Fail(DomError::kTypeError, "parameter 1 is not of type 'Function'.");
  // V8 runs it in the context that is current now.
  const v8::Context::Scope entered(Realm::OfCallback(v8::Isolate::GetCurrent(), callback.As<v8::Object>()).Context());
  recording::EnqueueMicrotask(callback.As<v8::Function>());
  return {};
}

void ReportError(GlobalScope& global, web::ScriptRealm& caller, Value exception) {
  ReportException(Realm::For(global, AsRealm(caller).GetWorldId()), exception, {});
}

ScriptValue* StructuredClone(GlobalScope& global, web::ScriptRealm& realm, ScriptValue& value,
                             std::optional<ScriptValue*> options) {
  web::SerializedValue* serialized = realm.Serialize(value, options.value_or(nullptr));
  return serialized ? Realm::For(global, AsRealm(realm).GetWorldId()).Deserialize(*serialized) : nullptr;
}

DomResult<std::string> Btoa(GlobalScope&, const DomString& data) { return web::Btoa(data); }
DomResult<DomString> Atob(GlobalScope&, const std::string& data) { return web::Atob(data); }
bool CrossOriginIsolated(GlobalScope&) { return false; }

constexpr MemberSpec kGlobalScopeMembers[] = {
    Replaceable<&GlobalScope::SerializedOrigin>("origin"),
    Readonly<&GlobalScope::IsSecureContext>("isSecureContext"),
    Readonly<CrossOriginIsolated>("crossOriginIsolated"),
    Readonly<&GlobalScope::GetCrypto>("crypto"),
    Variadic<SetTimer<web::Timers::Repeat::kNo>>("setTimeout"),
    Variadic<SetTimer<web::Timers::Repeat::kYes>>("setInterval"),
    Method<ClearTimer>("clearTimeout"),
    Method<ClearTimer>("clearInterval"),
    Method<QueueMicrotask>("queueMicrotask"),
    Method<ReportError>("reportError"),
    Method<StructuredClone>("structuredClone"),
    Method<Btoa>("btoa"),
    Method<Atob>("atob"),
    Special(AddCreateImageBitmap),
    Special(AddFetch),
    Special(AddIndexedDb),
    Special(AddScheduler),
};

}  // namespace

void AddGlobalScopeMembers(TemplateBuilder& builder) { builder.Add(Includes(kGlobalScopeMembers)); }

}  // namespace bulkhead::bindings
