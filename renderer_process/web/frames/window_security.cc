#include "renderer_process/web/frames/window_security.h"

#include <optional>

#include "base/url/site.h"
#include "base/url/url.h"

namespace bulkhead::web {
namespace {

// It is about:blank for an opaque origin.
Url UrlOfOrigin(const Origin& origin) { return Url::Parse(origin.Serialize()).value_or(Url()); }

}  // namespace

bool WindowSecurity::IsSameOriginDomain(const WindowSecurity& other) const {
  if (*domain != *other.domain) return false;
  if (!HasSetDomain()) return origin.IsSameOrigin(other.origin);
  return UrlOfOrigin(origin).Scheme() == UrlOfOrigin(other.origin).Scheme();
}

bool WindowSecurity::IsInAgentClusterOf(const WindowSecurity& other) const {
  if (this == &other || origin.IsSameOrigin(other.origin)) return true;
  return !is_origin_keyed && !other.is_origin_keyed &&
         Site::Of(UrlOfOrigin(origin)) == Site::Of(UrlOfOrigin(other.origin));
}

std::string WindowSecurity::Domain() const {
  return HasSetDomain() ? *domain : std::string(UrlOfOrigin(origin).Hostname());
}

DomResult<void> WindowSecurity::SetDomain(std::string_view text) const {
  const std::string current = Domain();
  const bool is_host_alone = text.starts_with('[') || text.find_first_of(":/?#@\\") == std::string_view::npos;
  const std::optional<Url> url = is_host_alone ? Url::Parse("http://" + std::string(text)) : std::nullopt;
  const std::string wanted = url ? std::string(url->Hostname()) : "";
  // A shorter name must still be of the same site, which a public suffix is not.
  const bool is_parent_domain = current.ends_with('.' + wanted) && RegistrableDomain(wanted) &&
                                RegistrableDomain(wanted) == RegistrableDomain(current);
  if (current.empty() || (wanted != current && !is_parent_domain))
    return Fail(DomError::kSecurity, "The domain must be '" + current + "', or a parent of it within its site.");
  if (!is_origin_keyed) *domain = wanted;
  return {};
}

}  // namespace bulkhead::web
