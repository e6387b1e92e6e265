#include "network_service/loader/fetch_request.h"

#include <array>

#include "base/url/percent_encoding.h"
#include "base/url/site.h"
#include "ipc/security_policies.h"
#include "network_service/http/content_decoder.h"
#include "network_service/policy/cors.h"
#include "network_service/policy/request_policy.h"

namespace bulkhead::network {
namespace {

constexpr int kMaxRedirects = 20;

bool HaveSameOrigin(const Url& a, const Url& b) { return Origin::Of(a).IsSameOrigin(Origin::Of(b)); }

std::string_view AcceptFor(const FetchRequest& request) {
  if (request.is_navigation) return "text/html,application/xhtml+xml,application/xml;q=0.9,image/webp,*/*;q=0.8";
  if (request.destination == proto::StartFetch::IMAGE) return "image/webp,image/png,image/*;q=0.8,*/*;q=0.5";
  return request.destination == proto::StartFetch::STYLE ? "text/css,*/*;q=0.1" : "*/*";
}

// Lets a server refuse what no page of its own would ask for. https://w3c.github.io/webappsec-fetch-metadata/
void AppendFetchMetadata(const FetchRequest& request, HttpHeaders& headers) {
  const char* site = request.has_left_site ? "cross-site" : request.has_left_origin ? "same-site" : "same-origin";
  headers.Set("Sec-Fetch-Site", request.client ? site : "none");
  if (!request.is_navigation) {
    headers.Set("Sec-Fetch-Mode", std::array{"no-cors", "cors", "same-origin", "websocket"}.at(request.mode));
    headers.Set("Sec-Fetch-Dest", std::array{"empty", "script", "style", "image", "font"}.at(request.destination));
    return;
  }
  headers.Set("Sec-Fetch-Mode", "navigate");
  if (!request.client) headers.Set("Sec-Fetch-User", "?1");
  headers.Set("Sec-Fetch-Dest", request.embedder ? "iframe" : "document");
}

}  // namespace

std::optional<std::string> FetchRequest::Admit() {
  // The first URL has been checked by whoever asked for it.
  if (redirect_count > 0) {
    for (const proto::RedirectRules::Rule& message : redirect_rules.rules()) {
      if (const RedirectRule rule = ipc::ReadRedirectRule(message); !rule.Allows(http.url)) return rule.Refusal();
    }
  }

  // Images are upgraded rather than blocked. https://w3c.github.io/webappsec-mixed-content/
  const std::optional<FetchClient>& host = is_navigation ? embedder : client;
  if (host && http.url.Scheme() == "http" && IsDowngrade(host->url, http.url)) {
    if (destination != proto::StartFetch::IMAGE) return "net::ERR_BLOCKED_BY_CLIENT (mixed content)";
    http.url.SetProtocol("https");
  }
  if (!http.url.IsHttp()) return redirect_count ? "net::ERR_UNSAFE_REDIRECT" : "net::ERR_UNKNOWN_URL_SCHEME";
  if (IsBadPort(http.url.EffectivePort())) return "net::ERR_UNSAFE_PORT";
  has_left_origin |= client && !client->HasOriginOf(http.url);
  has_left_site |= has_left_origin && (client->is_opaque || Site::Of(client->url) != Site::Of(http.url));
  if (referrer) referrer = DetermineReferrer(*referrer, http.url, referrer_policy);
  if (cache == proto::StartFetch::ONLY_IF_CACHED && (mode != proto::StartFetch::SAME_ORIGIN || !AccessToCache()))
    return "net::ERR_CACHE_MISS";
  if (http.is_websocket) return {};  // The server decides, by the Origin header.
  if (is_navigation || (tainting == proto::ResponseHead::BASIC && client->HasOriginOf(http.url))) return {};
  if (mode == proto::StartFetch::SAME_ORIGIN) return "net::ERR_FAILED (a same-origin request to another origin)";
  if (mode == proto::StartFetch::CORS) {
    tainting = proto::ResponseHead::CORS;
    return std::nullopt;
  }
  tainting = proto::ResponseHead::OPAQUE;
  if (redirect != proto::StartFetch::FOLLOW) return "net::ERR_FAILED (a no-cors request must follow redirects)";
  if (!IsCorsSafelistedMethod(http.method) || !CorsUnsafeHeaderNames(http.headers).empty()) {
    return "net::ERR_FAILED (a no-cors request with a method or header that needs CORS)";
  }
  return std::nullopt;
}

std::optional<std::string> FetchRequest::FollowRedirect(int status, std::string_view location) {
  // 3-10. The new URL keeps the old fragment, and may not smuggle credentials past CORS.
  std::optional<Url> next = Url::Parse(PercentEncode(location, kC0ControlSet), &http.url);
  if (!next) return "net::ERR_INVALID_REDIRECT";
  if (redirect_rules.upgrades_insecure()) UpgradeIfInsecure(*next);
  if (++redirect_count > kMaxRedirects) return "net::ERR_TOO_MANY_REDIRECTS";
  if (!next->Fragment() && http.url.Fragment()) next->SetHash('#' + *http.url.Fragment());
  if (mode == proto::StartFetch::CORS && (!next->Username().empty() || !next->Password().empty()) &&
      (tainting == proto::ResponseHead::CORS || !client->HasOriginOf(*next))) {
    return "net::ERR_FAILED (CORS: a redirect to a URL with credentials)";
  }
  // 12. Old redirects turn a POST into a GET.
  if ((status <= 302 && http.method == "POST") || (status == 303 && http.method != "GET" && http.method != "HEAD")) {
    http.method = "GET";
    http.body.reset();
    for (const char* name : {"Content-Encoding", "Content-Language", "Content-Location", "Content-Type"}) {
      http.headers.Remove(name);
    }
  }
  // 13. Another origin gets no Authorization.
  if (!HaveSameOrigin(http.url, *next)) {
    http.headers.Remove("Authorization");
    was_sent_across_origins = true;
    origin_is_tainted |= client && !client->HasOriginOf(http.url);
  }
  http.url = std::move(*next);
  return std::nullopt;
}

HttpRequest FetchRequest::ToHttp(std::string_view user_agent) const {
  HttpRequest request = http;
  HttpHeaders& headers = request.headers;
  headers.Set("User-Agent", user_agent);
  if (!headers.Has("Accept")) headers.Append("Accept", AcceptFor(*this));
  // https://fetch.spec.whatwg.org/#append-a-request-origin-header
  if (tainting == proto::ResponseHead::CORS || http.is_websocket) {
    headers.Append("Origin", SerializedOrigin());
  } else if (http.method != "GET" && http.method != "HEAD") {
    const bool may_tell =
        mode == proto::StartFetch::CORS || (client && DetermineReferrer(client->url, http.url, referrer_policy));
    headers.Append("Origin", may_tell ? SerializedOrigin() : "null");
  }
  if (cache == proto::StartFetch::NO_CACHE && !headers.Has("Cache-Control"))
    headers.Append("Cache-Control", "max-age=0");
  if (cache == proto::StartFetch::NO_STORE || cache == proto::StartFetch::RELOAD ||
      (cache == proto::StartFetch::DEFAULT && !is_xhr && IsConditionalRequest(http.headers))) {
    for (const char* name : {"Pragma", "Cache-Control"}) {
      if (!headers.Has(name)) headers.Append(name, "no-cache");
    }
  }
  if (is_navigation) headers.Set("Upgrade-Insecure-Requests", "1");
  if (IsTrustworthyHttpUrl(http.url)) AppendFetchMetadata(*this, headers);
  if (referrer) headers.Append("Referer", referrer->Href());
  headers.Append("Accept-Encoding", headers.Has("Range") ? "identity" : ContentDecoder::kAcceptEncoding);
  if (!headers.Has("Accept-Language")) headers.Append("Accept-Language", "en-US,en;q=0.9");
  return request;
}

std::optional<HttpRequest> FetchRequest::Preflight(std::string_view user_agent) const {
  if (tainting != proto::ResponseHead::CORS) return std::nullopt;
  std::string names;
  for (const std::string& name : CorsUnsafeHeaderNames(http.headers))
    names.append(names.empty() ? "" : ",").append(name);
  if (names.empty() && IsCorsSafelistedMethod(http.method) && !reports_upload) return std::nullopt;
  FetchRequest preflight = *this;
  preflight.cache = proto::StartFetch::DEFAULT;
  preflight.http = {.url = http.url, .method = "OPTIONS"};
  preflight.http.headers.Append("Access-Control-Request-Method", http.method);
  if (!names.empty()) preflight.http.headers.Append("Access-Control-Request-Headers", names);
  return preflight.ToHttp(user_agent);
}

std::optional<CacheAccess> FetchRequest::AccessToCache() const {
  const std::optional<FetchClient>& host = is_navigation ? embedder : client;
  const Site top = Site::Of(host ? host->url : http.url);
  if (top.IsOpaque() || (host && (host->is_opaque || host->is_third_party))) return std::nullopt;
  return CacheAccess{top.Serialize(), AccessToCookies().has_value(), embedder.has_value(), cache};
}

std::optional<CookieAccess> FetchRequest::AccessToCookies() const {
  if (!AsksForCredentials() && (credentials == proto::StartFetch::OMIT || tainting != proto::ResponseHead::BASIC)) {
    return std::nullopt;
  }
  if ((!client || client->IsSameSiteWith(http.url)) && (!embedder || embedder->IsSameSiteWith(http.url))) {
    return CookieAccess{.context = SameSiteContext::kSameSite};
  }
  if (!is_navigation || embedder) return CookieAccess{.context = SameSiteContext::kCrossSite};
  return CookieAccess{.context = http.method == "GET" ? SameSiteContext::kCrossSiteNavigation
                                                      : SameSiteContext::kCrossSitePost};
}

}  // namespace bulkhead::network
