#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/url/url.h"
#include "proto/browser_network.pb.h"

// https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html
namespace bulkhead::network {

// Microseconds since 1970.
using CookieTime = int64_t;

// The cookie that a Set-Cookie line from `url` describes, if `url` may set it.
std::optional<proto::Cookie> ParseCookie(std::string_view line, const Url& url, CookieTime now);

std::optional<CookieTime> ParseCookieDate(std::string_view text);

bool DomainMatches(std::string_view host, std::string_view domain);
bool PathMatches(std::string_view request_path, std::string_view cookie_path);

}  // namespace bulkhead::network
