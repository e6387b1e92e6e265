#include "renderer_process/web/fetch/request.h"

#include <array>
#include <utility>

#include "base/http/headers.h"
#include "renderer_process/web/byte_string.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/streams/tee.h"

namespace bulkhead::web {
namespace {

DomResult<loader::Request> NewRequestFor(const GlobalScope& global, const std::string& text) {
  std::optional<Url> url = global.ParseUrl(text);
  if (!url) return Fail(DomError::kTypeError, "Failed to parse URL from " + text);
  if (!url->Username().empty() || !url->Password().empty()) {
    return Fail(DomError::kTypeError, "A request's URL cannot include credentials.");
  }
  return loader::Request{
      .url = *std::move(url), .mode = loader::RequestMode::kCors, .credentials = loader::CredentialsMode::kSameOrigin};
}

// Without one the client's own URL is the referrer, and about:blank stands for none.
DomResult<void> SetReferrer(const GlobalScope& global, const RequestInit& init, loader::Request& request) {
  if (init.referrer_policy) {
    request.referrer_policy = ParseReferrerPolicy(*init.referrer_policy);
    if (!request.referrer_policy && !init.referrer_policy->empty()) {
      return Fail(DomError::kTypeError, "'" + *init.referrer_policy + "' is not a referrer policy.");
    }
  }
  if (init.referrer == "") {
    request.referrer = Url();
  } else if (init.referrer) {
    request.referrer = global.ParseUrl(*init.referrer);
    if (!request.referrer) return Fail(DomError::kTypeError, "Referrer '" + *init.referrer + "' is not a valid URL.");
    if (!Origin::Of(*request.referrer).IsSameOrigin(global.GetOrigin())) request.referrer.reset();
  }
  return {};
}

// Leaves `stream` locked. https://streams.spec.whatwg.org/#readablestream-create-a-proxy
ReadableStream& ProxyFor(ReadableStream& stream) {
  const auto [proxy, unused] = *Tee(stream);
  unused->Cancel(stream.Realm().Undefined()).MarkAsHandled();
  return *proxy;
}

}  // namespace

bool RequestInit::IsEmpty() const {
  return !(body || credentials || duplex || headers || integrity || method || mode || redirect || cache || referrer ||
           referrer_policy || signal || keepalive || priority);
}

DomResult<std::string> ValidateMethod(const DomString& method, DomError::Kind if_malformed,
                                      DomError::Kind if_forbidden) {
  DomResult<std::string> bytes = ToByteString(method);
  if (!bytes) return bytes;
  if (!IsHttpToken(*bytes)) return Fail(if_malformed, "'" + method.ToUtf8() + "' is not a valid HTTP method.");
  if (IsForbiddenMethod(*bytes)) return Fail(if_forbidden, "'" + *bytes + "' HTTP method is unsupported.");
  return NormalizeMethod(*bytes);
}

// https://fetch.spec.whatwg.org/#dom-request
DomResult<Request*> Request::Create(ScriptRealm& realm, const RequestInfo& input, RequestInit init) {
  // 5-6. Start from a URL, or from another request.
  Request* source = std::holds_alternative<Request*>(input) ? std::get<Request*>(input) : nullptr;
  DomResult<loader::Request> request =
      source ? source->request_ : NewRequestFor(realm.Global(), std::get<std::string>(input));
  if (!request) return std::unexpected(request.error());

  // 10-13. What is changed at all is no longer its first maker's.
  if (init.has_window) return Fail(DomError::kTypeError, "A request's `window` can only be null.");
  if (!init.IsEmpty()) {
    request->referrer.reset();
    request->referrer_policy.reset();
  }

  // 14-26. Each member of `init` replaces what there was.
  if (const DomResult<void> set = SetReferrer(realm.Global(), init, *request); !set)
    return std::unexpected(set.error());
  request->mode = init.mode.value_or(request->mode);
  request->credentials = init.credentials.value_or(request->credentials);
  request->cache = init.cache.value_or(request->cache);
  if (request->cache == loader::CacheMode::kOnlyIfCached && request->mode != loader::RequestMode::kSameOrigin)
    return Fail(DomError::kTypeError, "'only-if-cached' can be set only with 'same-origin' mode.");
  request->redirect = init.redirect.value_or(request->redirect);
  request->keepalive = init.keepalive.value_or(request->keepalive);
  if (init.integrity) request->metadata.integrity = *init.integrity;
  if (init.method) {
    const DomResult<std::string> method = ValidateMethod(*init.method, DomError::kTypeError, DomError::kTypeError);
    if (!method) return std::unexpected(method.error());
    request->method = *method;
  }
  AbortSignal* signal = init.signal.value_or(source ? source->followed_.Get() : nullptr);

  // 31-33. The headers pass the new request's guard.
  const bool no_cors = request->mode == loader::RequestMode::kNoCors;
  if (no_cors && !IsCorsSafelistedMethod(request->method)) {
    return Fail(DomError::kTypeError, "'" + request->method + "' is unsupported in no-cors mode.");
  }
  Headers& headers = *Make<Headers>(no_cors ? Headers::Guard::kRequestNoCors : Headers::Guard::kRequest);
  if (init.headers || source) {
    const DomResult<void> filled = headers.Fill(init.headers ? init.headers->pairs : source->GetHeaders().Entries());
    if (!filled) return std::unexpected(filled.error());
  }

  // 34-42. Without a body of its own, it takes over that of its source.
  if ((init.body || (source && source->HasBody())) && (request->method == "GET" || request->method == "HEAD")) {
    return Fail(DomError::kTypeError, "Request with GET/HEAD method cannot have body.");
  }
  if (init.body && std::holds_alternative<ReadableStream*>(*init.body)) {
    if (!init.duplex) return Fail(DomError::kTypeError, "A request whose body is a stream needs `duplex: 'half'`.");
    if (request->keepalive || no_cors)
      return Fail(DomError::kTypeError, "The body of a keepalive or no-cors request cannot be a stream.");
  }
  DomResult<Contents> contents = source && !init.body ? source->TakeBody() : Contents();
  if (!contents) return std::unexpected(contents.error());
  if (contents->stream) contents->stream = &ProxyFor(*contents->stream);
  auto* result = Make<Request>(*std::move(request), headers, *contents, signal);
  if (!init.body) return result;
  return result->SetBody(*std::move(init.body)).transform([result] { return result; });
}

Request::Request(loader::Request request, Headers& headers, Contents contents, AbortSignal* followed)
    : BodyOwner(headers, contents), request_(std::move(request)), followed_(followed) {}

void Request::Trace(Visitor* visitor) const {
  BodyOwner::Trace(visitor);
  visitor->Trace(followed_);
  visitor->Trace(signal_);
}

std::string_view Request::Mode() const {
  return std::array{"no-cors", "cors", "same-origin"}[std::to_underlying(request_.mode)];
}

std::string_view Request::Credentials() const {
  return std::array{"include", "same-origin", "omit"}[std::to_underlying(request_.credentials)];
}

std::string_view Request::Cache() const {
  constexpr std::array kNames = {"default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"};
  return kNames[std::to_underlying(request_.cache)];
}

std::string_view Request::Redirect() const {
  return std::array{"follow", "error", "manual"}[std::to_underlying(request_.redirect)];
}

std::string_view Request::Referrer() const {
  if (!request_.referrer) return "about:client";
  return request_.referrer->IsAboutBlank() ? std::string_view() : request_.referrer->Href();
}

AbortSignal& Request::Signal() {
  if (!signal_) signal_ = followed_ ? &AbortSignal::Any({followed_.Get()}) : Make<AbortSignal>();
  return *signal_;
}

DomResult<Request*> Request::Clone() {
  return ShareBody().transform(
      [this](Contents contents) { return Make<Request>(request_, GetHeaders().Clone(), contents, followed_); });
}

loader::Request Request::WithoutBody() const {
  loader::Request request = request_;
  request.headers = GetHeaders().List();
  if (Referrer().empty()) request.referrer_policy = ReferrerPolicy::kNoReferrer;
  return request;
}

}  // namespace bulkhead::web
