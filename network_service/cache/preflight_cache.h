#pragma once

#include <map>
#include <string>

#include "network_service/cache/http_cache.h"

namespace bulkhead::network {

// The preflights that have succeeded lately. https://fetch.spec.whatwg.org/#cors-preflight-cache
class PreflightCache {
 public:
  // What the last one for this origin and URL has allowed, or null.
  const HttpHeaders* Find(const HttpRequest& preflight, const CacheAccess& access, WallTime now) const;
  void Add(const HttpRequest& preflight, const CacheAccess& access, const HttpHeaders& response, WallTime now);
  void Clear() { entries_.clear(); }

 private:
  struct Entry {
    WallTime expiry;
    HttpHeaders permissions;
  };

  std::map<std::string, Entry> entries_;
};

}  // namespace bulkhead::network
