#include "renderer_process/loader/security_policies.h"

#include <algorithm>
#include <array>
#include <utility>

#include "renderer_process/loader/fetcher.h"

namespace bulkhead::loader {
namespace {

std::string SampleFor(const ContentSecurityPolicy::Directive& directive, std::string_view source) {
  constexpr size_t kSampleLength = 40;
  return directive.Has("'report-sample'") ? std::string(source.substr(0, kSampleLength)) : "";
}

// A WebSocket is fetched with http or https, but a policy knows it by its own scheme.
Url UrlForPolicies(const Request& request) {
  Url url = request.url;
  if (request.mode == RequestMode::kWebSocket) url.SetProtocol(url.Scheme() == "https" ? "wss" : "ws");
  return url;
}

}  // namespace

std::string_view EffectiveDirectiveOf(const Request& request) {
  if (request.is_worker) return "worker-src";
  constexpr std::array kByDestination = {"connect-src", "script-src-elem", "style-src-elem", "img-src", "font-src"};
  return kByDestination.at(std::to_underlying(request.destination));
}

void SecurityPolicies::Report(const Violation& violation) const {
  if (on_violation_) on_violation_(violation);
}

void SecurityPolicies::Add(ContentSecurityPolicy policy) {
  if (!is_bypassed_) policies_.push_back(std::move(policy));
}

void SecurityPolicies::Replace(PolicyList policies) {
  if (!is_bypassed_) policies_ = std::move(policies);
}

bool SecurityPolicies::AllowsRequest(Request& request, bool is_guess) const {
  if (policies_.empty() || request.is_exempt_from_policies) return true;
  request.upgrades_insecure = UpgradesInsecureRequests(policies_);
  if (request.upgrades_insecure) UpgradeIfInsecure(request.url);
  const std::string_view effective = EffectiveDirectiveOf(request);
  request.redirect_rules = RedirectRulesOf(policies_, effective, request.metadata);
  if (!is_guess) return AllowsUrl(effective, UrlForPolicies(request), request.metadata);
  return std::ranges::none_of(policies_, [&](const ContentSecurityPolicy& policy) {
    return policy.RefusesUrl(effective, request.url, request.metadata) != nullptr;
  });
}

void SecurityPolicies::ReportRedirects(std::string_view effective, const Url& url, const RequestMetadata& metadata,
                                       const Url* final_url, std::string_view error) const {
  for (const ContentSecurityPolicy& policy : policies_) {
    const ContentSecurityPolicy::Directive* directive = policy.RuleForUrl(effective, metadata);
    if (!directive) continue;
    const RedirectRule rule = {*directive, policy.Self()};
    // The page is told only of the URL that it asked for.
    if (policy.ReportsOnly() ? final_url && rule.Allows(url) && !rule.Allows(*final_url) : error == rule.Refusal())
      Report({policy, effective, directive->Serialize(), url.Href()});
  }
}

bool SecurityPolicies::AllowsUrl(std::string_view effective, const Url& url, const RequestMetadata& metadata,
                                 ScriptObject* element) const {
  bool allows = true;
  for (const ContentSecurityPolicy& policy : policies_) {
    const ContentSecurityPolicy::Directive* directive = policy.RefusesUrl(effective, url, metadata);
    if (!directive) continue;
    Report({policy, effective, directive->Serialize(), url.Href(), "", element});
    allows &= policy.ReportsOnly();
  }
  return allows;
}

bool SecurityPolicies::AllowsInline(std::string_view effective, std::string_view source, bool is_element,
                                    ScriptObject* element, const RequestMetadata& metadata) const {
  bool allows = true;
  for (const ContentSecurityPolicy& policy : policies_) {
    const ContentSecurityPolicy::Directive* directive = policy.RefusesInline(effective, source, is_element, metadata);
    if (!directive) continue;
    Report({policy, effective, directive->Serialize(), "inline", SampleFor(*directive, source), element});
    allows &= policy.ReportsOnly();
  }
  return allows;
}

std::string SecurityPolicies::RefusesEval(std::string_view source, bool is_wasm) const {
  std::string refusal;
  for (const ContentSecurityPolicy& policy : policies_) {
    const ContentSecurityPolicy::Directive* directive = policy.RefusesEval(is_wasm);
    if (!directive) continue;
    Report(
        {policy, "script-src", directive->Serialize(), is_wasm ? "wasm-eval" : "eval", SampleFor(*directive, source)});
    if (!policy.ReportsOnly()) refusal = directive->Serialize();
  }
  return refusal;
}

}  // namespace bulkhead::loader
