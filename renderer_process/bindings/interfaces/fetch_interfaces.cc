#include <v8-json.h>

#include "renderer_process/bindings/buffers.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/pair_iterator.h"
#include "renderer_process/bindings/pair_list.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/web/fetch/beacon.h"
#include "renderer_process/web/fetch/fetch.h"
#include "renderer_process/web/fetch/response.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/navigator.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::HeadersInit& out) { return PairsFromV8(site, value, out.pairs); }

bool FromV8(CallSite& site, Value value, loader::CredentialsMode& out) {
  return EnumFromV8(site, value, {"include", "same-origin", "omit"}, out);
}

bool FromV8(CallSite& site, Value value, loader::RequestMode& out) {
  return EnumFromV8(site, value, {"no-cors", "cors", "same-origin"}, out);
}

bool FromV8(CallSite& site, Value value, loader::RedirectMode& out) {
  return EnumFromV8(site, value, {"follow", "error", "manual"}, out);
}

bool FromV8(CallSite& site, Value value, loader::CacheMode& out) {
  return EnumFromV8(site, value, {"default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"}, out);
}

bool FromV8(CallSite& site, Value value, web::RequestDuplex& out) { return EnumFromV8(site, value, {"half"}, out); }
bool FromV8(CallSite& site, Value value, web::RequestPriority& out) {
  return EnumFromV8(site, value, {"high", "low", "auto"}, out);
}

bool FromV8(CallSite& site, Value value, web::RequestInit& out) {
  Value window;
  const bool ok = Dictionary(site, value)
                      .Read("body", out.body)
                      .Read("cache", out.cache)
                      .Read("credentials", out.credentials)
                      .Read("duplex", out.duplex)
                      .Read("headers", out.headers)
                      .Read("integrity", out.integrity)
                      .Read("keepalive", out.keepalive)
                      .Read("method", out.method)
                      .Read("mode", out.mode)
                      .Read("priority", out.priority)
                      .Read("redirect", out.redirect)
                      .Read("referrer", out.referrer)
                      .Read("referrerPolicy", out.referrer_policy)
                      .Read("signal", out.signal)
                      .Read("window", window)
                      .Ok();
  out.has_window = !window.IsEmpty() && !window->IsNull();
  return ok;
}

bool FromV8(CallSite& site, Value value, web::ResponseInit& out) {
  return Dictionary(site, value)
      .Read("headers", out.headers)
      .Read("status", out.status)
      .Read("statusText", out.status_text)
      .Ok();
}

