#include "base/http/proxy_rules.h"

#include <gtest/gtest.h>

namespace bulkhead {
namespace {

std::string ProxyFor(std::string_view url, std::string_view servers, std::string_view bypass_list = "") {
  const auto rules = ProxyRules::Parse(servers, bypass_list);
  return rules ? rules->ProxyFor(*Url::Parse(url)) : "(refused)";
}

TEST(ProxyRulesTest, ChoosesByScheme) {
  EXPECT_EQ(ProxyFor("https://a.test", "p"), "http://p:80");
  EXPECT_EQ(ProxyFor("https://a.test", "SOCKS5://p"), "socks5h://p:1080");
  EXPECT_EQ(ProxyFor("https://a.test", "http=p:1; https=q:2"), "http://q:2");
  EXPECT_EQ(ProxyFor("https://a.test", "http=p:1"), "");
  EXPECT_EQ(ProxyFor("https://a.test", "direct://"), "");
  EXPECT_EQ(ProxyFor("https://a.test", "ftp://p"), "(refused)");
}

TEST(ProxyRulesTest, BypassesLoopbackAndWhatIsListed) {
  EXPECT_EQ(ProxyFor("http://localhost", "p:1"), "");
  EXPECT_EQ(ProxyFor("http://localhost", "p:1", "<-loopback>"), "http://p:1");
  EXPECT_EQ(ProxyFor("http://www.a.test", "p:1", "b.test, .A.test"), "");
  EXPECT_EQ(ProxyFor("http://a.test:8", "p:1", "a.test:9"), "http://p:1");
}

}  // namespace
}  // namespace bulkhead
