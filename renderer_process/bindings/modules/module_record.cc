#include "renderer_process/bindings/modules/module_record.h"

#include <v8-exception.h>
#include <v8-function.h>

#include <format>
#include <ranges>
#include <unordered_set>

#include "renderer_process/bindings/modules/module_map.h"
#include "renderer_process/bindings/script_origin.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/css/cssom/css_style_sheet.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {
namespace {

v8::MaybeLocal<v8::Module> ResolveImport(v8::Local<v8::Context> context, size_t index, v8::Local<v8::Module> referrer) {
  return ModuleMap::Of(Realm::From(context)).RecordOf(referrer).Imports()[index].record->Module();
}

// The complaint about the first key that is not "type", if any.
std::string UnknownAttribute(v8::Isolate* isolate, v8::Local<v8::FixedArray> attributes, int stride) {
  for (int index = 0; index < attributes->Length(); index += stride) {
    const std::string key = ToUtf8(isolate, attributes->Get(index).As<v8::String>());
    if (key != "type") return std::format("Invalid import attribute \"{}\".", key);
  }
  return {};
}

void ReportModuleException(const CallInfo& info) { ReportException(Realm::Current(info.GetIsolate()), info[0], {}); }

}  // namespace

loader::Request RequestForImportsOf(const dom::ClassicScript& script) {
  return {.credentials = script.credentials.value_or(loader::CredentialsMode::kSameOrigin),
          .referrer_policy = script.referrer_policy,
          .referrer = Url::Parse(script.base_url.empty() ? script.url : script.base_url).value_or(Url()),
          .metadata = {script.nonce}};
}

ModuleRecord::ModuleRecord(Realm& realm, const dom::ClassicScript& source)
    : realm_(&realm), for_imports_(RequestForImportsOf(source)) {}

void ModuleRecord::Trace(Visitor* visitor) const {
  visitor->Trace(realm_);
  visitor->Trace(module_);
  for (const Import& import : imports_) visitor->Trace(import.record);
  visitor->Trace(default_export_);
  visitor->Trace(parse_error_);
  visitor->Trace(graph_error_);
}

ModuleRecord& ModuleRecord::Compile(Realm& realm, const dom::ClassicScript& source, ModuleType type) {
  ModuleRecord& record = *Make<ModuleRecord>(realm, source);
  const RealmScope scope(realm);
  const v8::TryCatch try_catch(realm.Isolate());
  if (type == ModuleType::kJson  ? record.CompileJson(source)
      : type == ModuleType::kCss ? record.CompileCss(source)
                                 : record.CompileJavaScript(source)) {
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
  const v8::ScriptOrigin origin = OriginOfScript(isolate, source, /*is_module=*/true);
  v8::ScriptCompiler::Source text(NewString(isolate, source.source).ToLocalChecked(), origin);
  v8::Local<v8::Module> module;
  if (!v8::ScriptCompiler::CompileModule(isolate, &text).ToLocal(&module)) return false;
  module_.Reset(isolate, module);

  const v8::Local<v8::FixedArray> requests = module->GetModuleRequests();
  for (int index = 0; index < requests->Length(); ++index) {
    const auto request = requests->Get(index).As<v8::ModuleRequest>();
    if (const std::string unknown = UnknownAttribute(isolate, request->GetImportAttributes(), 3); !unknown.empty()) {
      isolate->ThrowException(v8::Exception::SyntaxError(NewClampedString(isolate, unknown)));
      return false;
    }
    DomResult<ModuleKey> key =
        request->GetPhase() == v8::ModuleImportPhase::kEvaluation
            ? KeyOfImport(*realm_, request->GetSpecifier(), request->GetImportAttributes(), 3, BaseUrl())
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
  const std::expected<ScriptValue*, ScriptValue*> parsed = realm_->ParseJson(source.source);
  if (!parsed) {
    realm_->Throw(*parsed.error());
    return false;
  }
  ExportByDefault(**parsed);
  return true;
}

// https://html.spec.whatwg.org/#creating-a-css-module-script
bool ModuleRecord::CompileCss(const dom::ClassicScript& source) {
  const DomResult<void> made = css::CssStyleSheet::Construct(realm_->GetDocument(), {.base_url = source.url})
                                   .and_then([&](css::CssStyleSheet* sheet) {
                                     ExportByDefault(realm_->NewValue(*sheet));
                                     return sheet->ReplaceSync(source.source.ToUtf8());
                                   });
  if (!made) realm_->Throw(realm_->NewError(made.error()));
  return made.has_value();
}

void ModuleRecord::ExportByDefault(ScriptValue& exported) {
  v8::Isolate* isolate = realm_->Isolate();
  default_export_ = &exported;
  const auto evaluate = [](v8::Local<v8::Context> context, v8::Local<v8::Module> module) -> v8::MaybeLocal<v8::Value> {
    Realm& realm = Realm::From(context);
    const v8::Local<v8::Value> value = Open(realm.Isolate(), *ModuleMap::Of(realm).RecordOf(module).default_export_);
    v8::Local<v8::Promise::Resolver> done;
    if (module->SetSyntheticModuleExport(realm.Isolate(), IsolateData::Current().Name("default"), value).IsNothing() ||
        !v8::Promise::Resolver::New(context).ToLocal(&done) ||
        done->Resolve(context, v8::Undefined(realm.Isolate())).IsNothing()) {
      return {};
    }
    return done->GetPromise();
  };
  const v8::Local<v8::String> name = IsolateData::Current().Name("default");
  module_.Reset(isolate, v8::Module::CreateSyntheticModule(isolate, NewClampedString(isolate, BaseUrl().Href()),
                                                           {&name, 1}, evaluate));
}

DomResult<ModuleKey> ModuleRecord::KeyOfImport(Realm& realm, v8::Local<v8::String> specifier,
                                               v8::Local<v8::FixedArray> attributes, int stride, const Url& base_url) {
  if (const std::string unknown = UnknownAttribute(realm.Isolate(), attributes, stride); !unknown.empty())
    return Fail(DomError::kTypeError, unknown);
  ModuleType type = ModuleType::kJavaScript;
  if (attributes->Length() > 0) {
    const std::string wanted = ToUtf8(realm.Isolate(), attributes->Get(1).As<v8::String>());
    if (wanted != "json" && (wanted != "css" || !realm.Global().IsWindow()))
      return Fail(DomError::kTypeError, "Modules of the type \"" + wanted + "\" are not supported.");
    type = wanted == "json" ? ModuleType::kJson : ModuleType::kCss;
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
