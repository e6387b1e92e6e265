// https://html.spec.whatwg.org/multipage/workers.html

#include "renderer_process/bindings/callbacks.h"
#include "renderer_process/bindings/classic_script.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/interfaces/url_parts.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/web/navigator.h"
#include "renderer_process/web/performance.h"
#include "renderer_process/web/workers/shared_worker.h"
#include "renderer_process/web/workers/worker.h"
#include "renderer_process/web/workers/worker_global_scope.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, loader::CredentialsMode& out);

bool FromV8(CallSite& site, Value value, web::WorkerType& out) {
  return EnumFromV8(site, value, {"classic", "module"}, out);
}

bool FromV8(CallSite& site, Value value, web::WorkerOptions& out) {
  return Dictionary(site, value)
      .Read("credentials", out.credentials)
      .Read("name", out.name)
      .Read("type", out.type)
      .Ok();
}

namespace {

using web::WorkerGlobalScope;
using web::WorkerLocation;

// https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
DomResult<void> ImportScripts(WorkerGlobalScope& global, const std::vector<std::string>& texts) {
  if (global.IsModule()) return Fail(DomError::kTypeError, "Module scripts don't support importScripts().");
  std::vector<Url> urls;
  for (const std::string& text : texts) {
    std::optional<Url> url = global.ParseUrl(text);
    if (!url) return Fail(DomError::kSyntax, "'" + text + "' is not a valid URL.");
    urls.push_back(*std::move(url));
  }
  for (const Url& url : urls) {
    const DomResult<dom::ClassicScript> script = global.FetchImportedScript(url);
    if (!script) return std::unexpected(script.error());
    v8::TryCatch try_catch(v8::Isolate::GetCurrent());
    if (RunClassicScriptRethrowing(Realm::Current(v8::Isolate::GetCurrent()), *script)) continue;
    if (script->muted_errors && try_catch.CanContinue()) {
      return Fail(DomError::kNetwork, "The script at '" + url.Href() + "' failed to run.");
    }
    try_catch.ReThrow();
    break;
  }
  return {};
}

WorkerGlobalScope& WorkerSelf(WorkerGlobalScope& global) { return global; }

// clang-format off
constexpr Interface kWorkerInterfaces[] = {
    {"Worker", "EventTarget", kClass<web::Worker>, {
        Exposed(kWindowAndWorkers),
        Constructor<&web::Worker::Create>(),
        Method<&web::Worker::PostMessage>("postMessage"),
        Method<&web::Worker::Terminate>("terminate"),
        EventHandler("onmessage"),
        EventHandler("onmessageerror"),
        EventHandler("onerror"),
    }},
    {"SharedWorker", "EventTarget", kClass<web::SharedWorker>, {
        Constructor<&web::SharedWorker::Create>(),
        Readonly<&web::SharedWorker::Port>("port"),
        EventHandler("onerror"),
    }},
    {"WorkerGlobalScope", "EventTarget", kClass<WorkerGlobalScope>, {
        Exposed(kWorkers),
        Readonly<WorkerSelf>("self"),
        Readonly<&WorkerGlobalScope::GetLocation>("location"),
        Readonly<&WorkerGlobalScope::GetNavigator>("navigator"),
        Replaceable<&web::GlobalScope::GetPerformance>("performance"),
        Variadic<ImportScripts>("importScripts"),
        EventHandler("onerror"),
        EventHandler("onrejectionhandled"),
        EventHandler("onunhandledrejection"),
        Special(AddGlobalScopeMembers),
    }},
    {"DedicatedWorkerGlobalScope", "WorkerGlobalScope", kClass<web::DedicatedWorkerGlobalScope>, {
        Exposed(kDedicatedWorker),
        Replaceable<&WorkerGlobalScope::Name>("name"),
        Method<&web::DedicatedWorkerGlobalScope::PostMessage>("postMessage"),
        Method<&web::DedicatedWorkerGlobalScope::RequestAnimationFrame>("requestAnimationFrame"),
        Method<&web::DedicatedWorkerGlobalScope::CancelAnimationFrame>("cancelAnimationFrame"),
        Method<&WorkerGlobalScope::Close>("close"),
        EventHandler("onmessage"),
        EventHandler("onmessageerror"),
    }, InterfaceKind::kGlobal},
    {"SharedWorkerGlobalScope", "WorkerGlobalScope", kClass<web::SharedWorkerGlobalScope>, {
        Exposed(kSharedWorker),
        Replaceable<&WorkerGlobalScope::Name>("name"),
        Method<&WorkerGlobalScope::Close>("close"),
        EventHandler("onconnect"),
    }, InterfaceKind::kGlobal},
    {"WorkerLocation", kNoParent, kClass<WorkerLocation>, {
        Exposed(kWorkers),
        Readonly<GetUrlPart<WorkerLocation, &Url::Href>>("href", kStringifier),
        Readonly<GetUrlOrigin<WorkerLocation>>("origin"),
        Readonly<GetUrlPart<WorkerLocation, &Url::Protocol>>("protocol"),
        Readonly<GetUrlPart<WorkerLocation, &Url::Host>>("host"),
        Readonly<GetUrlPart<WorkerLocation, &Url::Hostname>>("hostname"),
        Readonly<GetUrlPart<WorkerLocation, &Url::Port>>("port"),
        Readonly<GetUrlPart<WorkerLocation, &Url::Pathname>>("pathname"),
        Readonly<GetUrlPart<WorkerLocation, &Url::Search>>("search"),
        Readonly<GetUrlPart<WorkerLocation, &Url::Hash>>("hash"),
    }},
    {"WorkerNavigator", kNoParent, kParentClass, {
        Exposed(kWorkers),
        Readonly<&web::Navigator::UserAgent>("userAgent"),
        Readonly<&web::Navigator::AppCodeName>("appCodeName"),
        Readonly<&web::Navigator::AppName>("appName"),
        Readonly<&web::Navigator::AppVersion>("appVersion"),
        Readonly<&web::Navigator::Platform>("platform"),
        Readonly<&web::Navigator::Product>("product"),
        Readonly<&web::Navigator::Language>("language"),
        Frozen<&web::Navigator::Languages>("languages"),
        Readonly<&web::Navigator::OnLine>("onLine"),
        Readonly<&web::Navigator::HardwareConcurrency>("hardwareConcurrency"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable WorkerInterfaces() { return kWorkerInterfaces; }

}  // namespace bulkhead::bindings
