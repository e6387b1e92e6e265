#include "network_service/network_context.h"

#include "base/url/site.h"
#include "network_service/http/curl_exchange.h"
#include "network_service/http/site_root.h"

namespace bulkhead::network {

std::expected<std::unique_ptr<Transfer>, std::string> NetworkContext::StartTransfer(HttpRequest request,
                                                                                    TransferClient& client) {
  if (auto transfer = StartSiteRootTransfer(settings_.site_root, request, client)) return transfer;
  Route route;
  if (proxy_) route.proxy = proxy_->ProxyFor(request.url);
  if (route.proxy.value_or("").empty())
    route.target = settings_.resolver_rules.Map(request.url.Hostname(), request.url.EffectivePort());
  if (route.target && route.target->IsNotFound()) return std::unexpected("net::ERR_NAME_NOT_RESOLVED");
  // Other hosts go by the http_proxy, https_proxy and no_proxy variables.
  if (!proxy_ && (route.target || IsLoopbackHost(request.url.Hostname()))) route.proxy = "";
  if (credentials_.contains(kProxy)) route.proxy_credentials = credentials_.at(kProxy);
  request.ignores_certificate_errors |= settings_.ignores_certificate_errors;
  return StartHttpTransfer(connections_, request, route, client);
}

}  // namespace bulkhead::network
