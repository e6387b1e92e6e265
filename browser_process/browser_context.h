#pragma once

#include <map>
#include <string>
#include <tuple>

#include "base/ids.h"
#include "proto/browser_network.pb.h"

namespace bulkhead::browser {

// A profile in memory. Cookies, connections and renderers are never shared between two of these.
class BrowserContext {
 public:
  explicit BrowserContext(ContextId id) : id_(id) {}

  ContextId Id() const { return id_; }

  // The master copy of the cookies, which outlives any network service.
  void ApplyCookieChange(const proto::CookieChange& change) {
    const proto::Cookie& cookie = change.cookie();
    const CookieKey key = {cookie.domain(), cookie.host_only(), cookie.path(), cookie.name()};
    if (change.removed()) {
      cookies_.erase(key);
    } else {
      cookies_[key] = cookie;
    }
  }
  const auto& Cookies() const { return cookies_; }

 private:
  using CookieKey = std::tuple<std::string, bool, std::string, std::string>;

  ContextId id_;
  std::map<CookieKey, proto::Cookie> cookies_;
};

}  // namespace bulkhead::browser
