// Cookies, which both the Storage and the Network domain can read and write. These work on the browser's master copy.
// https://chromedevtools.github.io/devtools-protocol/tot/Storage/

#include <array>

#include "base/ascii.h"
#include "base/url/origin.h"
#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

// In the order of proto::Cookie::SameSite.
constexpr auto kSameSiteNames = std::to_array<std::string_view>({"", "None", "Lax", "Strict"});

int64_t MicrosecondsNow() {
  return duration_cast<std::chrono::microseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::string DomainOf(const proto::Cookie& cookie) { return (cookie.host_only() ? "" : ".") + cookie.domain(); }

json::object DescribeCookie(const proto::Cookie& cookie) {
  json::object described = {{"name", AsJsonText(cookie.name())},
                            {"value", AsJsonText(cookie.value())},
                            {"domain", DomainOf(cookie)},
                            {"path", AsJsonText(cookie.path())},
                            {"expires", cookie.has_expires() ? static_cast<double>(cookie.expires()) / 1e6 : -1},
                            {"size", cookie.name().size() + cookie.value().size()},
                            {"httpOnly", cookie.http_only()},
                            {"secure", cookie.secure()},
                            {"session", !cookie.has_expires()}};
  if (cookie.same_site()) described["sameSite"] = kSameSiteNames.at(cookie.same_site());
  return described;
}

// Absent if it is not a valid Network.CookieParam.
std::optional<proto::Cookie> ReadCookie(const json::object& fields) {
  std::string name;
  std::string value;
  std::optional<std::string> url_text, domain, path, same_site;
  std::optional<bool> secure, http_only;
  std::optional<double> expires;
  const auto read = [&fields](const char* key, auto& out) { return ReadParam(fields.if_contains(key), out); };
  if (!read("name", name) || !read("value", value) || !read("url", url_text) || !read("domain", domain) ||
      !read("path", path) || !read("sameSite", same_site) || !read("secure", secure) || !read("httpOnly", http_only) ||
      !read("expires", expires)) {
    return std::nullopt;
  }
  const bool has_domain = !domain.value_or("").empty();
  const std::optional<Url> url =
      Url::Parse(has_domain ? "http://" + std::string(Trim(*domain, ".")) : url_text.value_or(""));
  const auto same_site_name = std::ranges::find(kSameSiteNames, same_site.value_or(""));
  const auto breaks_header = [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F || c == ';'; };
  if (!url || !url->IsHttp() || same_site_name == kSameSiteNames.end() || name.contains('=') ||
      name.size() + value.size() > 4096 || std::ranges::any_of(name + value + path.value_or(""), breaks_header)) {
    return std::nullopt;
  }
  proto::Cookie cookie;
  cookie.set_name(name);
  cookie.set_value(value);
  cookie.set_domain(url->Hostname());
  cookie.set_host_only(!has_domain || !domain->starts_with('.'));
  cookie.set_path(path.value_or("").empty() ? "/" : *path);
  cookie.set_secure(secure.value_or(url_text.value_or("").starts_with("https:")));
  cookie.set_http_only(http_only.value_or(false));
  cookie.set_same_site(static_cast<proto::Cookie::SameSite>(same_site_name - kSameSiteNames.begin()));
  cookie.set_created(MicrosecondsNow());
  constexpr double kLatest = 1e11;
  if (expires >= 0) cookie.set_expires(static_cast<int64_t>(std::min(*expires, kLatest) * 1e6));
  return cookie;
}

bool HasExpired(const proto::Cookie& cookie) { return cookie.has_expires() && cookie.expires() <= MicrosecondsNow(); }

bool IsSentTo(const proto::Cookie& cookie, const Url& url) {
  const bool fits_host =
      url.Hostname() == cookie.domain() || (!cookie.host_only() && url.Hostname().ends_with(DomainOf(cookie)));
  const std::string folder = cookie.path().ends_with('/') ? cookie.path() : cookie.path() + '/';
  return fits_host && (url.Pathname() + '/').starts_with(folder) && (!cookie.secure() || IsTrustworthyHttpUrl(url));
}

template <typename Filter>
std::vector<proto::Cookie> CookiesOf(Session& session, ContextId context, Filter filter) {
  std::vector<proto::Cookie> found;
  for (const auto& [key, cookie] : session.GetServer().GetBrowser().Contexts().at(context).Cookies()) {
    if (!HasExpired(cookie) && filter(cookie)) found.push_back(cookie);
  }
  return found;
}

void ReplyWithCookies(Call call, const std::vector<proto::Cookie>& cookies) {
  json::array described;
  for (const proto::Cookie& cookie : cookies) described.push_back(DescribeCookie(cookie));
  call.Reply({{"cookies", described}});
}

void RemoveCookies(Session& session, Call call, ContextId context, const std::vector<proto::Cookie>& cookies) {
  for (const proto::Cookie& cookie : cookies)
    session.GetServer().GetBrowser().Network().ChangeCookie(context, cookie, true);
  call.Reply();
}

void GetAllCookies(Session& session, Call call, const std::optional<std::string>& name) {
  const std::optional<ContextId> context = session.FindContext(name, call);
  if (context) ReplyWithCookies(std::move(call), CookiesOf(session, *context, [](const auto&) { return true; }));
}

void GetCookiesForUrls(Session& session, Call call, const std::optional<json::array>& texts) {
  std::vector<Url> urls;
  for (const json::value& text : texts.value_or(json::array{session.Page().Frame().GetUrl().Href()})) {
    if (const auto url = text.is_string() ? Url::Parse(text.get_string()) : std::nullopt) urls.push_back(*url);
  }
  ReplyWithCookies(std::move(call),
                   CookiesOf(session, session.Page().Frame().Context(), [&urls](const proto::Cookie& cookie) {
                     return std::ranges::any_of(urls, [&cookie](const Url& url) { return IsSentTo(cookie, url); });
                   }));
}

void SetCookies(Session& session, Call call, const json::array& list, const std::optional<std::string>& name) {
  const std::optional<ContextId> context = session.FindContext(name, call);
  if (!context) return;
  std::vector<proto::Cookie> cookies;
  for (const json::value& fields : list) {
    std::optional<proto::Cookie> cookie = fields.is_object() ? ReadCookie(fields.get_object()) : std::nullopt;
    if (!cookie) return call.Fail("Invalid cookie fields", kInvalidParams);
    cookies.push_back(std::move(*cookie));
  }
  for (const proto::Cookie& cookie : cookies) {
    session.GetServer().GetBrowser().Network().ChangeCookie(*context, cookie, HasExpired(cookie));
  }
  call.Reply();
}

void ClearCookies(Session& session, Call call, const std::optional<std::string>& name) {
  const std::optional<ContextId> context = session.FindContext(name, call);
  if (context)
    RemoveCookies(session, std::move(call), *context, CookiesOf(session, *context, [](const auto&) { return true; }));
}

void DeleteCookies(Session& session, Call call, const std::string& name, const std::optional<std::string>& url_text,
                   const std::optional<std::string>& domain, const std::optional<std::string>& path) {
  const std::optional<Url> url = url_text ? Url::Parse(*url_text) : std::nullopt;
  if (!url && !domain) return call.Fail("At least one of the url and domain needs to be specified", kInvalidParams);
  const ContextId context = session.Page().Frame().Context();
  RemoveCookies(session, std::move(call), context, CookiesOf(session, context, [&](const proto::Cookie& cookie) {
                  return cookie.name() == name && (domain ? DomainOf(cookie) == *domain : IsSentTo(cookie, *url)) &&
                         (!path || cookie.path() == *path);
                }));
}

void OverrideQuota(Session& session, Call call, const std::string& origin, std::optional<double> size) {
  const std::optional<Url> url = Url::Parse(origin);
  if (!url || !url->IsHttp()) return call.Fail("Invalid parameters: origin", kInvalidParams);
  if (size && !(*size >= 0 && *size < 0x1p63)) return call.Fail("Invalid parameters: quotaSize", kInvalidParams);
  session.GetServer()
      .GetBrowser()
      .FindContext(*session.FindContext(std::nullopt, call))
      ->Databases()
      .OverrideQuota(Origin::Of(*url).Serialize(),
                     size.transform([](double bytes) { return static_cast<uint64_t>(bytes); }));
  call.Reply();
}

}  // namespace

Domain StorageDomain() {
  return {
      AnyMethod("Storage.overrideQuotaForOrigin", OverrideQuota, {"origin", "quotaSize"}),
      AnyMethod("Storage.getCookies", GetAllCookies, {"browserContextId"}),
      AnyMethod("Storage.setCookies", SetCookies, {"cookies", "browserContextId"}),
      AnyMethod("Storage.clearCookies", ClearCookies, {"browserContextId"}),
      PageMethod("Network.getCookies", GetCookiesForUrls, {"urls"}),
      PageMethod("Network.getAllCookies", GetAllCookies, {"browserContextId"}),
      PageMethod("Network.setCookies", SetCookies, {"cookies", "browserContextId"}),
      PageMethod("Network.clearBrowserCookies", ClearCookies, {"browserContextId"}),
      PageMethod("Network.deleteCookies", DeleteCookies, {"name", "url", "domain", "path"}),
  };
}

}  // namespace bulkhead::browser::devtools
