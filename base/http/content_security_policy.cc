#include "base/http/content_security_policy.h"

#include "base/ascii.h"
#include "base/url/origin.h"

namespace bulkhead {
namespace {

constexpr std::string_view kPolicyWhitespace = " \t\n\f\r";

// Allowing a scheme also allows its secure form.
bool SchemePartMatches(std::string_view allowed, std::string_view scheme) {
  return allowed == scheme || (allowed == "http" && scheme == "https") || (allowed == "ws" && scheme == "wss");
}

// https://w3c.github.io/webappsec-csp/#match-url-to-source-expression
bool MatchesSourceExpression(const Url& url, std::string_view expression, const Url& self) {
  if (expression == "*") return url.IsHttp() || url.Scheme() == self.Scheme();
  if (EqualsIgnoringAsciiCase(expression, "'self'")) {
    const bool is_upgrade = self.Scheme() == "http" && url.Scheme() == "https" && url.Host() == self.Host();
    return is_upgrade || Origin::Of(url).IsSameOrigin(Origin::Of(self));
  }
  if (expression.ends_with(':')) return SchemePartMatches(ToAsciiLower(Trim(expression, ":")), url.Scheme());

  std::string scheme = self.Scheme();
  if (const size_t end = expression.find("://"); end != std::string_view::npos) {
    scheme = ToAsciiLower(expression.substr(0, end));
    expression.remove_prefix(end + 3);
  }
  const std::string host = ToAsciiLower(TakeUntil(expression, ":/"));
  const std::string_view port = Trim(TakeUntil(expression, "/"), ":");
  const std::string_view path = expression;
  if (!SchemePartMatches(scheme, url.Scheme()) || url.Hostname().empty()) return false;
  const bool is_wildcard = host == "*" || host.starts_with("*.");
  if (is_wildcard ? !url.Hostname().ends_with(host.substr(1)) : url.Hostname() != host) return false;
  if (port.empty() ? url.Record().port.has_value() : port != "*" && port != std::to_string(url.EffectivePort())) {
    return false;
  }
  return path.empty() || (path.ends_with('/') ? url.Pathname().starts_with(path) : url.Pathname() == path);
}

}  // namespace

std::vector<std::string> DirectivesNamed(const HttpHeaders& headers, std::string_view name) {
  std::vector<std::string> values;
  const std::string policies = headers.Get("Content-Security-Policy").value_or("");
  for (const std::string_view policy : Split(policies, ',')) {
    for (std::string_view directive : Split(policy, ';')) {
      directive = TrimAsciiWhitespace(directive);
      if (!EqualsIgnoringAsciiCase(TakeUntil(directive, kPolicyWhitespace), name)) continue;
      values.emplace_back(directive);
      break;  // Within a policy, the first counts.
    }
  }
  return values;
}

bool MatchesSourceList(const Url& url, std::string_view source_list, const Url& self) {
  while (!(source_list = TrimAsciiWhitespace(source_list)).empty()) {
    if (MatchesSourceExpression(url, TakeUntil(source_list, kPolicyWhitespace), self)) return true;
  }
  return false;
}

}  // namespace bulkhead
