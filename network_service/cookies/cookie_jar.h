#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "network_service/cookies/cookie_parser.h"

namespace bulkhead::network {

// How a request stands to the site that it goes to, which decides the SameSite cookies that it may use.
enum class SameSiteContext : uint8_t { kCrossSite, kCrossSitePost, kCrossSiteNavigation, kSameSite };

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
  // Past this, the oldest tenth goes.
  static constexpr size_t kMaxCookies = 200'000;

  using ChangeHandler = std::move_only_function<void(const proto::Cookie&, bool removed)>;
  explicit CookieJar(ChangeHandler on_change, size_t capacity = kMaxCookies)
      : capacity_(capacity), on_change_(std::move(on_change)) {}

  // A line that is not allowed is ignored.
  void Store(std::string_view line, const Url& url, const CookieAccess& access);
  // The value of the Cookie header, or of document.cookie.
  std::string Retrieve(const Url& url, const CookieAccess& access);

  // For a change that the browser already knows of: a DevTools client's, or one that an earlier network service made.
  void Apply(const proto::CookieChange& change);

 private:
  using Cookies = std::vector<proto::Cookie>;

  // Those of the site of `host` that have not expired. Empty if it has none.
  const Cookies& LiveCookies(std::string_view host, CookieTime now);
  // Puts it in the place of the one that it replaces, or only removes that one.
  void Put(proto::Cookie cookie, bool removed);
  void Evict(Cookies& cookies, const std::function<bool(const proto::Cookie&)>& is_victim);
  void EvictOldest();

  std::map<std::string, Cookies, std::less<>> by_site_;
  const size_t capacity_;
  size_t count_ = 0;
  CookieTime last_created_ = 0;
  ChangeHandler on_change_;
};

}  // namespace bulkhead::network
