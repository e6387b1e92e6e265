// Content Security Policies, as they cross between processes.
#pragma once

#include <vector>

#include "base/http/content_security_policy.h"
#include "proto/fetch.pb.h"

namespace bulkhead::ipc {

inline proto::SecurityPolicy WritePolicy(const ContentSecurityPolicy& policy) {
  proto::SecurityPolicy message;
  message.set_text(policy.Text());
  message.set_self_url(policy.Self().Href());
  message.set_reports_only(policy.ReportsOnly());
  return message;
}

inline ContentSecurityPolicy ReadPolicy(const proto::SecurityPolicy& message) {
  return {message.text(), Url::Parse(message.self_url()).value_or(Url()), message.reports_only()};
}

inline void WriteRedirectRules(const std::vector<RedirectRule>& rules, proto::RedirectRules& message) {
  for (const RedirectRule& rule : rules) {
    proto::RedirectRules::Rule& written = *message.add_rules();
    written.set_directive(rule.directive.name);
    written.set_source_list(rule.directive.value);
    written.set_self_url(rule.self.Href());
  }
}

inline RedirectRule ReadRedirectRule(const proto::RedirectRules::Rule& message) {
  return {{message.directive(), message.source_list()}, Url::Parse(message.self_url()).value_or(Url())};
}

}  // namespace bulkhead::ipc
