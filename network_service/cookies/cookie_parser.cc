#include "network_service/cookies/cookie_parser.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>

#include "base/ascii.h"
#include "base/url/host.h"
#include "base/url/site.h"

namespace bulkhead::network {
namespace {

constexpr CookieTime kSecond = 1'000'000;
constexpr int64_t kMaxAgeInSeconds = int64_t{400} * 24 * 60 * 60;
constexpr size_t kMaxNameAndValueSize = 4096;
constexpr size_t kMaxAttributeSize = 1024;

struct CookieAttributes {
  std::optional<CookieTime> expires;
  std::optional<int64_t> max_age;
  std::string domain;
  std::optional<std::string_view> path;
};

// Takes a number of `min` to `max` digits from the front of `text`.
std::optional<int> TakeDigits(std::string_view& text, size_t min, size_t max) {
  const size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
  int number = 0;
  if (count < min || count > max) return std::nullopt;
  std::from_chars(text.begin(), text.begin() + count, number);
  text.remove_prefix(count);
  return number;
}

std::optional<int> LeadingNumber(std::string_view token, size_t min, size_t max) { return TakeDigits(token, min, max); }

std::optional<std::array<int, 3>> ParseTimeOfDay(std::string_view token) {
  std::array<int, 3> fields = {};
  for (size_t i = 0; i < fields.size(); ++i) {
    const std::optional<int> field = TakeDigits(token, 1, 2);
    if (!field || (i < 2 && !token.starts_with(':'))) return std::nullopt;
    fields[i] = *field;
    token.remove_prefix(i < 2 ? 1 : 0);
  }
  return fields;
}

std::optional<unsigned> ParseMonth(std::string_view token) {
  static constexpr std::string_view kNames = "janfebmaraprmayjunjulaugsepoctnovdec";
  for (unsigned month = 0; month < 12; ++month) {
    if (StartsWithIgnoringAsciiCase(token, kNames.substr(month * 3, 3))) return month + 1;
  }
  return std::nullopt;
}

std::optional<int64_t> ParseMaxAge(std::string_view text) {
  int64_t seconds = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), seconds);
  if (error == std::errc::invalid_argument || end != text.end()) return std::nullopt;
  if (error == std::errc::result_out_of_range) seconds = text.starts_with('-') ? 0 : kMaxAgeInSeconds;
  return std::clamp<int64_t>(seconds, 0, kMaxAgeInSeconds);
}

proto::Cookie::SameSite ParseSameSite(std::string_view text) {
  if (EqualsIgnoringAsciiCase(text, "None")) return proto::Cookie::NONE;
  if (EqualsIgnoringAsciiCase(text, "Lax")) return proto::Cookie::LAX;
  return EqualsIgnoringAsciiCase(text, "Strict") ? proto::Cookie::STRICT : proto::Cookie::UNSPECIFIED;
}

// The last valid attribute of each name wins.
void ApplyAttribute(std::string_view text, CookieAttributes& attributes, proto::Cookie& cookie) {
  const std::string name = ToAsciiLower(Trim(TakeUntil(text, "="), " \t"));
  const std::string_view value = Trim(text.substr(text.empty() ? 0 : 1), " \t");
  if (value.size() > kMaxAttributeSize) return;
  if (name == "expires") {
    if (const auto date = ParseCookieDate(value)) attributes.expires = date;
  } else if (name == "max-age") {
    if (const auto seconds = ParseMaxAge(value)) attributes.max_age = seconds;
  } else if (name == "domain") {
    attributes.domain = ToAsciiLower(value.substr(value.starts_with('.') ? 1 : 0));
  } else if (name == "path") {
    attributes.path = value.starts_with('/') ? std::optional(value) : std::nullopt;
  } else if (name == "secure") {
    cookie.set_secure(true);
  } else if (name == "httponly") {
    cookie.set_http_only(true);
  } else if (name == "samesite") {
    cookie.set_same_site(ParseSameSite(value));
  }
}

