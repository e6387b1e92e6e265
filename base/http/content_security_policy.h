#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/http/headers.h"
#include "base/url/url.h"

namespace bulkhead {

// The value of the directive in each enforced policy that has it. All of them must be obeyed.
// https://w3c.github.io/webappsec-csp/#parse-response-csp
std::vector<std::string> DirectivesNamed(const HttpHeaders& headers, std::string_view name);

// `self` is the URL that the policy came from. https://w3c.github.io/webappsec-csp/#match-url-to-source-list
bool MatchesSourceList(const Url& url, std::string_view source_list, const Url& self);

}  // namespace bulkhead
