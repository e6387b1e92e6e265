#pragma once

#include <map>
#include <string>

#include "network_service/cache/http_cache.h"

namespace bulkhead::network {

// The preflights that have succeeded lately. https://fetch.spec.whatwg.org/#cors-preflight-cache
class PreflightCache {
 public:
  bool Has(const HttpRequest& preflight, const CacheAccess& access, WallTime now) const;
  void Add(const HttpRequest& preflight, const CacheAccess& access, const HttpHeaders& response, WallTime now);
  void Clear() { expiries_.clear(); }

 private:
  std::map<std::string, WallTime> expiries_;
};

}  // namespace bulkhead::network
