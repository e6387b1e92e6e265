#include "network_service/policy/cors.h"

#include <algorithm>

#include "base/ascii.h"

namespace bulkhead::network {
namespace {

bool ListsName(const std::vector<std::string>& list, std::string_view name) {
  return std::ranges::any_of(list, [name](const std::string& entry) { return EqualsIgnoringAsciiCase(entry, name); });
}

// A request with credentials takes "*" literally.
bool ListsWildcard(const std::vector<std::string>& list, bool with_credentials) {
  return !with_credentials && ListsName(list, "*");
}

}  // namespace

std::vector<std::string> CorsUnsafeHeaderNames(const HttpHeaders& headers) {
  constexpr size_t kMaxSafelistedSize = 1024;
  size_t safelisted_size = 0;
  for (const auto& [name, value] : headers) {
    if (IsCorsSafelistedRequestHeader(name, value)) safelisted_size += value.size();
  }
  std::vector<std::string> names;
  for (const auto& [name, value] : headers) {
    if (safelisted_size > kMaxSafelistedSize || !IsCorsSafelistedRequestHeader(name, value)) {
      names.push_back(ToAsciiLower(name));
    }
  }
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

std::optional<std::string> CheckCors(const HttpHeaders& response, std::string_view origin, bool with_credentials) {
  const std::optional<std::string> allowed = response.Get("Access-Control-Allow-Origin");
  if (!allowed) return "the response has no Access-Control-Allow-Origin header";
  if (allowed == "*" && !with_credentials) return std::nullopt;
  if (allowed != origin) return "Access-Control-Allow-Origin does not name " + std::string(origin);
  if (with_credentials && response.Get("Access-Control-Allow-Credentials") != "true") {
    return "Access-Control-Allow-Credentials is not true";
  }
  return std::nullopt;
}

std::optional<std::string> CheckPreflight(const HttpHeaders& response, std::string_view method,
                                          const std::vector<std::string>& unsafe_names, bool with_credentials) {
  const std::vector<std::string> methods = response.GetAndSplit("Access-Control-Allow-Methods");
  if (!IsCorsSafelistedMethod(method) && !std::ranges::contains(methods, method) &&
      !ListsWildcard(methods, with_credentials)) {
    return "Access-Control-Allow-Methods does not list " + std::string(method);
  }
  const std::vector<std::string> names = response.GetAndSplit("Access-Control-Allow-Headers");
  for (const std::string& name : unsafe_names) {
    if (!ListsName(names, name) && (name == "authorization" || !ListsWildcard(names, with_credentials))) {
      return "Access-Control-Allow-Headers does not list " + name;
    }
  }
  return std::nullopt;
}

HttpHeaders CorsExposedHeaders(const HttpHeaders& response, bool with_credentials) {
  std::vector<std::string> names = response.GetAndSplit("Access-Control-Expose-Headers");
  if (ListsWildcard(names, with_credentials)) return response;
  names.insert(names.end(), {"Cache-Control", "Content-Language", "Content-Length", "Content-Type", "Expires",
                             "Last-Modified", "Pragma"});
  HttpHeaders exposed;
  for (const auto& [name, value] : response) {
    if (ListsName(names, name)) exposed.Append(name, value);
  }
  return exposed;
}

}  // namespace bulkhead::network
