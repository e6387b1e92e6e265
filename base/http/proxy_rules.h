#pragma once

#include <expected>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/url/url.h"

namespace bulkhead {

// Which proxy a URL goes through, in the syntax of Chromium's --proxy-server and --proxy-bypass-list.
// https://chromium.googlesource.com/chromium/src/+/HEAD/net/docs/proxy.md
class ProxyRules {
 public:
  // `servers` is like "socks5://host:1080", "http=one:80;https=other:80" or "direct://".
  static std::expected<ProxyRules, std::string> Parse(std::string_view servers, std::string_view bypass_list);

  // A URL with a scheme and a port, or empty to go directly.
  std::string ProxyFor(const Url& url) const;

 private:
  std::map<std::string, std::string> by_scheme_;  // "" stands for any other scheme.
  std::vector<std::string> bypassed_;             // Patterns for "host" or "host:port".
  bool bypasses_loopback_ = true;
};

}  // namespace bulkhead
