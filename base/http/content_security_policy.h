// https://w3c.github.io/webappsec-csp/
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/http/headers.h"
#include "base/url/url.h"

namespace bulkhead {

// What the element behind a request says of it. https://fetch.spec.whatwg.org/#concept-request-nonce-metadata
struct RequestMetadata {
  std::string nonce = {};
  std::string integrity = {};
  bool is_parser_inserted = false;
};

// One policy. A document may have many, and must obey them all. Each function takes an effective directive, such as
// "script-src-elem", and gives the directive of this policy that stands in the way, or null.
class ContentSecurityPolicy {
 public:
  struct Directive {
    bool Has(std::string_view keyword) const;
    // "script-src 'self'"
    std::string Serialize() const { return value.empty() ? name : name + ' ' + value; }

    std::string name;
    std::string value;
  };

  // `self` is the URL that it came with. https://w3c.github.io/webappsec-csp/#parse-serialized-policy
  ContentSecurityPolicy(std::string_view text, Url self, bool reports_only);
  // https://w3c.github.io/webappsec-csp/#parse-response-csp
  static std::vector<ContentSecurityPolicy> AllIn(const HttpHeaders& headers, const Url& self);
  // An element may not say where reports go, nor what only a header can say in time.
  static ContentSecurityPolicy FromMeta(std::string_view content, Url self);

  const std::string& Text() const { return text_; }
  const Url& Self() const { return self_; }
  bool ReportsOnly() const { return reports_only_; }
  const Directive* Find(std::string_view name) const;

  // The directive that the request's URL must match. Null if there is none, or if the metadata vouches for any URL.
  const Directive* RuleForUrl(std::string_view effective, const RequestMetadata& metadata = {}) const;
  // https://w3c.github.io/webappsec-csp/#should-block-request
  const Directive* RefusesUrl(std::string_view effective, const Url& url, const RequestMetadata& metadata = {},
                              bool is_redirected = false) const;
  // `is_element` is false for an attribute and for a javascript: URL.
  // https://w3c.github.io/webappsec-csp/#match-element-to-source-list
  const Directive* RefusesInline(std::string_view effective, std::string_view source, bool is_element,
                                 const RequestMetadata& metadata = {}) const;
  // https://w3c.github.io/webappsec-csp/#can-compile-strings
  const Directive* RefusesEval(bool is_wasm) const;

 private:
  // https://w3c.github.io/webappsec-csp/#directive-fallback-list
  const Directive* Governing(std::string_view effective) const;

  std::string text_;
  Url self_;
  bool reports_only_;
  std::vector<Directive> directives_;
};

using PolicyList = std::vector<ContentSecurityPolicy>;

// A directive that every redirect of a request must match. The network service follows them, so it is told these.
struct RedirectRule {
  bool Allows(const Url& url) const;
  // The error that ends a fetch which breaks it.
  std::string Refusal() const;

  ContentSecurityPolicy::Directive directive;
  Url self;
};
std::vector<RedirectRule> RedirectRulesOf(const PolicyList& policies, std::string_view effective,
                                          const RequestMetadata& metadata = {});

// https://w3c.github.io/webappsec-upgrade-insecure-requests/
bool UpgradesInsecureRequests(const PolicyList& policies);
void UpgradeIfInsecure(Url& url);

// The value of the directive in each enforced policy that has it.
std::vector<std::string> DirectivesNamed(const HttpHeaders& headers, std::string_view name);

// After a redirect paths do not count, or a page could find out where another site sends the user.
// https://w3c.github.io/webappsec-csp/#match-url-to-source-list
bool MatchesSourceList(const Url& url, std::string_view source_list, const Url& self, bool is_redirected = false);

}  // namespace bulkhead
