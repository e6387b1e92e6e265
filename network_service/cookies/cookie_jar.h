#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "network_service/cookies/cookie_parser.h"

namespace bulkhead::network {

// How a request stands to the site that it goes to, which decides the SameSite cookies that it may use.
enum class SameSiteContext : uint8_t { kCrossSite, kCrossSiteNavigation, kSameSite };

struct CookieAccess {
  static CookieTime Now();

  SameSiteContext context = SameSiteContext::kSameSite;
  bool from_script = false;
  CookieTime now = Now();
};

// One browser context's cookies.
class CookieJar {
 public:
  // Past this, a site loses its oldest.
  static constexpr size_t kMaxCookiesPerSite = 180;

  using ChangeHandler = std::move_only_function<void(const proto::Cookie&, bool removed)>;
  explicit CookieJar(ChangeHandler on_change) : on_change_(std::move(on_change)) {}

  // A line that is not allowed is ignored.
  void Store(std::string_view line, const Url& url, const CookieAccess& access);
  // The value of the Cookie header, or of document.cookie.
  std::string Retrieve(const Url& url, const CookieAccess& access);

  // For a change that the browser already knows of: a DevTools client's, or one that an earlier network service made.
  void Apply(const proto::CookieChange& change);

 private:
  using Cookies = std::vector<proto::Cookie>;

  // Those of the site of `host` that have not expired.
  Cookies& LiveCookies(std::string_view host, CookieTime now);

  std::map<std::string, Cookies, std::less<>> by_site_;
  CookieTime last_created_ = 0;
  ChangeHandler on_change_;
};

}  // namespace bulkhead::network
