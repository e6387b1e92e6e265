#include "network_service/policy/cors.h"

#include <algorithm>
#include <unordered_set>

#include "base/ascii.h"

namespace bulkhead::network {
namespace {

using Tokens = std::unordered_set<std::string>;
enum class Case : bool { kKeep, kLower };

// Absent if the header is no list of tokens. https://fetch.spec.whatwg.org/#extract-header-list-values
std::optional<Tokens> ExtractTokens(const HttpHeaders& headers, std::string_view name, Case letters) {
  Tokens tokens;
  for (const std::string& item : headers.GetAndSplit(name)) {
    if (!item.empty() && !IsHttpToken(item)) return std::nullopt;
    tokens.insert(letters == Case::kLower ? ToAsciiLower(item) : item);
  }
  return tokens;
}

// A request with credentials takes "*" literally.
bool ListsWildcard(const Tokens& list, bool with_credentials) { return !with_credentials && list.contains("*"); }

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
  const std::optional<Tokens> methods = ExtractTokens(response, "Access-Control-Allow-Methods", Case::kKeep);
  const std::optional<Tokens> names = ExtractTokens(response, "Access-Control-Allow-Headers", Case::kLower);
  if (!methods) return "Access-Control-Allow-Methods is malformed";
  if (!names) return "Access-Control-Allow-Headers is malformed";
  if (!IsCorsSafelistedMethod(method) && !methods->contains(std::string(method)) &&
      !ListsWildcard(*methods, with_credentials)) {
    return "Access-Control-Allow-Methods does not list " + std::string(method);
  }
  for (const std::string& name : unsafe_names) {
    if (!names->contains(name) && (name == "authorization" || !ListsWildcard(*names, with_credentials))) {
      return "Access-Control-Allow-Headers does not list " + name;
    }
  }
  return std::nullopt;
}

HttpHeaders CorsExposedHeaders(const HttpHeaders& response, bool with_credentials) {
  Tokens names = ExtractTokens(response, "Access-Control-Expose-Headers", Case::kLower).value_or(Tokens());
  if (ListsWildcard(names, with_credentials)) return response;
  names.insert(
      {"cache-control", "content-language", "content-length", "content-type", "expires", "last-modified", "pragma"});
  HttpHeaders exposed;
  for (const auto& [name, value] : response) {
    if (names.contains(ToAsciiLower(name))) exposed.Append(name, value);
  }
  return exposed;
}

}  // namespace bulkhead::network
