#include "base/http/content_security_policy.h"

#include <algorithm>
#include <utility>

#include "base/ascii.h"
#include "base/http/integrity.h"
#include "base/http/words.h"
#include "base/url/percent_encoding.h"
#include "base/url/site.h"

namespace bulkhead {
namespace {

using Directive = ContentSecurityPolicy::Directive;

// Allowing a scheme also allows its secure form.
bool SchemePartMatches(std::string_view allowed, std::string_view scheme) {
  return allowed == scheme || (allowed == "http" && scheme == "https") || (allowed == "ws" && scheme == "wss");
}

bool IsSocketScheme(std::string_view scheme) { return scheme == "ws" || scheme == "wss"; }

bool MatchesSelf(const Url& url, const Url& self) {
  if (self.Scheme() == "file") return url.Scheme() == "file";
  if (!self.IsHttp() || url.Host() != self.Host()) return false;
  return url.Scheme() == "https" || url.Scheme() == "wss" ||
         (self.Scheme() == "http" && (url.Scheme() == "http" || url.Scheme() == "ws"));
}

// https://w3c.github.io/webappsec-csp/#match-url-to-source-expression
bool MatchesSourceExpression(const Url& url, std::string_view expression, const Url& self, bool is_redirected) {
  if (expression == "*") return url.IsHttp() || IsSocketScheme(url.Scheme()) || url.Scheme() == self.Scheme();
  if (expression.starts_with('\'')) return EqualsIgnoringAsciiCase(expression, "'self'") && MatchesSelf(url, self);
  if (expression.ends_with(':')) return SchemePartMatches(ToAsciiLower(Trim(expression, ":")), url.Scheme());

  std::string scheme = self.Scheme();
  if (const size_t end = expression.find("://"); end != std::string_view::npos) {
    scheme = ToAsciiLower(expression.substr(0, end));
    expression.remove_prefix(end + 3);
  }
  const std::string host = ToAsciiLower(TakeUntil(expression, ":/"));
  const std::string_view port = Trim(TakeUntil(expression, "/"), ":");
  if (!SchemePartMatches(scheme, url.Scheme()) || url.Hostname().empty()) return false;

  const bool is_wildcard = host == "*" || host.starts_with("*.");
  if (is_wildcard ? !url.Hostname().ends_with(host.substr(1)) : url.Hostname() != host) return false;
  const bool is_upgraded_port = port == "80" && url.EffectivePort() == 443;
  if (port.empty() ? url.Record().port.has_value()
                   : port != "*" && port != std::to_string(url.EffectivePort()) && !is_upgraded_port) {
    return false;
  }
  if (expression.empty() || is_redirected) return true;
  const std::string allowed = PercentDecode(TakeUntil(expression, "?#"));
  const std::string path = PercentDecode(url.Pathname());
  return allowed.ends_with('/') ? path.starts_with(allowed) : path == allowed;
}

// Between its quotes, or empty if it has none.
std::string_view QuotedPart(std::string_view source) {
  return source.size() > 2 && source.starts_with('\'') && source.ends_with('\'') ? Trim(source, "'") : "";
}

std::optional<std::string_view> NonceIn(std::string_view source) {
  const std::string_view quoted = QuotedPart(source);
  return StartsWithIgnoringAsciiCase(quoted, "nonce-") ? std::optional(quoted.substr(6)) : std::nullopt;
}

bool HasNonce(const Directive& directive, std::string_view nonce) {
  return !nonce.empty() && std::ranges::contains(WordsOf(directive.value), nonce, NonceIn);
}

std::vector<Digest> HashSourcesOf(const Directive& directive) {
  std::vector<Digest> digests;
  for (const std::string_view source : WordsOf(directive.value)) {
    if (std::optional<Digest> digest = Digest::Parse(QuotedPart(source))) digests.push_back(*std::move(digest));
  }
  return digests;
}

// https://w3c.github.io/webappsec-csp/#match-integrity-metadata-to-source-list
bool VouchesFor(const Directive& directive, std::string_view integrity) {
  const std::vector<Digest> wanted = ParseIntegrityMetadata(integrity);
  if (wanted.empty()) return false;
  const std::vector<Digest> listed = HashSourcesOf(directive);
  return std::ranges::all_of(wanted, [&](const Digest& digest) { return std::ranges::contains(listed, digest); });
}

bool IsDynamic(const Directive& directive, std::string_view effective) {
  return (effective.starts_with("script-src") || effective == "worker-src") && directive.Has("'strict-dynamic'");
}

}  // namespace

bool ContentSecurityPolicy::Directive::Has(std::string_view keyword) const {
  return std::ranges::any_of(WordsOf(value),
                             [keyword](std::string_view source) { return EqualsIgnoringAsciiCase(source, keyword); });
}

ContentSecurityPolicy::ContentSecurityPolicy(std::string_view text, Url self, bool reports_only)
    : text_(TrimAsciiWhitespace(text)), self_(std::move(self)), reports_only_(reports_only) {
  for (std::string_view directive : Split(text, ';')) {
    directive = TrimAsciiWhitespace(directive);
    if (directive.empty() || !IsAscii(directive)) continue;
    std::string name = ToAsciiLower(TakeUntil(directive, " \t\n\f\r"));
    directives_.push_back({std::move(name), std::string(TrimAsciiWhitespace(directive))});
  }
}

PolicyList ContentSecurityPolicy::AllIn(const HttpHeaders& headers, const Url& self) {
  PolicyList policies;
  for (const auto& [name, value] : headers) {
    const bool reports_only = EqualsIgnoringAsciiCase(name, "Content-Security-Policy-Report-Only");
    if (!reports_only && !EqualsIgnoringAsciiCase(name, "Content-Security-Policy")) continue;
    for (const std::string_view text : Split(value, ',')) policies.emplace_back(text, self, reports_only);
  }
  return policies;
}

// https://html.spec.whatwg.org/multipage/semantics.html#attr-meta-http-equiv-content-security-policy
ContentSecurityPolicy ContentSecurityPolicy::FromMeta(std::string_view content, Url self) {
  std::string text;
  for (const Directive& directive : ContentSecurityPolicy(content, Url(), false).directives_) {
    if (directive.name == "report-uri" || directive.name == "frame-ancestors" || directive.name == "sandbox") continue;
    text.append(text.empty() ? "" : "; ").append(directive.Serialize());
  }
  return {text, std::move(self), /*reports_only=*/false};
}

// Of two with one name, the first counts.
const Directive* ContentSecurityPolicy::Find(std::string_view name) const {
  const auto found = std::ranges::find(directives_, name, &Directive::name);
  return found == directives_.end() ? nullptr : &*found;
}

const Directive* ContentSecurityPolicy::Governing(std::string_view effective) const {
  if (const Directive* own = Find(effective)) return own;
  if (effective.ends_with("-elem") || effective.ends_with("-attr")) {
    return Governing(effective.substr(0, effective.rfind('-')));
  }
  if (effective == "frame-src") return Governing("child-src");
  if (effective == "worker-src") return Find("child-src") ? Find("child-src") : Governing("script-src");
  return effective.ends_with("-src") ? Find("default-src") : nullptr;
}

// https://w3c.github.io/webappsec-csp/#script-pre-request
const Directive* ContentSecurityPolicy::RuleForUrl(std::string_view effective, const RequestMetadata& metadata) const {
  const Directive* directive = Governing(effective);
  if (!directive || HasNonce(*directive, metadata.nonce)) return nullptr;
  if (effective == "script-src-elem" && VouchesFor(*directive, metadata.integrity)) return nullptr;
  return IsDynamic(*directive, effective) && !metadata.is_parser_inserted ? nullptr : directive;
}

const Directive* ContentSecurityPolicy::RefusesUrl(std::string_view effective, const Url& url,
                                                   const RequestMetadata& metadata, bool is_redirected) const {
  const Directive* directive = RuleForUrl(effective, metadata);
  if (!directive || IsDynamic(*directive, effective)) return directive;
  return MatchesSourceList(url, directive->value, self_, is_redirected) ? nullptr : directive;
}

const Directive* ContentSecurityPolicy::RefusesInline(std::string_view effective, std::string_view source,
                                                      bool is_element, const RequestMetadata& metadata) const {
  const Directive* directive = Governing(effective);
  if (!directive || (is_element && HasNonce(*directive, metadata.nonce))) return nullptr;
  const bool is_dynamic = IsDynamic(*directive, effective);
  if (is_dynamic && is_element && !metadata.is_parser_inserted) return nullptr;

  // Beside any of these, 'unsafe-inline' is only there for old browsers.
  const std::vector<Digest> hashes = HashSourcesOf(*directive);
  const bool has_nonces =
      std::ranges::any_of(WordsOf(directive->value), [](std::string_view item) { return NonceIn(item).has_value(); });
  if (!is_dynamic && !has_nonces && hashes.empty() && directive->Has("'unsafe-inline'")) return nullptr;

  if (!is_element && !directive->Has("'unsafe-hashes'")) return directive;
  return std::ranges::any_of(hashes, [source](const Digest& hash) { return hash.IsOf(source); }) ? nullptr : directive;
}

const Directive* ContentSecurityPolicy::RefusesEval(bool is_wasm) const {
  const Directive* directive = Governing("script-src");
  if (!directive || directive->Has("'unsafe-eval'")) return nullptr;
  return is_wasm && directive->Has("'wasm-unsafe-eval'") ? nullptr : directive;
}

bool RedirectRule::Allows(const Url& url) const {
  return MatchesSourceList(url, directive.value, self, /*is_redirected=*/true);
}

std::string RedirectRule::Refusal() const {
  return "net::ERR_BLOCKED_BY_CSP (a redirect violates \"" + directive.Serialize() + "\")";
}

std::vector<RedirectRule> RedirectRulesOf(const PolicyList& policies, std::string_view effective,
                                          const RequestMetadata& metadata) {
  std::vector<RedirectRule> rules;
  for (const ContentSecurityPolicy& policy : policies) {
    const Directive* directive = policy.ReportsOnly() ? nullptr : policy.RuleForUrl(effective, metadata);
    if (directive) rules.push_back({*directive, policy.Self()});
  }
  return rules;
}

bool UpgradesInsecureRequests(const PolicyList& policies) {
  return std::ranges::any_of(policies, [](const ContentSecurityPolicy& policy) {
    return !policy.ReportsOnly() && policy.Find("upgrade-insecure-requests");
  });
}

void UpgradeIfInsecure(Url& url) {
  if (url.Scheme() == "http" && !IsTrustworthyHttpUrl(url)) url.SetProtocol("https");
}

std::vector<std::string> DirectivesNamed(const HttpHeaders& headers, std::string_view name) {
  std::vector<std::string> values;
  for (const ContentSecurityPolicy& policy : ContentSecurityPolicy::AllIn(headers, Url())) {
    if (const Directive* directive = policy.ReportsOnly() ? nullptr : policy.Find(name))
      values.push_back(directive->value);
  }
  return values;
}

bool MatchesSourceList(const Url& url, std::string_view source_list, const Url& self, bool is_redirected) {
  return std::ranges::any_of(WordsOf(source_list), [&](std::string_view expression) {
    return MatchesSourceExpression(url, expression, self, is_redirected);
  });
}

}  // namespace bulkhead
