#pragma once

#include <string>
#include <string_view>

#include "renderer_process/loader/security_policies.h"

namespace bulkhead::web {

class GlobalScope;

struct ScriptPlace {
  std::string url = {};  // Empty if no script is running.
  int line = 0;
  int column = 0;
};

// A sentence for the console, or for an exception. The arguments are those of a loader::Violation.
std::string DescribeViolation(std::string_view resource, std::string_view effective, std::string_view directive);

// Tells the console at once, and from a task the page and the policy's report-uri.
// https://w3c.github.io/webappsec-csp/#report-violation
void ReportViolation(GlobalScope& global, const loader::Violation& violation, const ScriptPlace& place);

}  // namespace bulkhead::web
