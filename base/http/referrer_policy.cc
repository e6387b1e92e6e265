#include "base/http/referrer_policy.h"

#include <array>
#include <utility>

#include "base/ascii.h"
#include "base/url/origin.h"
#include "base/url/site.h"

namespace bulkhead {
namespace {

constexpr auto kReferrerPolicyNames = std::to_array<std::string_view>(
    {"strict-origin-when-cross-origin", "no-referrer", "no-referrer-when-downgrade", "same-origin", "origin",
     "strict-origin", "origin-when-cross-origin", "unsafe-url"});

}  // namespace

std::optional<ReferrerPolicy> ParseReferrerPolicy(std::string_view name) {
  for (size_t index = 0; index < kReferrerPolicyNames.size(); ++index) {
    if (EqualsIgnoringAsciiCase(name, kReferrerPolicyNames[index])) return static_cast<ReferrerPolicy>(index);
  }
  return std::nullopt;
}

// https://html.spec.whatwg.org/multipage/semantics.html#meta-referrer
std::optional<ReferrerPolicy> ParseMetaReferrerPolicy(std::string_view name) {
  if (EqualsIgnoringAsciiCase(name, "never")) return ReferrerPolicy::kNoReferrer;
  if (EqualsIgnoringAsciiCase(name, "default")) return ReferrerPolicy::kStrictOriginWhenCrossOrigin;
  if (EqualsIgnoringAsciiCase(name, "always")) return ReferrerPolicy::kUnsafeUrl;
  if (EqualsIgnoringAsciiCase(name, "origin-when-crossorigin")) return ReferrerPolicy::kOriginWhenCrossOrigin;
  return ParseReferrerPolicy(name);
}

std::optional<ReferrerPolicy> ReferrerPolicyOf(const HttpHeaders& headers) {
  std::optional<ReferrerPolicy> last;
  for (const std::string& name : headers.GetAndSplit("Referrer-Policy")) {
    if (const std::optional<ReferrerPolicy> policy = ParseReferrerPolicy(name)) last = policy;
  }
  return last;
}

ReferrerPolicy ReferrerPolicyNumbered(uint32_t number) {
  return number < kReferrerPolicyNames.size() ? static_cast<ReferrerPolicy>(number) : ReferrerPolicy::kNoReferrer;
}

std::string_view NameOf(ReferrerPolicy policy) { return kReferrerPolicyNames[std::to_underlying(policy)]; }

std::optional<Url> DetermineReferrer(const Url& source, const Url& destination, ReferrerPolicy policy) {
  constexpr size_t kMaxLength = 4096;
  if (!source.IsHttp()) return std::nullopt;
  const Origin origin = Origin::Of(source);
  const bool is_same_origin = origin.IsSameOrigin(Origin::Of(destination));
  const bool is_downgrade = IsDowngrade(source, destination);
  const auto tell = [&](bool whole) {
    const std::string path = source.Pathname() + source.Search();
    return Url::Parse(origin.Serialize() + (whole && origin.Key().size() + path.size() <= kMaxLength ? path : "/"));
  };
  switch (policy) {
    case ReferrerPolicy::kStrictOriginWhenCrossOrigin: return is_downgrade ? std::nullopt : tell(is_same_origin);
    case ReferrerPolicy::kNoReferrerWhenDowngrade: return is_downgrade ? std::nullopt : tell(true);
    case ReferrerPolicy::kSameOrigin: return is_same_origin ? tell(true) : std::nullopt;
    case ReferrerPolicy::kOrigin: return tell(false);
    case ReferrerPolicy::kStrictOrigin: return is_downgrade ? std::nullopt : tell(false);
    case ReferrerPolicy::kOriginWhenCrossOrigin: return tell(is_same_origin);
    case ReferrerPolicy::kUnsafeUrl: return tell(true);
    case ReferrerPolicy::kNoReferrer: break;
  }
  return std::nullopt;
}

}  // namespace bulkhead
