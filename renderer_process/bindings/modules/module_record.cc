#include "renderer_process/bindings/modules/module_record.h"

#include <v8-function.h>

#include <ranges>
#include <unordered_set>

#include "renderer_process/bindings/content_security.h"
#include "renderer_process/bindings/modules/module_map.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/v8_value.h"

namespace bulkhead::bindings {
namespace {

v8::MaybeLocal<v8::Module> ResolveImport(v8::Local<v8::Context> context, size_t index, v8::Local<v8::Module> referrer) {
  return ModuleMap::Of(Realm::From(context)).RecordOf(referrer).Imports()[index].record->Module();
}

void ReportModuleException(const CallInfo& info) { ReportException(Realm::Current(info.GetIsolate()), info[0], {}); }

}  // namespace

ModuleRecord::ModuleRecord(Realm& realm, Url base_url, loader::CredentialsMode credentials)
    : realm_(&realm), base_url_(std::move(base_url)), credentials_(credentials) {}

void ModuleRecord::Trace(Visitor* visitor) const {
  visitor->Trace(realm_);
  visitor->Trace(module_);
  for (const Import& import : imports_) visitor->Trace(import.record);
  visitor->Trace(json_);
  visitor->Trace(parse_error_);
  visitor->Trace(graph_error_);
}

ModuleRecord& ModuleRecord::Compile(Realm& realm, const dom::ClassicScript& source, ModuleType type, Url base_url,
                                    loader::CredentialsMode credentials) {
  ModuleRecord& record = *Make<ModuleRecord>(realm, std::move(base_url), credentials);
  const RealmScope scope(realm);
  const v8::TryCatch try_catch(realm.Isolate());
  if (type == ModuleType::kJson ? record.CompileJson(source) : record.CompileJavaScript(source)) {
    ModuleMap::Of(realm).Remember(record);
  } else {
    record.imports_.clear();
    record.parse_error_ = try_catch.HasCaught() ? &Hold(realm.Isolate(), try_catch.Exception())
                                                : &realm.NewError({DomError::kAbort, "Script was terminated."});
  }
  return record;
}

bool ModuleRecord::CompileJavaScript(const dom::ClassicScript& source) {
  v8::Isolate* isolate = realm_->Isolate();
  const v8::ScriptOrigin origin(NewUtf8String(isolate, source.url).ToLocalChecked(), source.line, source.column,
                                /*resource_is_shared_cross_origin=*/true, /*script_id=*/-1, /*source_map_url=*/{},
                                /*resource_is_opaque=*/false, /*is_wasm=*/false, /*is_module=*/true,
                                OptionsWithNonce(isolate, source.nonce));
  v8::ScriptCompiler::Source text(NewString(isolate, source.source).ToLocalChecked(), origin);
  v8::Local<v8::Module> module;
  if (!v8::ScriptCompiler::CompileModule(isolate, &text).ToLocal(&module)) return false;
  module_.Reset(isolate, module);

  const v8::Local<v8::FixedArray> requests = module->GetModuleRequests();
  for (int index = 0; index < requests->Length(); ++index) {
    const auto request = requests->Get(index).As<v8::ModuleRequest>();
    DomResult<ModuleKey> key =
        request->GetPhase() == v8::ModuleImportPhase::kEvaluation
            ? KeyOfImport(*realm_, request->GetSpecifier(), request->GetImportAttributes(), 3, base_url_)
            : Fail(DomError::kTypeError, "Source phase imports are not supported.");
    if (!key) {
      realm_->Throw(realm_->NewError(key.error()));
      return false;
    }
    imports_.push_back({*std::move(key)});
  }
  return true;
}

// https://html.spec.whatwg.org/#creating-a-json-module-script
bool ModuleRecord::CompileJson(const dom::ClassicScript& source) {
  v8::Isolate* isolate = realm_->Isolate();
  const std::expected<ScriptValue*, ScriptValue*> parsed = realm_->ParseJson(source.source);
  if (!parsed) {
    realm_->Throw(*parsed.error());
    return false;
  }
  json_ = *parsed;
  const auto evaluate = [](v8::Local<v8::Context> context, v8::Local<v8::Module> module) -> v8::MaybeLocal<v8::Value> {
    Realm& realm = Realm::From(context);
    const v8::Local<v8::Value> value = Open(realm.Isolate(), *ModuleMap::Of(realm).RecordOf(module).json_);
    v8::Local<v8::Promise::Resolver> done;
    if (module->SetSyntheticModuleExport(realm.Isolate(), IsolateData::Current().Name("default"), value).IsNothing() ||
        !v8::Promise::Resolver::New(context).ToLocal(&done) ||
        done->Resolve(context, v8::Undefined(realm.Isolate())).IsNothing()) {
      return {};
    }
    return done->GetPromise();
  };
  const v8::Local<v8::String> name = IsolateData::Current().Name("default");
  module_.Reset(isolate, v8::Module::CreateSyntheticModule(isolate, NewUtf8String(isolate, source.url).ToLocalChecked(),
                                                           {&name, 1}, evaluate));
  return true;
}

DomResult<ModuleKey> ModuleRecord::KeyOfImport(Realm& realm, v8::Local<v8::String> specifier,
                                               v8::Local<v8::FixedArray> attributes, int stride, const Url& base_url) {
  const auto text_at = [&](int index) { return ToUtf8(realm.Isolate(), attributes->Get(index).As<v8::String>()); };
  ModuleType type = ModuleType::kJavaScript;
  for (int index = 0; index < attributes->Length(); index += stride) {
    if (text_at(index) != "type")
      return Fail(DomError::kTypeError, "Invalid import attribute \"" + text_at(index) + "\".");
    if (text_at(index + 1) != "json") {
      return Fail(DomError::kTypeError, "Modules of the type \"" + text_at(index + 1) + "\" are not supported.");
    }
    type = ModuleType::kJson;
  }
  auto url = ModuleMap::Of(realm).GetImportMap().Resolve(ToUtf8(realm.Isolate(), specifier), base_url);
  if (!url) return Fail(DomError::kTypeError, url.error());
  return ModuleKey{*std::move(url), type};
}

// The first in the order of evaluation, so that it does not depend on which response came first.
ScriptValue* ModuleRecord::FirstParseError() {
  std::unordered_set<ModuleRecord*> seen;
  for (std::vector<ModuleRecord*> stack = {this}; !stack.empty();) {
    ModuleRecord& record = *stack.back();
    stack.pop_back();
    if (record.parse_error_) return record.parse_error_.Get();
    if (record.is_linked_ || !seen.insert(&record).second) continue;
    for (const Import& import : std::views::reverse(record.imports_)) stack.push_back(import.record.Get());
  }
  return nullptr;
}

void ModuleRecord::Link() {
  graph_error_ = FirstParseError();
  if (graph_error_ || is_linked_) return;
  const RealmScope scope(*realm_);
  const v8::TryCatch try_catch(realm_->Isolate());
  is_linked_ = Module()->InstantiateModule(scope.Context(), ResolveImport).FromMaybe(false);
  if (try_catch.HasCaught()) graph_error_ = &Hold(realm_->Isolate(), try_catch.Exception());
}

v8::MaybeLocal<v8::Promise> ModuleRecord::Evaluate() {
  v8::Local<v8::Value> promise;
  if (!is_linked_ || !Module()->Evaluate(realm_->Context()).ToLocal(&promise) || !promise->IsPromise()) return {};
  return promise.As<v8::Promise>();
}

void ModuleRecord::Run() {
  if (realm_->IsDetached()) return;
  const ScriptScope scope(*realm_);
  if (ScriptValue* error = ErrorToRethrow()) return ReportException(*realm_, Open(realm_->Isolate(), *error), {});
  v8::Local<v8::Promise> evaluation;
  v8::Local<v8::Function> report;
  if (Evaluate().ToLocal(&evaluation) && v8::Function::New(scope.Context(), ReportModuleException).ToLocal(&report)) {
    std::ignore = evaluation->Catch(scope.Context(), report);
  }
}

}  // namespace bulkhead::bindings
