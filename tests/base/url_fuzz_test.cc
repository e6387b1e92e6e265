#include <gtest/gtest.h>

#include <array>

#include "base/ascii.h"
#include "base/unicode.h"
#include "base/url/origin.h"
#include "base/url/site.h"
#include "base/url/url.h"
#include "tests/fuzz/fuzz.h"

namespace bulkhead {
namespace {

// Processes send each other URLs as text, so one that reads differently the second time could pass for another.
void ExpectStable(const Url& url) {
  const std::optional<Url> again = Url::Parse(url.Href());
  ASSERT_TRUE(again) << url.Href();
  EXPECT_EQ(again->Href(), url.Href());
  EXPECT_EQ(again->Hostname(), url.Hostname());
  EXPECT_TRUE(IsAscii(url.Href()));
  EXPECT_EQ(Origin::Of(*again).Serialize(), Origin::Of(url).Serialize());
  EXPECT_EQ(Site::Of(*again).Serialize(), Site::Of(url).Serialize());
}

// An input is a base, a reference, and a value for each setter.
void RunUrl(std::string_view bytes) {
  const std::string text = Utf16ToUtf8(Utf8ToUtf16(bytes));
  std::string_view rest = text;
  const std::optional<Url> base = Url::Parse(TakeUntil(rest, "|"));
  const std::optional<Url> url = Url::Parse(TakeUntil(rest, "|"), base ? &*base : nullptr,
                                            Encoding::ForLabel(bytes.size() % 2 ? "utf-8" : "shift_jis"));
  if (!url) return;
  ExpectStable(*url);
  for (const auto set : {&Url::SetProtocol, &Url::SetUsername, &Url::SetPassword, &Url::SetHost, &Url::SetHostname,
                         &Url::SetPort, &Url::SetPathname, &Url::SetSearch, &Url::SetHash}) {
    Url changed = *url;
    (changed.*set)(rest);
    // The standard itself lets "http://localhost" become a file URL that has that host.
    if (changed.Scheme() != "file" || url->Scheme() == "file") ExpectStable(changed);
  }
}

TEST(FuzzTest, Url) {
  testing::Fuzz({.seeds = {"http://u:p@a.test:81/b/c?d#e|../f/%2e%2E/g h?é#é|wss", "file:///C:/a|..\\b|//x",
                           "|https://0x7f.1/|[::ffff:1.2.3.4]:80", "|http://Bücher。xn--p1ai/|faß.test",
                           "|blob:https://a.test/1|?", "web+a:/.//b|..//c|/.//d", "|data:text/plain,a #b|"},
                 .run = RunUrl,
                 .quick_runs = 2000});
}

}  // namespace
}  // namespace bulkhead
