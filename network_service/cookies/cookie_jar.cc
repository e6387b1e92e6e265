#include "network_service/cookies/cookie_jar.h"

#include <algorithm>

#include "base/time.h"
#include "base/url/site.h"

namespace bulkhead::network {
namespace {

bool HasExpired(const proto::Cookie& cookie, CookieTime now) { return cookie.has_expires() && cookie.expires() <= now; }

bool Replaces(const proto::Cookie& cookie, const proto::Cookie& other) {
  return other.name() == cookie.name() && other.domain() == cookie.domain() &&
         other.host_only() == cookie.host_only() && other.path() == cookie.path();
}

// A cookie that says nothing is taken as Lax, as in Chromium.
SameSiteContext ContextNeededToSend(const proto::Cookie& cookie) {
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
  Cookies& cookies = LiveCookies(url.Hostname(), access.now);
  const auto is_shadowed = [&](const proto::Cookie& other) { return Shadows(*cookie, other); };
  if (!IsTrustworthyHttpUrl(url) && std::ranges::any_of(cookies, is_shadowed)) return;

  // Times of creation order the header, so no two may be equal. A replacement keeps its place.
  last_created_ = std::max(access.now, last_created_ + 1);
  cookie->set_created(last_created_);
  const auto old = std::ranges::find_if(cookies, std::bind_front(Replaces, std::cref(*cookie)));
  if (old != cookies.end()) {
    if (access.from_script && old->http_only()) return;
    cookie->set_created(old->created());
    cookies.erase(old);
  }
  const bool removed = HasExpired(*cookie, access.now);
  on_change_(*cookie, removed);
  if (!removed) cookies.push_back(std::move(*cookie));
  if (cookies.size() > kMaxCookiesPerSite) {
    // The one that was set longest ago goes, but a secure one only if there is no other.
    const auto victim = std::ranges::min_element(cookies, {}, &proto::Cookie::secure);
    on_change_(*victim, true);
    cookies.erase(victim);
  }
}

std::string CookieJar::Retrieve(const Url& url, const CookieAccess& access) {
  if (by_site_.empty()) return "";
  std::vector<const proto::Cookie*> matches;
  for (const proto::Cookie& cookie : LiveCookies(url.Hostname(), access.now)) {
    if ((cookie.host_only() ? url.Hostname() == cookie.domain() : DomainMatches(url.Hostname(), cookie.domain())) &&
        PathMatches(url.Pathname(), cookie.path()) && (!cookie.secure() || IsTrustworthyHttpUrl(url)) &&
        !(cookie.http_only() && access.from_script) && access.context >= ContextNeededToSend(cookie)) {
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

void CookieJar::Apply(const proto::CookieChange& change) {
  Cookies& cookies = LiveCookies(change.cookie().domain(), 0);
  std::erase_if(cookies, std::bind_front(Replaces, std::cref(change.cookie())));
  if (!change.removed()) cookies.push_back(change.cookie());
}

CookieJar::Cookies& CookieJar::LiveCookies(std::string_view host, CookieTime now) {
  Cookies& cookies = by_site_[std::string(RegistrableDomain(host).value_or(host))];
  std::erase_if(cookies, [&](const proto::Cookie& cookie) {
    if (!HasExpired(cookie, now)) return false;
    on_change_(cookie, true);
    return true;
  });
  return cookies;
}

}  // namespace bulkhead::network
