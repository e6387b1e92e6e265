#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/http/headers.h"
#include "base/url/url.h"

namespace bulkhead {

// How much of its own URL a document tells the servers that it asks. The first is the default.
// https://w3c.github.io/webappsec-referrer-policy/#referrer-policies
enum class ReferrerPolicy : uint8_t {
  kStrictOriginWhenCrossOrigin,
  kNoReferrer,
  kNoReferrerWhenDowngrade,
  kSameOrigin,
  kOrigin,
  kStrictOrigin,
  kOriginWhenCrossOrigin,
  kUnsafeUrl,
};

// By its name, in any letter case.
std::optional<ReferrerPolicy> ParseReferrerPolicy(std::string_view name);
// <meta name=referrer> also knows four older names.
std::optional<ReferrerPolicy> ParseMetaReferrerPolicy(std::string_view name);
// The last one that Referrer-Policy names.
std::optional<ReferrerPolicy> ReferrerPolicyOf(const HttpHeaders& headers);
// From another process. A number that is no policy's gives the one that tells least.
ReferrerPolicy ReferrerPolicyNumbered(uint32_t number);
std::string_view NameOf(ReferrerPolicy policy);

// What is left of `source` for a request to `destination`.
// https://w3c.github.io/webappsec-referrer-policy/#determine-requests-referrer
std::optional<Url> DetermineReferrer(const Url& source, const Url& destination, ReferrerPolicy policy);

}  // namespace bulkhead
