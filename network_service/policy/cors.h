#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/http/headers.h"

// How a server lets another origin read its answers. Each check gives the reason for a refusal, or nothing.
// https://fetch.spec.whatwg.org/#http-cors-protocol
namespace bulkhead::network {

// The names, lower-cased and sorted, of the headers that need a preflight.
std::vector<std::string> CorsUnsafeHeaderNames(const HttpHeaders& headers);

// https://fetch.spec.whatwg.org/#concept-cors-check
std::optional<std::string> CheckCors(const HttpHeaders& response, std::string_view origin, bool with_credentials);

// The part of the preflight fetch that follows its CORS check. https://fetch.spec.whatwg.org/#cors-preflight-fetch
std::optional<std::string> CheckPreflight(const HttpHeaders& response, std::string_view method,
                                          const std::vector<std::string>& unsafe_names, bool with_credentials);

// https://fetch.spec.whatwg.org/#concept-filtered-response-cors
HttpHeaders CorsExposedHeaders(const HttpHeaders& response, bool with_credentials);

}  // namespace bulkhead::network
