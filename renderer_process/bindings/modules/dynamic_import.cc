// import() and import.meta, for which V8 calls back.

#include <v8-function.h>

#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/modules/module_map.h"
#include "renderer_process/bindings/modules/modules.h"
#include "renderer_process/bindings/script_origin.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/to_v8.h"
#include "renderer_process/bindings/v8_promise.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {
namespace {

// A script's name is its URL. Code that is in no script, such as an event handler, has its document's.
loader::Request RequestForDynamicImport(Realm& realm, Value name, v8::Local<v8::Data> options) {
  const web::GlobalScope& global = realm.Global();
  dom::ClassicScript script = ScriptOfOptions(realm.Isolate(), options);
  if (name->IsString()) script.url = ToUtf8(realm.Isolate(), name.As<v8::String>());
  const std::optional<Url> url = Url::Parse(script.url);
  if (!url || url->HrefWithoutFragment() == global.GetUrl().HrefWithoutFragment()) script.url = global.BaseUrl().Href();
  return RequestForImportsOf(script);
}

void ReturnCallbackData(const CallInfo& info) { info.GetReturnValue().Set(info.Data()); }

// https://tc39.es/ecma262/#sec-ContinueDynamicImport
void FinishDynamicImport(Realm& realm, web::Promise& promise, ModuleRecord* record, const Url& url) {
  const ScriptScope scope(realm);
  if (!record) {
    return promise.Reject(
        realm.NewError({DomError::kTypeError, "Failed to fetch dynamically imported module: " + url.Href()}));
  }
  if (ScriptValue* error = record->ErrorToRethrow()) return promise.Reject(*error);

  v8::Local<v8::Promise> evaluation;
  v8::Local<v8::Function> give_namespace;
  if (record->Evaluate().ToLocal(&evaluation) &&
      v8::Function::New(scope.Context(), ReturnCallbackData, record->Module()->GetModuleNamespace())
          .ToLocal(&give_namespace) &&
      evaluation->Then(scope.Context(), give_namespace).ToLocal(&evaluation)) {
    promise.Resolve(Hold(realm.Isolate(), evaluation));
  }
}

// https://html.spec.whatwg.org/#hostloadimportedmodule
v8::MaybeLocal<v8::Promise> ImportDynamically(v8::Local<v8::Context> context, v8::Local<v8::Data> options,
                                              Value script_name, v8::Local<v8::String> specifier,
                                              v8::Local<v8::FixedArray> attributes) {
  Realm& realm = Realm::From(context);
  web::Promise& promise = realm.NewPromise();
  const loader::Request request = RequestForDynamicImport(realm, script_name, options);
  const DomResult<ModuleKey> key = ModuleRecord::KeyOfImport(realm, specifier, attributes, 2, *request.referrer);
  if (key) {
    auto done = [realm = Persistent(&realm), promise = Persistent(&promise),
                 url = key->url](dom::ModuleScript* script) {
      FinishDynamicImport(*realm, *promise, static_cast<ModuleRecord*>(script), url);
    };
    ModuleMap::Of(realm).FetchGraph(*key, request, std::move(done));
  } else {
    promise.Reject(realm.NewError(key.error()));
  }
  const Value result = ToV8(CallSite(realm.Isolate()), promise);
  return result.IsEmpty() ? v8::Local<v8::Promise>() : result.As<v8::Promise>();
}

// import.meta.resolve(), whose data is the module's URL.
void ResolveSpecifier(const CallInfo& info) {
  CallSite site(info.GetIsolate());
  std::string specifier;
  if (!FromV8(site, info[0], specifier)) return;
  const Url base_url = Url::Parse(ToUtf8(site.Isolate(), info.Data().As<v8::String>())).value_or(Url());
  const auto url = ModuleMap::Of(site.GetRealm()).GetImportMap().Resolve(specifier, base_url);
  if (!url) return void(site.Throw({DomError::kTypeError, url.error()}));
  info.GetReturnValue().Set(ToV8(site, url->Href()));
}

// https://html.spec.whatwg.org/#hostgetimportmetaproperties
void FillImportMeta(v8::Local<v8::Context> context, v8::Local<v8::Module> module, v8::Local<v8::Object> meta) {
  Realm& realm = Realm::From(context);
  IsolateData& data = IsolateData::From(realm.Isolate());
  const Value url = ToV8(CallSite(realm.Isolate()), ModuleMap::Of(realm).RecordOf(module).BaseUrl().Href());
  v8::Local<v8::Function> resolve;
  if (!v8::Function::New(context, ResolveSpecifier, url, 1, v8::ConstructorBehavior::kThrow).ToLocal(&resolve)) return;
  resolve->SetName(data.Name("resolve"));
  std::ignore = meta->CreateDataProperty(context, data.Name("url"), url);
  std::ignore = meta->CreateDataProperty(context, data.Name("resolve"), resolve);
}

}  // namespace

void EnableModules(v8::Isolate* isolate) {
  isolate->SetHostImportModuleDynamicallyCallback(ImportDynamically);
  isolate->SetHostInitializeImportMetaObjectCallback(FillImportMeta);
}

}  // namespace bulkhead::bindings
