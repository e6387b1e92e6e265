#pragma once

#include <optional>
#include <string>

#include "base/http/host_resolver_rules.h"

namespace bulkhead::network {

// How a request is to reach its server.
struct Route {
  std::optional<HostResolverRules::Target> target;  // In place of the URL's own host.
  std::optional<std::string> proxy;                 // Empty for none. If absent, the environment decides.
  std::optional<std::string> proxy_credentials;     // "user:password"
};

}  // namespace bulkhead::network
