#include "base/url/url.h"

#include <map>

#include "base/ascii.h"
#include "base/url/data_url.h"
#include "base/url/form_encoding.h"
#include "base/url/host.h"
#include "base/url/origin.h"
#include "base/url/site.h"
#include "tests/support/conformance.h"

namespace bulkhead::testing {
namespace {

void ExpectParts(const Url& url, const json::object& expected) {
  const std::map<std::string, std::string> parts = {{"href", url.Href()},
                                                    {"origin", Origin::Of(url).Serialize()},
                                                    {"protocol", url.Protocol()},
                                                    {"username", url.Username()},
                                                    {"password", url.Password()},
                                                    {"host", url.Host()},
                                                    {"hostname", std::string(url.Hostname())},
                                                    {"port", url.Port()},
                                                    {"pathname", url.Pathname()},
                                                    {"search", url.Search()},
                                                    {"hash", url.Hash()}};
  for (const auto& [name, value] : parts) {
    if (expected.contains(name)) {
      EXPECT_EQ(value, TextOf(expected.at(name))) << name;
    }
  }
}

}  // namespace

TEST(UrlTest, ParsesThePublicCases) {
  READ_CASES_OR_SKIP(cases, "url/urltestdata.json");
  for (const json::object& test : cases) {
    SCOPED_TRACE(json::serialize(test));
    const std::optional<Url> base = test.at("base").is_null() ? std::nullopt : Url::Parse(TextOf(test.at("base")));
    const std::optional<Url> url = Url::Parse(TextOf(test.at("input")), base ? &*base : nullptr);
    EXPECT_EQ(!url, test.contains("failure"));
    if (url) ExpectParts(*url, test);
  }
}

TEST(UrlTest, SettersPassThePublicCases) {
  const std::optional<std::string> path = SharedData("url/setters_tests.json");
  if (!path) GTEST_SKIP();
  const json::value all = ReadJson(*path);
  for (const auto& [name, setter] :
       std::map<std::string, void (Url::*)(std::string_view)>{{"protocol", &Url::SetProtocol},
                                                              {"username", &Url::SetUsername},
                                                              {"password", &Url::SetPassword},
                                                              {"host", &Url::SetHost},
                                                              {"hostname", &Url::SetHostname},
                                                              {"port", &Url::SetPort},
                                                              {"pathname", &Url::SetPathname},
                                                              {"search", &Url::SetSearch},
                                                              {"hash", &Url::SetHash}}) {
    for (const json::object& test : CasesIn(all.at(name))) {
      SCOPED_TRACE(name + json::serialize(test));
      Url url = Url::Parse(TextOf(test.at("href"))).value();
      (url.*setter)(TextOf(test.at("new_value")));
      ExpectParts(url, test.at("expected").as_object());
    }
  }
}

TEST(UrlTest, HostsPassThePublicIdnaCases) {
  for (const char* name : {"url/toascii.json", "url/IdnaTestV2.json"}) {
    READ_CASES_OR_SKIP(cases, name);
    for (const json::object& test : cases) {
      if (test.at("input") == "") continue;  // No URL can hold it.
      EXPECT_EQ(CanonicalizeHost(TextOf(test.at("input"))).value_or("(null)"), TextOrNull(test.at("output"))) << test;
    }
  }
}

TEST(UrlTest, QueriesPassThePublicEncodingCases) {
  READ_CASES_OR_SKIP(cases, "url/percent-encoding.json");
  for (const json::object& test : cases) {
    for (const auto& [label, expected] : test.at("output").as_object()) {
      // The standard's encoders refuse these two characters, which ICU's encode.
      if (label == "iso-2022-jp" && test.at("input") == "\u000EA") continue;
      if (label == "gb18030" && test.at("input") == "\uE5E5") continue;
      const auto url = Url::Parse("https://a.test/?" + TextOf(test.at("input")), nullptr, Encoding::ForLabel(label));
      EXPECT_EQ(url->Query(), TextOf(expected)) << label << test;
    }
  }
}

TEST(UrlTest, AFilePathKeepsItsSpecialCharacters) {
  EXPECT_EQ(Url::FromFilePath("/a b/100%/x#1?\\é ").Href(), "file:///a%20b/100%25/x%231%3F%5C%C3%A9%20");
}

TEST(UrlTest, FormEncodingRoundTrips) {
  const FormEntries entries = {{"a b", "1+1=2&"}, {"", "é"}};
  EXPECT_EQ(SerializeFormUrlEncoded(entries), "a+b=1%2B1%3D2%26&=%C3%A9");
  EXPECT_EQ(ParseFormUrlEncoded(SerializeFormUrlEncoded(entries)), entries);
}

TEST(DataUrlTest, PassesThePublicCases) {
  const std::optional<std::string> path = SharedData("mime/data-urls.json");
  if (!path) GTEST_SKIP();
  const json::value all = ReadJson(*path);
  for (const json::value& test : all.as_array()) {
    const std::optional<DataUrl> data = Url::Parse(TextOf(test.at(0))).and_then(DataUrl::Process);
    EXPECT_EQ(data ? data->mime_type.Serialize() : "(null)", TextOrNull(test.at(1))) << test;
    if (!data) continue;
    std::string body;
    for (const json::value& byte : test.at(2).as_array()) body += static_cast<char>(byte.as_int64());
    EXPECT_EQ(data->body, body) << test;
  }
}

TEST(SiteTest, PassesThePublicSuffixCases) {
  const std::optional<std::string> path = SharedData("public-suffix/tests.txt");
  if (!path) GTEST_SKIP();
  const std::string file = ReadFile(*path);
  for (const std::string_view line : Split(file, '\n')) {
    if (line.empty() || line.starts_with("//")) continue;
    const std::vector<std::string_view> words = Split(line, ' ');
    const std::string host = CanonicalizeHost(words[0]).value();
    EXPECT_EQ(RegistrableDomain(host).value_or("null"), CanonicalizeHost(words[1])) << line;
  }
}

TEST(SiteTest, IsTheSchemeAndTheRegistrableDomain) {
  const auto site_of = [](std::string_view url) { return Site::Of(*Url::Parse(url)).Serialize(); };
  EXPECT_EQ(site_of("https://www.example.co.uk:8443/"), "https://example.co.uk");
  EXPECT_EQ(site_of("http://me.github.io/"), "http://me.github.io");
  EXPECT_EQ(site_of("http://10.0.0.1/"), "http://10.0.0.1");
  EXPECT_EQ(site_of("file:///a"), "file:");
  EXPECT_TRUE(Site::Of(*Url::Parse("data:,")).IsOpaque());
}

}  // namespace bulkhead::testing
