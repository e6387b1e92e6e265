#include <gtest/gtest.h>

#include <array>

#include "browser_process/navigation/navigation_policy.h"

namespace bulkhead::browser {

TEST(FramingPolicyTest, ObeysBothHeaders) {
  struct Row {
    const char* header;
    const char* value;
    const char* embedder;
    bool allowed;
  };
  constexpr const char* kOld = "X-Frame-Options";
  constexpr const char* kNew = "Content-Security-Policy";
  const auto rows = std::to_array<Row>({
      {kOld, "Deny", "https://a.test", false},
      {kOld, "SAMEORIGIN", "https://a.test", true},
      {kOld, "SAMEORIGIN", "https://www.a.test", false},
      {kOld, "SAMEORIGIN, ALLOWALL", "https://a.test", false},
      {kOld, "ALLOW-FROM https://c.test", "https://b.test", true},
      {kNew, "img-src 'none'", "https://b.test", true},
      {kNew, "frame-ancestors 'none'", "https://a.test", false},
      {kNew, "img-src *; FRAME-ANCESTORS 'self' *.b.test", "https://www.b.test", true},
      {kNew, "frame-ancestors *.b.test", "https://b.test", false},
      {kNew, "frame-ancestors b.test", "https://b.test:8443", false},
      {kNew, "frame-ancestors http://b.test:*", "https://b.test:8443", true},
      {kNew, "frame-ancestors https:", "http://b.test", false},
      {kNew, "frame-ancestors *, frame-ancestors 'self'", "https://b.test", false},
      {kNew, "frame-ancestors *", "data:,", false},
  });
  for (const Row& row : rows) {
    HttpHeaders headers;
    headers.Append(row.header, row.value);
    const std::array ancestors = {Origin::Of(*Url::Parse(row.embedder))};
    EXPECT_EQ(MayBeFramed(headers, *Url::Parse("https://a.test/page"), ancestors), row.allowed) << row.value;
  }
}

}  // namespace bulkhead::browser
