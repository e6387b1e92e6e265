#include "network_service/cache/preflight_cache.h"

#include <algorithm>

namespace bulkhead::network {
namespace {

constexpr std::chrono::seconds kDefaultPreflightAge{5};
constexpr std::chrono::seconds kMaxPreflightAge = std::chrono::hours(2);
constexpr size_t kMaxPreflights = 1024;
constexpr size_t kMaxPreflightEntrySize = 8192;

std::string PreflightKey(const HttpRequest& preflight, const CacheAccess& access) {
  return access.partition + (access.has_credentials ? " c " : " - ") + preflight.url.Href() + '\n' +
         preflight.headers.Get("Origin").value_or("");
}

}  // namespace

const HttpHeaders* PreflightCache::Find(const HttpRequest& preflight, const CacheAccess& access, WallTime now) const {
  const auto found = entries_.find(PreflightKey(preflight, access));
  return found != entries_.end() && now < found->second.expiry ? &found->second.permissions : nullptr;
}

void PreflightCache::Add(const HttpRequest& preflight, const CacheAccess& access, const HttpHeaders& response,
                         WallTime now) {
  std::string key = PreflightKey(preflight, access);
  HttpHeaders permissions;
  size_t size = key.size();
  for (const char* name : {"Access-Control-Allow-Methods", "Access-Control-Allow-Headers"}) {
    const std::string list = response.Get(name).value_or("");
    permissions.Append(name, list);
    size += list.size();
  }
  if (size > kMaxPreflightEntrySize) return;
  if (entries_.size() >= kMaxPreflights) Clear();
  const std::string max_age = response.Get("Access-Control-Max-Age").value_or("");
  const std::chrono::seconds age =
      ParseDeltaSeconds(max_age.starts_with('-') ? "0" : max_age).value_or(kDefaultPreflightAge);
  entries_[std::move(key)] = {now + std::min(age, kMaxPreflightAge), std::move(permissions)};
}

}  // namespace bulkhead::network
