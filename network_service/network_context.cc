#include "network_service/network_context.h"

#include <cstdlib>

#include "base/url/site.h"
#include "network_service/http/curl_exchange.h"
#include "network_service/http/site_root.h"
#include "network_service/websocket/websocket_transfer.h"

namespace bulkhead::network {
namespace {

// libcurl builds a request's head in a buffer of 1 MiB, and adds a few lines of its own.
constexpr size_t kMaxRequestHeadSize = 1'000'000;

size_t HeadSizeOf(const HttpRequest& request) {
  size_t size = request.url.HrefWithoutFragment().size();
  for (const auto& [name, value] : request.headers) size += name.size() + value.size() + 4;
  return size;
}

bool GoesThroughProxy(const Url& url, const Route& route) {
  return route.proxy ? !route.proxy->empty() : std::getenv((url.Scheme() + "_proxy").c_str()) != nullptr;
}

}  // namespace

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
  if (HeadSizeOf(request) > kMaxRequestHeadSize)
    return std::unexpected("net::ERR_INVALID_ARGUMENT (a request's URL and headers may have 1,000,000 bytes)");
  Route route;
  if (proxy_) route.proxy = proxy_->ProxyFor(request.url);
  if (route.proxy.value_or("").empty())
    route.target = settings_.resolver_rules.Map(request.url.Hostname(), request.url.EffectivePort());
  if (route.target && route.target->IsNotFound()) return std::unexpected("net::ERR_NAME_NOT_RESOLVED");
  // Other hosts go by the http_proxy, https_proxy and no_proxy variables.
  if (!proxy_ && (route.target || IsLoopbackHost(request.url.Hostname()))) route.proxy = "";
  if (credentials_.contains(kProxy)) route.proxy_credentials = credentials_.at(kProxy);
  if (request.is_websocket) return StartWebSocketTransfer(std::move(request), route, client);
  if (!GoesThroughProxy(request.url, route)) return StartHttpTransfer(connections_, request, route, client);
  if (!proxied_connections_) proxied_connections_.emplace(ConnectionPool::kConnectionsPerProxy);
  return StartHttpTransfer(*proxied_connections_, request, route, client);
}

}  // namespace bulkhead::network
