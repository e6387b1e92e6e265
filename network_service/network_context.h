#pragma once

#include <expected>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/http/host_resolver_rules.h"
#include "base/http/proxy_rules.h"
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
};

// All that one browser context has here. Two contexts share no cookie and no connection.
class NetworkContext {
 public:
  NetworkContext(const Settings& settings, TrafficMonitor& traffic, CookieJar::ChangeHandler on_cookie_change)
      : settings_(settings), traffic_(traffic), cookies_(std::move(on_cookie_change)) {}

  const std::string& UserAgent() const { return settings_.user_agent; }
  CookieJar& Cookies() { return cookies_; }
  TrafficMonitor& Traffic() const { return traffic_; }
  void SetProxy(ProxyRules rules) { proxy_ = std::move(rules); }

  // "user:password", by the origin that has asked for them. Those under kProxy are for the proxy.
  static constexpr const char* kProxy = "proxy";
  std::map<std::string, std::string>& Credentials() { return credentials_; }

  std::expected<std::unique_ptr<Transfer>, std::string> StartTransfer(HttpRequest request, TransferClient& client);

 private:
  const Settings& settings_;
  TrafficMonitor& traffic_;
  std::optional<ProxyRules> proxy_;
  std::map<std::string, std::string> credentials_;
  CookieJar cookies_;
  ConnectionPool connections_;
};

}  // namespace bulkhead::network
