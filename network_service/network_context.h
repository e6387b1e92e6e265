#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/http/host_resolver_rules.h"
#include "base/http/proxy_rules.h"
#include "base/http/unsafe_sites.h"
#include "network_service/cache/http_cache.h"
#include "network_service/cache/preflight_cache.h"
#include "network_service/cookies/cookie_jar.h"
#include "network_service/http/connection_pool.h"
#include "network_service/http/transfer.h"

namespace bulkhead::network {

class TrafficMonitor;

struct Settings {
  std::string user_agent;
  HostResolverRules resolver_rules;
  std::string site_root;
  bool ignores_certificate_errors = false;
  std::optional<ProxyRules> proxy = {};  // For a context that is given none of its own.
  UnsafeSites unsafe_sites = {};
};

// All that one browser context has here. Two contexts share no cookie, no cached response and no connection.
class NetworkContext {
 public:
  NetworkContext(const Settings& settings, TrafficMonitor& traffic, CookieJar::ChangeHandler on_cookie_change)
      : settings_(settings), traffic_(traffic), proxy_(settings.proxy), cookies_(std::move(on_cookie_change)) {}

  const std::string& UserAgent() const { return settings_.user_agent; }
  CookieJar& Cookies() { return cookies_; }
  TrafficMonitor& Traffic() const { return traffic_; }
  void SetProxy(ProxyRules rules) { proxy_ = std::move(rules); }

  // "user:password", by the origin that has asked for them. Those under kProxy are for the proxy.
  static constexpr const char* kProxy = "proxy";
  std::map<std::string, std::string>& Credentials() { return credentials_; }

  PreflightCache& Preflights() { return preflights_; }
  void ClearCaches();

  // Without `access`, it goes past the cache.
  HttpCache::TransferOrError StartTransfer(HttpRequest request, const std::optional<CacheAccess>& access,
                                           TransferClient& client);

 private:
  HttpCache::TransferOrError StartNetworkTransfer(HttpRequest request, TransferClient& client);

  const Settings& settings_;
  TrafficMonitor& traffic_;
  std::optional<ProxyRules> proxy_;
  std::map<std::string, std::string> credentials_;
  CookieJar cookies_;
  ConnectionPool connections_;
  std::optional<ConnectionPool> proxied_connections_;
  PreflightCache preflights_;
  HttpCache cache_{std::bind_front(&NetworkContext::StartNetworkTransfer, this)};
};

}  // namespace bulkhead::network