namespace {

using web::BodyFormat;
using web::BodyOwner;
using web::FormData;
using web::Headers;
using web::Request;
using web::Response;

DomResult<Response*> JsonResponse(Value data, const web::ResponseInit& init) {
  const CallSite site(v8::Isolate::GetCurrent());
  v8::Local<v8::String> json;
  if (!v8::JSON::Stringify(site.Context(), data).ToLocal(&json)) return nullptr;  // It has thrown.
  std::string text = ToUtf8(site.Isolate(), json);
  if (text == "undefined") return Fail(DomError::kTypeError, "The data is not JSON serializable");
  return Response::WithBody(web::ExtractedBody{std::move(text), "application/json"}, init);
}

DomResult<bool> SendBeacon(web::Navigator&, web::ScriptRealm& realm, const std::string& url,
                           std::optional<Nullable<web::BodyOrStreamInit>> data) {
  return web::SendBeacon(realm.Global(), url, std::move(data));
}

// Only a blob may have a file name after it.
template <auto kSet>
constexpr MemberSpec FormDataSetter(const char* name) {
  constexpr auto kAny = +[](FormData& form, std::string field, FormData::NewValue value) {
    (form.*kSet)(std::move(field), std::move(value), std::nullopt);
  };
  constexpr auto kFile = +[](FormData& form, std::string field, web::Blob& blob, Nullable<std::string> file_name) {
    (form.*kSet)(std::move(field), &blob, std::move(file_name));
  };
  return Overloaded<kAny, kFile>(name);
}

constexpr MemberSpec kBodyMembers[] = {
    Readonly<&BodyOwner::GetHeaders>("headers"),
    Readonly<&BodyOwner::GetStream>("body"),
    Readonly<&BodyOwner::BodyUsed>("bodyUsed"),
    Method<&BodyOwner::ReadAs<BodyFormat::kArrayBuffer>>("arrayBuffer"),
    Method<&BodyOwner::ReadAs<BodyFormat::kBlob>>("blob"),
    Method<&BodyOwner::ReadAs<BodyFormat::kUint8Array>>("bytes"),
    Method<&BodyOwner::ReadAs<BodyFormat::kFormData>>("formData"),
    Method<&BodyOwner::ReadAs<BodyFormat::kJson>>("json"),
    Method<&BodyOwner::ReadAs<BodyFormat::kText>>("text"),
};

// clang-format off
constexpr Interface kFetchInterfaces[] = {
    {"Headers", kNoParent, kClass<Headers>, {
        Exposed(kWindowAndWorkers),
        Constructor<&Headers::Create>(),
        Method<&Headers::Append>("append"),
        Method<&Headers::Delete>("delete"),
        Method<&Headers::Get>("get"),
        Method<&Headers::GetSetCookie>("getSetCookie"),
        Method<&Headers::Has>("has"),
        Method<&Headers::Set>("set"),
        PairIterable<&Headers::Entries>(),
    }},
    {"Request", kNoParent, kClass<Request>, {
        Exposed(kWindowAndWorkers),
        Constructor<&Request::Create>(),
        Readonly<&Request::Method>("method"),
        Readonly<&Request::Href>("url"),
        Readonly<&Request::Destination>("destination"),
        Readonly<&Request::Integrity>("integrity"),
        Readonly<&Request::Mode>("mode"),
        Readonly<&Request::Credentials>("credentials"),
        Readonly<&Request::Cache>("cache"),
        Readonly<&Request::Redirect>("redirect"),
        Readonly<&Request::ReferrerPolicyName>("referrerPolicy"),
        Readonly<&Request::Referrer>("referrer"),
        Readonly<&Request::Keepalive>("keepalive"),
        Readonly<&Request::IsOfNavigation>("isReloadNavigation"),
        Readonly<&Request::IsOfNavigation>("isHistoryNavigation"),
        Readonly<&Request::Duplex>("duplex"),
        Readonly<&Request::Signal>("signal"),
        Method<&Request::Clone>("clone"),
        Includes(kBodyMembers),
    }},
    {"Response", kNoParent, kClass<Response>, {
        Exposed(kWindowAndWorkers),
        Constructor<&Response::Create>(),
        Static<&Response::Error>("error"),
        Static<&Response::Redirect>("redirect"),
        Static<JsonResponse>("json"),
        Readonly<&Response::Type>("type"),
        Readonly<&Response::Href>("url"),
        Readonly<&Response::Redirected>("redirected"),
        Readonly<&Response::Status>("status"),
        Readonly<&Response::Ok>("ok"),
        Readonly<&Response::StatusText>("statusText"),
        Method<&Response::Clone>("clone"),
        Includes(kBodyMembers),
    }},
    {"FormData", kNoParent, kClass<FormData>, {
        Exposed(kWindowAndWorkers),
        Constructor<&FormData::Create>(),
        FormDataSetter<&FormData::Append>("append"),
        Method<&FormData::Delete>("delete"),
        Method<&FormData::Get>("get"),
        Method<&FormData::GetAll>("getAll"),
        Method<&FormData::Has>("has"),
        FormDataSetter<&FormData::Set>("set"),
        PairIterable<&FormData::Entries>(),
    }},
};
// clang-format on

}  // namespace

InterfaceTable FetchInterfaces() { return kFetchInterfaces; }

void AddBeacon(TemplateBuilder& builder) { builder.Add(Method<SendBeacon>("sendBeacon")); }
void AddFetch(TemplateBuilder& builder) { builder.Add(Method<web::Fetch>("fetch")); }

}  // namespace bulkhead::bindings
