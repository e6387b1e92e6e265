#include "browser_process/ui/address.h"

#include <gtest/gtest.h>

namespace bulkhead::browser {

TEST(AddressTest, TellsAUrlFromASearch) {
  for (const auto& [typed, url] : {std::pair("example.com", "http://example.com/"),
                                   {"  Example.ORG/a b?c ", "http://example.org/a%20b?c"},
                                   {"HTTPS://a.test", "https://a.test/"},
                                   {"news.co.za", "http://news.co.za/"},
                                   {"localhost", "http://localhost/"},
                                   {"printer:631", "http://printer:631/"},
                                   {"wiki/", "http://wiki/"},
                                   {"192.168.0.1", "http://192.168.0.1/"},
                                   {"[::1]:80", "http://[::1]/"},
                                   {"münchen.de", "http://xn--mnchen-3ya.de/"},
                                   {"/tmp/a b#c", "file:///tmp/a%20b%23c"},
                                   {"bulkhead://history", "bulkhead://history"}}) {
    EXPECT_EQ(UrlOfTypedText(typed).value_or(Url()).Href(), url);
  }
  for (const char* typed : {"cats", "what is example.com", "node.js", "std::vector", "3.14", "42", "me@example.com",
                            "?example.com", "javascript:alert(1)", "error:", "and/or", "site:example.com", ""}) {
    EXPECT_FALSE(UrlOfTypedText(typed)) << typed;
  }
}

TEST(AddressTest, SearchWordsStayText) {
  EXPECT_EQ(UrlOfSearch("https://s.test/?q=%s&x=1", " a&b=c #%s ")->Href(),
            "https://s.test/?q=a%26b%3Dc%20%23%25s&x=1");
  for (const char* pattern : {"https://s.test/", "https://%s.test/", "javascript:%s", "%s"})
    EXPECT_FALSE(UrlOfSearch(pattern, "a")) << pattern;
}

TEST(AddressTest, AHostThatCouldPassForAnotherStaysInPunycode) {
  const auto shown = [](const char* url) { return FormatForDisplay(*Url::Parse(url)); };
  EXPECT_EQ(shown("https://аррӏе.com/"), "https://xn--80ak6aa92e.com/");  // All Cyrillic.
  EXPECT_EQ(shown("https://pаypal.com/"), "https://xn--pypal-4ve.com/");  // One letter is.
  EXPECT_TRUE(shown("https://äpple.com/").starts_with("https://xn--"));
  EXPECT_TRUE(shown("https://bank.com.ノ.jp/").starts_with("https://bank.com.xn--"));
  for (const char* url : {"https://münchen.de/", "https://日本語.jp/", "http://пример.рф/"}) EXPECT_EQ(shown(url), url);
  EXPECT_EQ(shown("https://bank.com:pw@evil.test/\xE2\x80\xAE"), "https://evil.test/%E2%80%AE");
}

}  // namespace bulkhead::browser
