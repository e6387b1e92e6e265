#pragma once

#include <expected>
#include <memory>
#include <string>

#include "base/http/host_resolver_rules.h"
#include "network_service/cookies/cookie_jar.h"
#include "network_service/http/connection_pool.h"
#include "network_service/http/transfer.h"

namespace bulkhead::network {

struct Settings {
  std::string user_agent;
  HostResolverRules resolver_rules;
  std::string site_root;
};

// All that one browser context has here. Two contexts share no cookie and no connection.
class NetworkContext {
 public:
  NetworkContext(const Settings& settings, CookieJar::ChangeHandler on_cookie_change)
      : settings_(settings), cookies_(std::move(on_cookie_change)) {}

  const std::string& UserAgent() const { return settings_.user_agent; }
  CookieJar& Cookies() { return cookies_; }

  std::expected<std::unique_ptr<Transfer>, std::string> StartTransfer(const HttpRequest& request,
                                                                      TransferClient& client);

 private:
  const Settings& settings_;
  CookieJar cookies_;
  ConnectionPool connections_;
};

}  // namespace bulkhead::network
