#include "base/url/site.h"

#include <libpsl.h>

#include "base/url/host.h"

namespace bulkhead {

std::optional<std::string_view> RegistrableDomain(std::string_view host) {
  if (IsIpAddress(host)) return std::nullopt;
  const size_t final_dot = host.ends_with('.') ? 1 : 0;
  const std::string name(host.substr(0, host.size() - final_dot));
  const char* domain = psl_registrable_domain(psl_builtin(), name.c_str());
  return domain ? std::optional(host.substr(domain - name.c_str())) : std::nullopt;
}

Site Site::Of(const Url& url) {
  Site site;
  site.serialized_ = url.Protocol();
  if (url.IsHttp()) site.serialized_.append("//").append(RegistrableDomain(url.Hostname()).value_or(url.Hostname()));
  if (url.Scheme() == "bulkhead") site.serialized_.append("//").append(url.Hostname());
  return site;
}

bool IsLoopbackHost(std::string_view host) {
  return host == "localhost" || host.ends_with(".localhost") || host == "[::1]" ||
         (host.starts_with("127.") && IsIpAddress(host));
}

}  // namespace bulkhead
