#include "base/http/proxy_rules.h"

#include <fnmatch.h>

#include <algorithm>
#include <format>

#include "base/ascii.h"
#include "base/url/site.h"

namespace bulkhead {
namespace {

std::expected<std::string, std::string> ParseProxy(std::string_view text, std::string_view default_scheme) {
  const size_t split = text.find("://");
  const std::string scheme = ToAsciiLower(split == std::string_view::npos ? default_scheme : text.substr(0, split));
  if (scheme == "direct") return "";
  const std::string address(split == std::string_view::npos ? text : text.substr(split + 3));
  // A scheme that URLs know nothing of keeps even port 80.
  const std::optional<Url> url = Url::Parse("proxy://" + address);
  const bool is_socks = scheme == "socks" || scheme == "socks4" || scheme == "socks5";
  if (!url || url->Hostname().empty() || !url->Username().empty() ||
      (!is_socks && scheme != "http" && scheme != "https")) {
    return std::unexpected("'" + std::string(text) +
                           "' is not a proxy, such as http://host:3128 or socks5://host:1080");
  }
  const int default_port = is_socks ? 1080 : scheme == "https" ? 443 : 80;
  // As in Chromium, a SOCKS 5 proxy is left to resolve the names.
  return std::format("{}://{}:{}", is_socks && scheme != "socks4" ? "socks5h" : scheme, url->Hostname(),
                     url->EffectivePort() ? url->EffectivePort() : default_port);
}

}  // namespace

std::expected<ProxyRules, std::string> ProxyRules::Parse(std::string_view servers, std::string_view bypass_list) {
  ProxyRules rules;
  for (std::string_view entry : Split(servers, ';')) {
    if (entry = TrimAsciiWhitespace(entry); entry.empty()) continue;
    const size_t equals = entry.find('=');
    const std::string scheme = equals == std::string_view::npos ? "" : ToAsciiLower(entry.substr(0, equals));
    const auto proxy = ParseProxy(entry.substr(equals + 1), scheme == "socks" ? "socks4" : "http");
    if (!proxy) return std::unexpected(proxy.error());
    rules.by_scheme_[scheme == "socks" ? "" : scheme] = *proxy;
  }
  std::string list = ToAsciiLower(bypass_list);
  std::ranges::replace(list, ',', ';');
  for (std::string_view pattern : Split(list, ';')) {
    if (pattern = TrimAsciiWhitespace(pattern); pattern == "<-loopback>") {
      rules.bypasses_loopback_ = false;
    } else if (pattern.contains('/')) {
      return std::unexpected("'" + std::string(pattern) +
                             "' is not a host pattern, such as *.example.com or host:8080");
    } else if (!pattern.empty()) {
      rules.bypassed_.push_back((pattern.starts_with('.') ? "*" : "") + std::string(pattern));
    }
  }
  return rules;
}

std::string ProxyRules::ProxyFor(const Url& url) const {
  const std::string host(url.Hostname());
  const std::string with_port = host + ':' + std::to_string(url.EffectivePort());
  const auto is_bypassed = [&](const std::string& pattern) {
    if (pattern == "<local>") return host.find_first_of(".:") == std::string::npos;
    return pattern == host || fnmatch(pattern.c_str(), host.c_str(), 0) == 0 ||
           fnmatch(pattern.c_str(), with_port.c_str(), 0) == 0;
  };
  if ((bypasses_loopback_ && IsLoopbackHost(host)) || std::ranges::any_of(bypassed_, is_bypassed)) return "";
  for (const std::string& scheme : {std::string(url.Scheme()), std::string()}) {
    if (by_scheme_.contains(scheme)) return by_scheme_.at(scheme);
  }
  return "";
}

}  // namespace bulkhead
