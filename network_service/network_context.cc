#include "network_service/network_context.h"

#include "base/url/site.h"
#include "network_service/http/curl_exchange.h"
#include "network_service/http/site_root.h"
#include "network_service/websocket/websocket_transfer.h"

namespace bulkhead::network {

void NetworkContext::ClearCaches() {
  cache_.Clear();
  preflights_.Clear();
}

HttpCache::TransferOrError NetworkContext::StartTransfer(HttpRequest request, const std::optional<CacheAccess>& access,
                                                         TransferClient& client) {
  if (settings_.unsafe_sites.Contains(request.url)) return std::unexpected(std::string(kUnsafeSiteError));
  request.ignores_certificate_errors |= settings_.ignores_certificate_errors;
  if (request.is_websocket) return StartNetworkTransfer(std::move(request), client);
  if (auto transfer = StartSiteRootTransfer(settings_.site_root, request, client)) return transfer;

  // What an unchecked server has said must not pass for a checked one's word later.
  const bool is_unchecked = request.ignores_certificate_errors && request.url.Scheme() == "https";
  if (!access || is_unchecked) return StartNetworkTransfer(std::move(request), client);
  return cache_.StartTransfer(std::move(request), *access, client);
}

HttpCache::TransferOrError NetworkContext::StartNetworkTransfer(HttpRequest request, TransferClient& client) {
  Route route;
  if (proxy_) route.proxy = proxy_->ProxyFor(request.url);
  if (route.proxy.value_or("").empty())
    route.target = settings_.resolver_rules.Map(request.url.Hostname(), request.url.EffectivePort());
  if (route.target && route.target->IsNotFound()) return std::unexpected("net::ERR_NAME_NOT_RESOLVED");
  // Other hosts go by the http_proxy, https_proxy and no_proxy variables.
  if (!proxy_ && (route.target || IsLoopbackHost(request.url.Hostname()))) route.proxy = "";
  if (credentials_.contains(kProxy)) route.proxy_credentials = credentials_.at(kProxy);
  if (request.is_websocket) return StartWebSocketTransfer(std::move(request), route, client);
  return StartHttpTransfer(connections_, request, route, client);
}

}  // namespace bulkhead::network
