#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/http/content_security_policy.h"

namespace bulkhead {
class ScriptObject;
}

namespace bulkhead::loader {

struct Request;

// https://w3c.github.io/webappsec-csp/#violation
struct Violation {
  const ContentSecurityPolicy& policy;
  std::string_view effective_directive;
  std::string directive;  // As the policy has it.
  std::string resource;   // A URL, or "inline", "eval" or "wasm-eval".
  std::string sample = {};
  ScriptObject* element = nullptr;
};

// The Content Security Policies of one document or worker. Each Allows...() reports the violations that it finds, and
// is false if any is of a policy that is enforced. https://w3c.github.io/webappsec-csp/#global-object-csp-list
class SecurityPolicies {
 public:
  // It must run no script, and add no policy.
  void OnViolation(std::function<void(const Violation&)> handler) { on_violation_ = std::move(handler); }
  void Report(const Violation& violation) const;

  // For Page.setBypassCSP: no policy is taken on from now on.
  void Bypass() { is_bypassed_ = true; }
  bool IsBypassed() const { return is_bypassed_; }

  void Add(ContentSecurityPolicy policy);
  void Replace(PolicyList policies);
  const PolicyList& All() const { return policies_; }
  bool IsEmpty() const { return policies_.empty(); }

  // Of the response that brought them, for reports.
  uint16_t Status() const { return status_; }
  void SetStatus(uint16_t status) { status_ = status; }

  // Upgrades the request, and gives it the rules for its redirects. It reports nothing if the request `is_guess`.
  bool AllowsRequest(Request& request, bool is_guess = false) const;
  // Reports what the redirects of a request to `url` have violated. It has either failed, or reached `final_url`.
  void ReportRedirects(std::string_view effective, const Url& url, const RequestMetadata& metadata,
                       const Url* final_url, std::string_view error) const;

  bool AllowsUrl(std::string_view effective, const Url& url, const RequestMetadata& metadata = {},
                 ScriptObject* element = nullptr) const;
  bool AllowsInline(std::string_view effective, std::string_view source, bool is_element, ScriptObject* element,
                    const RequestMetadata& metadata = {}) const;
  // Gives the directive that forbids it, or nothing.
  std::string RefusesEval(std::string_view source, bool is_wasm) const;

 private:
  PolicyList policies_;
  bool is_bypassed_ = false;
  uint16_t status_ = 0;
  std::function<void(const Violation&)> on_violation_;
};

// https://w3c.github.io/webappsec-csp/#effective-directive-for-a-request
std::string_view EffectiveDirectiveOf(const Request& request);

inline constexpr const char* kBlockedByPolicy = "net::ERR_BLOCKED_BY_CSP (the Content Security Policy forbids it)";

}  // namespace bulkhead::loader
