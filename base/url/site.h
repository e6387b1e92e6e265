#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/url/url.h"

namespace bulkhead {

// "example.co.uk" for "www.example.co.uk". Absent for an IP address and for a public suffix itself.
// `host` is in canonical form. https://url.spec.whatwg.org/#host-registrable-domain
std::optional<std::string_view> RegistrableDomain(std::string_view host);

// A scheme and a registrable domain: the unit that gets a process of its own. Pages of one site can reach each other
// by script in ways that cannot cross processes. https://html.spec.whatwg.org/multipage/browsers.html#sites
class Site {
 public:
  static Site Of(const Url& url);

  auto operator<=>(const Site&) const = default;
  // "https://example.com". URLs with no host have only their scheme, as in "file:".
  const std::string& Serialize() const { return serialized_; }
  // Such documents, from data: URLs for one, are no one's kin.
  bool IsOpaque() const { return serialized_.ends_with(':') && serialized_ != "file:"; }
  // Each of the browser's own pages is a site, as in "bulkhead://history".
  bool IsInternal() const { return serialized_.starts_with("bulkhead:"); }

 private:
  std::string serialized_;
};

// https://w3c.github.io/webappsec-secure-contexts/#is-url-trustworthy
bool IsLoopbackHost(std::string_view host);
inline bool IsTrustworthyHttpUrl(const Url& url) { return url.Scheme() == "https" || IsLoopbackHost(url.Hostname()); }
// Whether going from `from` to `to` gives up TLS.
inline bool IsDowngrade(const Url& from, const Url& to) {
  return from.Scheme() == "https" && !IsTrustworthyHttpUrl(to);
}

}  // namespace bulkhead
