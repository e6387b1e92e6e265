#include "network_service/cache/freshness.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/ascii.h"
#include "network_service/cookies/cookie_parser.h"

namespace bulkhead::network {
namespace {

using std::chrono::seconds;

// Empty for a directive that has no argument.
std::optional<std::string> FindDirective(const HttpHeaders& headers, std::string_view name) {
  for (const std::string& directive : headers.GetAndSplit("Cache-Control")) {
    std::string_view rest = directive;
    if (!EqualsIgnoringAsciiCase(rest.substr(0, rest.find('=')), name)) continue;
    rest.remove_prefix(std::min(rest.size(), name.size() + 1));
    return rest.starts_with('"') ? TakeHttpQuotedString(rest) : std::string(rest);
  }
  return std::nullopt;
}

std::optional<WallTime> FindDate(const HttpHeaders& headers, std::string_view name) {
  return headers.Get(name).and_then(ParseCookieDate).transform([](CookieTime time) {
    return WallTime(std::chrono::floor<seconds>(std::chrono::microseconds(time)));
  });
}

bool IsPermanent(int status) { return status == 300 || status == 301 || status == 308 || status == 410; }

// https://www.rfc-editor.org/rfc/rfc9110#name-overview-of-status-codes
bool IsCacheableByDefault(int status) {
  constexpr std::array kOthers = {200, 203, 204, 404, 405, 414, 501};
  return IsPermanent(status) || std::ranges::count(kOthers, status) > 0;
}

// https://www.rfc-editor.org/rfc/rfc9111#name-calculating-freshness-lifet
seconds FreshnessLifetime(const HttpResponseHead& head, WallTime date) {
  const HttpHeaders& headers = head.headers;
  if (HasCacheDirective(headers, "no-cache") || headers.Get("Pragma") == "no-cache") return {};
  if (const auto max_age = FindDirective(headers, "max-age")) return ParseDeltaSeconds(*max_age).value_or(seconds());
  if (headers.Has("Expires")) return FindDate(headers, "Expires").value_or(date) - date;
  if (HasCacheDirective(headers, "must-revalidate")) return {};
  if (IsPermanent(head.status)) return std::chrono::years(1);
  if (head.status != 200 && head.status != 203) return {};
  return (date - FindDate(headers, "Last-Modified").value_or(date)) / 10;
}

}  // namespace

WallTime WallNow() { return std::chrono::floor<seconds>(std::chrono::system_clock::now()); }

std::optional<seconds> ParseDeltaSeconds(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  int64_t value = 0;
  for (const char digit : text) value = std::min<int64_t>(value * 10 + (digit - '0'), INT32_MAX);
  return seconds(value);
}

bool HasCacheDirective(const HttpHeaders& headers, std::string_view name) {
  return FindDirective(headers, name).has_value();
}

// https://www.rfc-editor.org/rfc/rfc9111#name-calculating-age
WallTime StaleFrom(const HttpResponseHead& head, WallTime received) {
  const WallTime date = FindDate(head.headers, "Date").value_or(received);
  const seconds age = head.headers.Get("Age").and_then(ParseDeltaSeconds).value_or(seconds());
  return received + FreshnessLifetime(head, date) - std::max(age, received - date);
}

// https://www.rfc-editor.org/rfc/rfc9111#name-storing-responses-in-caches
bool IsWorthStoring(const HttpResponseHead& head, WallTime received) {
  // Parts of a body, and challenges, are not the resource.
  if (head.status == 206 || head.status == 304 || head.status == 401 || head.status == 407) return false;
  if (HasCacheDirective(head.headers, "no-store")) return false;
  if (std::ranges::count(head.headers.GetAndSplit("Vary"), "*") > 0) return false;
  return StaleFrom(head, received) > received ||
         (IsCacheableByDefault(head.status) && (head.headers.Has("ETag") || head.headers.Has("Last-Modified")));
}

bool IsConditionalRequest(const HttpHeaders& request) {
  constexpr std::array kNames = {"If-Match", "If-Modified-Since", "If-None-Match", "If-Range", "If-Unmodified-Since"};
  return std::ranges::any_of(kNames, [&](const char* name) { return request.Has(name); });
}

bool AddValidators(const HttpHeaders& stored, HttpHeaders& request) {
  const std::optional<std::string> tag = stored.Get("ETag");
  const std::optional<std::string> date = stored.Get("Last-Modified");
  if (tag) request.Set("If-None-Match", *tag);
  if (date) request.Set("If-Modified-Since", *date);
  return tag || date;
}

void UpdateFromNotModified(const HttpHeaders& not_modified, HttpHeaders& stored) {
  HttpHeaders news = not_modified;
  for (const char* name : {"Content-Length", "Content-Encoding", "Content-Type", "Transfer-Encoding"})
    news.Remove(name);
  for (const char* name : {"Age", "Date"}) stored.Remove(name);
  std::set<std::string> replaced;
  for (const HttpHeader& header : news) replaced.insert(ToAsciiLower(header.name));
  HttpHeaders updated;
  for (const HttpHeader& header : stored) {
    if (!replaced.contains(ToAsciiLower(header.name))) updated.Append(header.name, header.value);
  }
  for (const HttpHeader& header : news) updated.Append(header.name, header.value);
  stored = std::move(updated);
}

}  // namespace bulkhead::network
