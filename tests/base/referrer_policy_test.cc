#include "base/http/referrer_policy.h"

#include <gtest/gtest.h>

#include <array>

namespace bulkhead {

TEST(ReferrerPolicyTest, EachPolicyTellsWhatItPromises) {
  const Url page = *Url::Parse("https://me:key@a.test/private?q#f");
  constexpr const char* kWhole = "https://a.test/private?q";
  constexpr const char* kOrigin = "https://a.test/";
  const std::array destinations = {"https://a.test/x", "https://b.test/", "http://a.test/"};
  const auto rows = std::to_array<std::pair<const char*, std::array<const char*, 3>>>({
      {"no-referrer", {"", "", ""}},
      {"no-referrer-when-downgrade", {kWhole, kWhole, ""}},
      {"same-origin", {kWhole, "", ""}},
      {"origin", {kOrigin, kOrigin, kOrigin}},
      {"strict-origin", {kOrigin, kOrigin, ""}},
      {"origin-when-cross-origin", {kWhole, kOrigin, kOrigin}},
      {"Strict-Origin-When-Cross-Origin", {kWhole, kOrigin, ""}},
      {"unsafe-url", {kWhole, kWhole, kWhole}},
  });
  for (const auto& [name, told] : rows) {
    for (size_t i = 0; i < destinations.size(); ++i) {
      const auto referrer = DetermineReferrer(page, *Url::Parse(destinations[i]), *ParseReferrerPolicy(name));
      EXPECT_EQ(referrer ? referrer->Href() : "", told[i]) << name << " to " << destinations[i];
    }
  }
  EXPECT_FALSE(DetermineReferrer(*Url::Parse("file:///home/a.html"), page, ReferrerPolicy::kUnsafeUrl));
}

TEST(ReferrerPolicyTest, TheLastKnownNameInTheHeaderCounts) {
  HttpHeaders headers;
  EXPECT_FALSE(ReferrerPolicyOf(headers));
  headers.Append("referrer-policy", "origin, no-referrer, something-new");
  EXPECT_EQ(ReferrerPolicyOf(headers), ReferrerPolicy::kNoReferrer);
}

}  // namespace bulkhead
