#include "network_service/cookies/cookie_jar.h"

#include <algorithm>
#include <vector>

#include "base/time.h"
#include "base/url/site.h"

namespace bulkhead::network {
namespace {

bool HasExpired(const proto::Cookie& cookie, CookieTime now) { return cookie.has_expires() && cookie.expires() <= now; }

bool Replaces(const proto::Cookie& cookie, const proto::Cookie& other) {
  return other.name() == cookie.name() && other.domain() == cookie.domain() &&
         other.host_only() == cookie.host_only() && other.path() == cookie.path();
}

std::string_view JarKeyOf(std::string_view host) { return RegistrableDomain(host).value_or(host); }

// A cookie that says nothing is taken as Lax, as in Chromium. But for its first two minutes it goes with a tab's POST
// too, which is how many logins come back from another site.
SameSiteContext ContextNeededToSend(const proto::Cookie& cookie, CookieTime now) {
  constexpr CookieTime kTwoMinutes = 120'000'000;
  if (cookie.same_site() == proto::Cookie::UNSPECIFIED && now - cookie.created() < kTwoMinutes)
    return SameSiteContext::kCrossSitePost;
  if (cookie.same_site() == proto::Cookie::NONE) return SameSiteContext::kCrossSite;
  return cookie.same_site() == proto::Cookie::STRICT ? SameSiteContext::kSameSite
                                                     : SameSiteContext::kCrossSiteNavigation;
}

// Whether `cookie`, from an insecure page, would be sent in place of a secure one.
bool Shadows(const proto::Cookie& cookie, const proto::Cookie& other) {
  return other.secure() && other.name() == cookie.name() && PathMatches(cookie.path(), other.path()) &&
         (DomainMatches(cookie.domain(), other.domain()) || DomainMatches(other.domain(), cookie.domain()));
}

}  // namespace

CookieTime CookieAccess::Now() {
  return duration_cast<std::chrono::microseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

void CookieJar::Store(std::string_view line, const Url& url, const CookieAccess& access) {
  std::optional<proto::Cookie> cookie = ParseCookie(line, url, access.now);
  if (!cookie || (access.from_script && cookie->http_only())) return;
  if (access.context == SameSiteContext::kCrossSite && cookie->same_site() != proto::Cookie::NONE) return;
  const Cookies& cookies = LiveCookies(url.Hostname(), access.now);
  const auto is_shadowed = [&](const proto::Cookie& other) { return Shadows(*cookie, other); };
  if (!IsTrustworthyHttpUrl(url) && std::ranges::any_of(cookies, is_shadowed)) return;

  // Times of creation order the header, so no two may be equal. A replacement keeps its place.
  last_created_ = std::max(access.now, last_created_ + 1);
  cookie->set_created(last_created_);
  const auto old = std::ranges::find_if(cookies, std::bind_front(Replaces, std::cref(*cookie)));
  if (old != cookies.end()) {
    if (access.from_script && old->http_only()) return;
    cookie->set_created(old->created());
  }
  const bool removed = HasExpired(*cookie, access.now);
  on_change_(*cookie, removed);
  Put(std::move(*cookie), removed);
}

std::string CookieJar::Retrieve(const Url& url, const CookieAccess& access) {
  if (by_site_.empty()) return "";
  std::vector<const proto::Cookie*> matches;
  for (const proto::Cookie& cookie : LiveCookies(url.Hostname(), access.now)) {
    if ((cookie.host_only() ? url.Hostname() == cookie.domain() : DomainMatches(url.Hostname(), cookie.domain())) &&
        PathMatches(url.Pathname(), cookie.path()) && (!cookie.secure() || IsTrustworthyHttpUrl(url)) &&
        !(cookie.http_only() && access.from_script) && access.context >= ContextNeededToSend(cookie, access.now)) {
      matches.push_back(&cookie);
    }
  }
  // Longer paths first, then older cookies.
  std::ranges::sort(matches, {}, [](const proto::Cookie* cookie) {
    return std::pair(-std::ssize(cookie->path()), cookie->created());
  });
  std::string line;
  for (const proto::Cookie* cookie : matches) {
    line.append(line.empty() ? "" : "; ").append(cookie->name()).append(cookie->name().empty() ? "" : "=");
    line += cookie->value();
  }
  return line;
}

void CookieJar::Apply(const proto::CookieChange& change) { Put(change.cookie(), change.removed()); }

void CookieJar::Put(proto::Cookie cookie, bool removed) {
  const auto site = by_site_.try_emplace(std::string(JarKeyOf(cookie.domain()))).first;
  Cookies& cookies = site->second;
  count_ -= std::erase_if(cookies, std::bind_front(Replaces, std::cref(cookie)));
  if (!removed) {
    cookies.push_back(std::move(cookie));
    ++count_;
  }
  if (cookies.size() > kMaxCookiesPerSite) {
    // The one that was set longest ago goes, but a secure one only if there is no other.
    const proto::Cookie victim = *std::ranges::min_element(cookies, {}, &proto::Cookie::secure);
    Evict(cookies, std::bind_front(Replaces, std::cref(victim)));
  }
  if (cookies.empty()) by_site_.erase(site);
  if (count_ > capacity_) EvictOldest();
}

void CookieJar::Evict(Cookies& cookies, const std::function<bool(const proto::Cookie&)>& is_victim) {
  count_ -= std::erase_if(cookies, [&](const proto::Cookie& cookie) {
    if (!is_victim(cookie)) return false;
    on_change_(cookie, true);
    return true;
  });
}

// Many at once, so that the search for them is rare.
void CookieJar::EvictOldest() {
  std::vector<CookieTime> times;
  for (const auto& [site, cookies] : by_site_) {
    for (const proto::Cookie& cookie : cookies) times.push_back(cookie.created());
  }
  const auto newest_victim = times.begin() + std::ssize(times) / 10;
  std::ranges::nth_element(times, newest_victim);
  const size_t kept = count_ - times.size() / 10 - 1;
  size_t left = count_;
  for (auto& [site, cookies] : by_site_) {
    Evict(cookies, [&](const proto::Cookie& cookie) {
      const bool goes = left > kept && cookie.created() <= *newest_victim;
      left -= goes;
      return goes;
    });
  }
  std::erase_if(by_site_, [](const auto& entry) { return entry.second.empty(); });
}

const CookieJar::Cookies& CookieJar::LiveCookies(std::string_view host, CookieTime now) {
  static const Cookies kNone;
  const auto site = by_site_.find(JarKeyOf(host));
  if (site == by_site_.end()) return kNone;
  Evict(site->second, [now](const proto::Cookie& cookie) { return HasExpired(cookie, now); });
  if (!site->second.empty()) return site->second;
  by_site_.erase(site);
  return kNone;
}

}  // namespace bulkhead::network
