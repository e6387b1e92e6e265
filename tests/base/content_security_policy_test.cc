#include "base/http/content_security_policy.h"

#include <gtest/gtest.h>

#include "base/http/integrity.h"

namespace bulkhead {
namespace {

// Of "abc".
constexpr const char* kAbcHash = "sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=";

ContentSecurityPolicy PolicyAt(const std::string& text, const char* self = "https://a.test/page") {
  return {text, *Url::Parse(self), /*reports_only=*/false};
}

}  // namespace

TEST(ContentSecurityPolicyTest, MatchesUrls) {
  struct Row {
    const char* sources;
    const char* url;
    bool allowed;
  };
  for (const Row& row : std::initializer_list<Row>{{"'self'", "https://a.test/x", true},
                                                   {"'SELF'", "wss://a.test/x", true},
                                                   {"'self'", "http://a.test/x", false},
                                                   {"'self'", "https://a.test:8443/", false},
                                                   {"'self'", "blob:https://a.test/1", false},
                                                   {"*", "data:,", false},
                                                   {"data:", "data:,", true},
                                                   {"'none'", "https://a.test/", false},
                                                   {"", "https://a.test/", false},
                                                   {"*.b.test", "https://x.b.test/", true},
                                                   {"*.b.test", "https://b.test/", false},
                                                   {"http://b.test:80", "https://b.test/", true},
                                                   {"b.test:*", "https://b.test:1/", true},
                                                   {"b.test/js/", "https://b.test/js/a.js", true},
                                                   {"b.test/js", "https://b.test/js/a.js", false},
                                                   {"b.test/a%20b", "https://b.test/a b?q", true}}) {
    const ContentSecurityPolicy policy = PolicyAt(std::string("default-src ") + row.sources);
    EXPECT_EQ(!policy.RefusesUrl("img-src", *Url::Parse(row.url)), row.allowed) << row.sources << ' ' << row.url;
  }
  EXPECT_FALSE(PolicyAt("img-src b.test/js/").RefusesUrl("img-src", *Url::Parse("https://b.test/"), {}, true));
}

TEST(ContentSecurityPolicyTest, FallsBackToTheNearestDirective) {
  const ContentSecurityPolicy policy = PolicyAt("default-src 'none'; Script-Src 'none'; script-src *");
  const Url url = *Url::Parse("https://b.test/");
  EXPECT_EQ(policy.RefusesUrl("script-src-elem", url)->Serialize(), "script-src 'none'");
  EXPECT_EQ(policy.RefusesUrl("worker-src", url)->name, "script-src");
  EXPECT_EQ(policy.RefusesUrl("frame-src", url)->name, "default-src");
  EXPECT_FALSE(policy.RefusesUrl("form-action", url));
  EXPECT_FALSE(policy.RefusesUrl("base-uri", url));
}

TEST(ContentSecurityPolicyTest, NoncesAndHashesOverruleUnsafeInline) {
  const std::string hash = std::string("'") + kAbcHash + "'";
  const auto allows = [](const std::string& sources, bool is_element, const std::string& nonce = "") {
    return !PolicyAt("script-src " + sources).RefusesInline("script-src-elem", "abc", is_element, {nonce, "", true});
  };
  EXPECT_TRUE(allows("'unsafe-inline'", true));
  EXPECT_FALSE(allows("'unsafe-inline' 'nonce-n'", true));
  EXPECT_FALSE(allows("'unsafe-inline' 'strict-dynamic'", true));
  EXPECT_TRUE(allows("'nonce-n'", true, "n"));
  EXPECT_FALSE(allows("'nonce-n'", true, "N"));
  EXPECT_FALSE(allows("'nonce-n'", false, "n"));
  EXPECT_TRUE(allows(hash, true));
  EXPECT_FALSE(allows(hash, false));
  EXPECT_TRUE(allows(hash + " 'unsafe-hashes'", false));
}

TEST(IntegrityTest, TheStrongestKnownHashCounts) {
  EXPECT_TRUE(MatchesIntegrity("abc", kAbcHash));
  EXPECT_FALSE(MatchesIntegrity("abd", kAbcHash));
  EXPECT_FALSE(MatchesIntegrity("abc", std::string(kAbcHash) + " sha512-AAAA"));
  EXPECT_TRUE(MatchesIntegrity("abc", "md5-AAAA"));
}

}  // namespace bulkhead
