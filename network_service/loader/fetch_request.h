#pragma once

#include <optional>
#include <string>

#include "base/http/referrer_policy.h"
#include "network_service/cache/http_cache.h"
#include "network_service/cookies/cookie_jar.h"
#include "network_service/http/transfer.h"
#include "network_service/loader/fetch_client.h"
#include "proto/renderer_network.pb.h"

namespace bulkhead::network {

// A request, with the state that it gathers on its way through redirects.
// https://fetch.spec.whatwg.org/#concept-request
struct FetchRequest {
  // Decides the tainting for the current URL. Returns the error, if that URL may not be fetched at all.
  // https://fetch.spec.whatwg.org/#main-fetch
  std::optional<std::string> Admit();
  // Turns this into the request that a redirect asks for. https://fetch.spec.whatwg.org/#http-redirect-fetch
  std::optional<std::string> FollowRedirect(int status, std::string_view location);

  // What goes on the wire, but for cookies. https://fetch.spec.whatwg.org/#http-network-or-cache-fetch
  HttpRequest ToHttp(std::string_view user_agent) const;
  // The preflight that must succeed first, if any.
  std::optional<HttpRequest> Preflight(std::string_view user_agent) const;

  std::string SerializedOrigin() const {
    return origin_is_tainted || !client ? "null" : client->GetOrigin().Serialize();
  }
  std::string Referrer() const { return referrer ? referrer->Href() : ""; }
  bool AsksForCredentials() const { return credentials == proto::StartFetch::INCLUDE; }
  // Absent if it neither sends nor stores cookies.
  std::optional<CookieAccess> AccessToCookies() const;
  // Absent in a frame that is sandboxed or under another site, since nothing here says which site is on top.
  std::optional<CacheAccess> AccessToCache() const;

  HttpRequest http;                          // As the page gave it.
  std::optional<FetchClient> client;         // Absent when the user navigates.
  std::optional<FetchClient> embedder = {};  // When a child frame navigates, the document around it.
  std::optional<Url> referrer = {};          // Each hop may cut it shorter.
  ReferrerPolicy referrer_policy = {};
  bool is_navigation = false;
  bool reports_upload = false;
  // For DevTools.
  uint32_t frame_id = 0;
  uint32_t navigation_id = 0;
  bool is_xhr = false;
  bool is_event_source = false;

  proto::StartFetch::Mode mode = proto::StartFetch::NO_CORS;
  proto::StartFetch::Credentials credentials = proto::StartFetch::INCLUDE;
  proto::StartFetch::Redirect redirect = proto::StartFetch::FOLLOW;
  proto::StartFetch::Destination destination = proto::StartFetch::EMPTY;
  proto::StartFetch::Cache cache = proto::StartFetch::DEFAULT;
  proto::RedirectRules redirect_rules = {};

  proto::ResponseHead::Type tainting = proto::ResponseHead::BASIC;
  int redirect_count = 0;
  bool origin_is_tainted = false;  // A foreign origin has sent it on to a third.
  // Over all its hops.
  bool has_left_origin = false;
  bool has_left_site = false;
  bool was_sent_across_origins = false;
  bool allows_timing = true;
};

}  // namespace bulkhead::network