// A cookie may be shared with other hosts of its site, but not with all under a public suffix.
bool SetDomain(std::string_view domain, std::string_view host, proto::Cookie& cookie) {
  const bool is_shared = !domain.empty() && RegistrableDomain(domain);
  if (!domain.empty() && (is_shared ? !DomainMatches(host, domain) : domain != host)) return false;
  if (is_shared && RegistrableDomain(domain) != RegistrableDomain(host)) return false;
  cookie.set_domain(is_shared ? domain : host);
  cookie.set_host_only(!is_shared);
  return true;
}

// A name can promise how its cookie was set.
bool KeepsPrefixPromise(const proto::Cookie& cookie, const CookieAttributes& attributes) {
  const std::string& label = cookie.name().empty() ? cookie.value() : cookie.name();
  const bool promises_host = StartsWithIgnoringAsciiCase(label, "__Host-");
  if (!promises_host && !StartsWithIgnoringAsciiCase(label, "__Secure-")) return true;
  return !cookie.name().empty() && cookie.secure() &&
         (!promises_host || (cookie.host_only() && attributes.path == "/"));
}

}  // namespace

std::optional<proto::Cookie> ParseCookie(std::string_view line, const Url& url, CookieTime now) {
  if (std::ranges::any_of(line, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; })) return {};
  proto::Cookie cookie;
  const std::string_view pair = TakeUntil(line, ";");
  const size_t equals = pair.find('=');
  if (equals != std::string_view::npos) cookie.set_name(Trim(pair.substr(0, equals), " \t"));
  cookie.set_value(Trim(pair.substr(equals + 1), " \t"));
  const size_t size = cookie.name().size() + cookie.value().size();
  if (size == 0 || size > kMaxNameAndValueSize) return std::nullopt;

  CookieAttributes attributes;
  for (const std::string_view attribute : Split(line, ';')) ApplyAttribute(attribute, attributes, cookie);
  cookie.set_created(now);
  if (attributes.max_age) {
    cookie.set_expires(now + *attributes.max_age * kSecond);
  } else if (attributes.expires) {
    cookie.set_expires(std::min(*attributes.expires, now + kMaxAgeInSeconds * kSecond));
  }
  const std::string_view folder = std::string_view(url.Pathname()).substr(0, url.Pathname().rfind('/'));
  cookie.set_path(attributes.path.value_or(folder.empty() ? "/" : folder));

  if (!SetDomain(attributes.domain, url.Hostname(), cookie) || !KeepsPrefixPromise(cookie, attributes)) return {};
  if (cookie.secure() ? !IsTrustworthyHttpUrl(url) : cookie.same_site() == proto::Cookie::NONE) return std::nullopt;
  return cookie;
}

// Each word is the first thing that it can be and that is still missing.
std::optional<CookieTime> ParseCookieDate(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(spaced, [](char c) { return IsAscii(c) && !IsAsciiAlphanumeric(c) && c != ':'; }, ' ');
  std::optional<std::array<int, 3>> time;
  std::optional<int> day;
  std::optional<unsigned> month;
  std::optional<int> year;
  const auto fill = [](auto& field, auto value) { return !field && (field = value).has_value(); };
  for (const std::string_view word : Split(spaced, ' ')) {
    if (fill(time, ParseTimeOfDay(word)) || fill(day, LeadingNumber(word, 1, 2)) || fill(month, ParseMonth(word)))
      continue;
    fill(year, LeadingNumber(word, 2, 4));
  }
  if (!time || !day || !month || !year) return std::nullopt;
  if (*year < 100) *year += *year < 70 ? 2000 : 1900;
  const auto [hour, minute, second] = *time;
  const std::chrono::year_month_day date{std::chrono::year(*year), std::chrono::month(*month), std::chrono::day(*day)};
  if (!date.ok() || *year < 1601 || hour > 23 || minute > 59 || second > 59) return std::nullopt;
  const int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
  return (((days * 24 + hour) * 60 + minute) * 60 + second) * kSecond;
}

bool DomainMatches(std::string_view host, std::string_view domain) {
  return host == domain ||
         (host.ends_with(domain) && host[host.size() - domain.size() - 1] == '.' && !IsIpAddress(host));
}

bool PathMatches(std::string_view request_path, std::string_view cookie_path) {
  return request_path == cookie_path || (request_path.starts_with(cookie_path) &&
                                         (cookie_path.ends_with('/') || request_path[cookie_path.size()] == '/'));
}

}  // namespace bulkhead::network
