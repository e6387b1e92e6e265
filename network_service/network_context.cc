#include "network_service/network_context.h"

#include "network_service/http/curl_exchange.h"
#include "network_service/http/site_root.h"

namespace bulkhead::network {

std::expected<std::unique_ptr<Transfer>, std::string> NetworkContext::StartTransfer(const HttpRequest& request,
                                                                                    TransferClient& client) {
  if (auto transfer = StartSiteRootTransfer(settings_.site_root, request, client)) return transfer;
  const auto target = settings_.resolver_rules.Map(request.url.Hostname(), request.url.EffectivePort());
  if (target && target->IsNotFound()) return std::unexpected("net::ERR_NAME_NOT_RESOLVED");
  return StartHttpTransfer(connections_, request, target, client);
}

}  // namespace bulkhead::network
