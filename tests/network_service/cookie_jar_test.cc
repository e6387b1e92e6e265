#include "network_service/cookies/cookie_jar.h"

#include <gtest/gtest.h>

#include <map>

#include "base/ascii.h"
#include "tests/support/shared_data.h"

namespace bulkhead::network {

class CookieJarTest : public ::testing::Test {
 protected:
  static constexpr CookieTime kIn2020 = int64_t{1'600'000'000} * 1'000'000;

  void Set(std::string_view url, std::string_view line) { jar_.Store(line, *Url::Parse(url), access_); }
  std::string Get(std::string_view url) { return jar_.Retrieve(*Url::Parse(url), access_); }

  CookieAccess access_ = {.now = kIn2020};
  CookieJar jar_{[](const proto::Cookie&, bool) {}};
};

TEST_F(CookieJarTest, PassesThePublicCases) {
  const std::optional<std::string> folder = testing::SharedData("http-state/cases");
  if (!folder) GTEST_SKIP();
  // The cases are older than RFC 6265bis, which wins where they differ.
  const std::map<std::string, std::string> differences = {
      {"attribute0023", "foo=bar"},        // The last Path counts, and it matches.
      {"optional-domain0042", "foo=bar"},  // An empty Domain is no longer skipped: it makes the cookie host-only.
  };
  for (const std::string& path : testing::ListFiles(*folder, "-test")) {
    const std::string stem = path.substr(0, path.size() - 5);
    const std::string name = stem.substr(stem.rfind('/') + 1);
    const Url url = *Url::Parse("http://home.example.org:8888/cookie-parser?" + name);
    Url next = *Url::Parse("/cookie-parser-result?" + name, &url);
    CookieJar jar([](const proto::Cookie&, bool) {});
    const std::string headers = testing::ReadFile(path);
    for (const std::string_view line : Split(headers, '\n')) {
      if (line.starts_with("Set-Cookie:")) jar.Store(Trim(line.substr(11), " \t\r"), url, access_);
      if (line.starts_with("Location:")) next = *Url::Parse(line.substr(9), &url);
    }
    const std::string expected = testing::ReadFile(stem + "-expected");
    const std::string_view header =
        expected.starts_with("Cookie:") ? Trim(std::string_view(expected).substr(7), " \r\n") : "";
    const auto difference = differences.find(name);
    EXPECT_EQ(jar.Retrieve(next, access_), difference == differences.end() ? header : difference->second) << name;
  }
}

TEST_F(CookieJarTest, ADomainMustBeOfTheSameSite) {
  Set("http://www.example.co.uk/", "shared=1; Domain=.Example.co.uk");
  Set("http://www.example.co.uk/", "suffix=1; Domain=co.uk");
  Set("http://www.example.co.uk/", "foreign=1; Domain=ample.co.uk");
  EXPECT_EQ(Get("http://shop.example.co.uk/"), "shared=1");
  EXPECT_EQ(Get("http://ample.co.uk/"), "");
}

TEST_F(CookieJarTest, AnInsecurePageCannotTouchSecureCookies) {
  Set("https://a.test/", "id=1; Secure");
  Set("https://a.test/", "__Host-ok=1; Secure; Path=/");
  Set("https://a.test/", "__Host-bad=1; Secure; Path=/; Domain=a.test");
  Set("http://a.test/", "id=2");
  Set("http://a.test/", "other=1; Secure");
  EXPECT_EQ(Get("https://a.test/"), "id=1; __Host-ok=1");
  EXPECT_EQ(Get("http://a.test/"), "");
}

TEST_F(CookieJarTest, SameSiteDecidesWhoGetsThem) {
  for (const char* line : {"strict=1; SameSite=Strict", "plain=1", "none=1; SameSite=None; Secure"})
    Set("https://a.test/", line);
  access_.context = SameSiteContext::kCrossSiteNavigation;
  EXPECT_EQ(Get("https://a.test/"), "plain=1; none=1");
  access_.context = SameSiteContext::kCrossSite;
  Set("https://a.test/", "tracker=1");
  EXPECT_EQ(Get("https://a.test/"), "none=1");
}

TEST_F(CookieJarTest, CookiesExpireAndASiteHasALimit) {
  Set("http://a.test/", "brief=1; Max-Age=5");
  access_.now += 5'000'000;
  EXPECT_EQ(Get("http://a.test/"), "");
  for (size_t i = 0; i <= CookieJar::kMaxCookiesPerSite; ++i) Set("http://a.test/", std::to_string(i) + "=x");
  EXPECT_TRUE(Get("http://a.test/").starts_with("1=x; 2=x"));
}

TEST_F(CookieJarTest, AFullJarLosesItsOldestWhoeverFillsIt) {
  size_t evicted = 0;
  CookieJar jar([&](const proto::Cookie&, bool removed) { evicted += removed; }, /*capacity=*/1000);
  proto::CookieChange change;
  for (int i = 0; i <= 1000; ++i) {
    change.mutable_cookie()->set_domain("site" + std::to_string(i) + ".test");
    change.mutable_cookie()->set_value("x");
    change.mutable_cookie()->set_path("/");
    change.mutable_cookie()->set_created(i);
    jar.Apply(change);
  }
  EXPECT_EQ(evicted, 101u);
  EXPECT_EQ(jar.Retrieve(*Url::Parse("http://site100.test/"), access_), "");
  EXPECT_EQ(jar.Retrieve(*Url::Parse("http://site101.test/"), access_), "x");
}

TEST_F(CookieJarTest, ALoginThatPostsBackFromAnotherSiteKeepsItsCookies) {
  Set("https://a.test/", "plain=1");
  access_.context = SameSiteContext::kCrossSitePost;
  Set("https://a.test/", "lax=1; SameSite=Lax");
  EXPECT_EQ(Get("https://a.test/"), "plain=1");
  access_.now += 121'000'000;
  EXPECT_EQ(Get("https://a.test/"), "");
  access_.context = SameSiteContext::kSameSite;
  EXPECT_EQ(Get("https://a.test/"), "plain=1; lax=1");
}

}  // namespace bulkhead::network
