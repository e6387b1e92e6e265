#include "network_service/cache/preflight_cache.h"

#include <algorithm>

namespace bulkhead::network {
namespace {

constexpr std::chrono::seconds kDefaultPreflightAge{5};
constexpr std::chrono::seconds kMaxPreflightAge = std::chrono::hours(2);
constexpr size_t kMaxPreflights = 1024;
constexpr size_t kMaxPreflightKeySize = 2048;

std::string PreflightKey(const HttpRequest& preflight, const CacheAccess& access) {
  std::string key = access.partition + (access.has_credentials ? " c " : " - ") + preflight.url.Href();
  for (const char* name : {"Origin", "Access-Control-Request-Method", "Access-Control-Request-Headers"})
    key += '\n' + preflight.headers.Get(name).value_or("");
  return key;
}

}  // namespace

bool PreflightCache::Has(const HttpRequest& preflight, const CacheAccess& access, WallTime now) const {
  const auto found = expiries_.find(PreflightKey(preflight, access));
  return found != expiries_.end() && now < found->second;
}

void PreflightCache::Add(const HttpRequest& preflight, const CacheAccess& access, const HttpHeaders& response,
                         WallTime now) {
  std::string key = PreflightKey(preflight, access);
  if (key.size() > kMaxPreflightKeySize) return;
  if (expiries_.size() >= kMaxPreflights) Clear();
  const std::chrono::seconds age =
      response.Get("Access-Control-Max-Age").and_then(ParseDeltaSeconds).value_or(kDefaultPreflightAge);
  expiries_[std::move(key)] = now + std::min(age, kMaxPreflightAge);
}

}  // namespace bulkhead::network
