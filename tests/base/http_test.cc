#include <algorithm>

#include "base/base64.h"
#include "base/http/host_resolver_rules.h"
#include "base/http/mime_sniffing.h"
#include "base/http/mime_type.h"
#include "base/unicode.h"
#include "tests/support/conformance.h"

namespace bulkhead::testing {
namespace {

// A header has a byte for each character. One past U+00FF cannot be in a type, just like U+007F.
std::string AsHeaderBytes(std::string_view text) {
  std::string bytes;
  for (const char16_t unit : Utf8ToUtf16(text)) bytes += static_cast<char>(unit > 0xFF ? 0x7F : unit);
  return bytes;
}

HttpHeaders WithType(std::string_view type) {
  HttpHeaders headers;
  headers.Append("content-type", type);
  return headers;
}

}  // namespace

TEST(MimeTypeTest, ParsesThePublicCases) {
  for (const char* name : {"mime/mime-types.json", "mime/generated-mime-types.json"}) {
    READ_CASES_OR_SKIP(cases, name);
    for (const json::object& test : cases) {
      const std::optional<MimeType> type = MimeType::Parse(AsHeaderBytes(TextOf(test.at("input"))));
      EXPECT_EQ(type ? type->Serialize() : "(null)", AsHeaderBytes(TextOrNull(test.at("output")))) << test;
    }
  }
}

TEST(MimeTypeTest, ExtractsThePublicCases) {
  READ_CASES_OR_SKIP(cases, "mime/content-types.json");
  for (const json::object& test : cases) {
    HttpHeaders headers;
    for (const json::value& value : test.at("contentType").as_array()) headers.Append("Content-Type", TextOf(value));
    EXPECT_EQ(MimeType::Extract(headers).value().Serialize(), TextOf(test.at("mimeType"))) << test;
  }
}

TEST(MimeTypeTest, GroupsThePublicCases) {
  READ_CASES_OR_SKIP(cases, "mime/mime-groups.json");
  for (const json::object& test : cases) {
    const std::string essence = MimeType::Parse(TextOf(test.at("input"))).value().Essence();
    const auto is_in = [&](const char* group) {
      return std::ranges::count(test.at("groups").as_array(), json::value(group)) > 0;
    };
    EXPECT_EQ(IsJavaScriptMimeType(essence), is_in("JavaScript")) << test;
    EXPECT_EQ(IsJsonMimeType(essence), is_in("JSON")) << test;
    EXPECT_EQ(IsXmlMimeType(essence), is_in("XML")) << test;
  }
}

TEST(MimeSniffingTest, NeverPromotesADeclaredTypeToHtml) {
  EXPECT_EQ(ComputeMimeType({}, " \n<!DOCTYPE html>"), "text/html");
  EXPECT_EQ(ComputeMimeType({}, "<htmlx>"), "text/plain");
  EXPECT_EQ(ComputeMimeType({}, "RIFF\1\2\3\4WEBPVP8"), "image/webp");
  EXPECT_EQ(ComputeMimeType(WithType("text/plain"), "<html>"), "text/plain");
  EXPECT_EQ(ComputeMimeType(WithType("text/plain"), "<html>\1"), "application/octet-stream");
  EXPECT_EQ(ComputeMimeType(WithType("text/html"), "GIF89a"), "text/html");
}

TEST(Base64Test, DecodesThePublicCases) {
  const std::optional<std::string> path = SharedData("mime/base64.json");
  if (!path) GTEST_SKIP();
  const json::value all = ReadJson(*path);
  for (const json::value& test : all.as_array()) {
    std::optional<std::string> expected;
    if (!test.at(1).is_null()) {
      expected.emplace();
      for (const json::value& byte : test.at(1).as_array()) *expected += static_cast<char>(byte.as_int64());
    }
    EXPECT_EQ(ForgivingBase64Decode(TextOf(test.at(0))), expected) << test;
  }
}

TEST(HttpHeadersTest, JoinsAndSplitsOutsideQuotes) {
  HttpHeaders headers;
  headers.Append("A", R"(1, "2,\"3")");
  headers.Append("a", "4");
  EXPECT_EQ(headers.GetAndSplit("A"), (std::vector<std::string>{"1", R"("2,\"3")", "4"}));
  headers.Set("a", "5");
  EXPECT_EQ(headers.Get("A"), "5");
  EXPECT_TRUE(IsForbiddenRequestHeader("X-HTTP-Method", "get, trace"));
  EXPECT_FALSE(IsHeaderValue("a\r\nb"));
}

TEST(HostResolverRulesTest, AnExclusionBeatsEveryMapping) {
  const auto rules =
      HostResolverRules::Parse("MAP *.TEST:443 [::1]:8443, map *.test 127.0.0.1,MAP * ~NOTFOUND, EXCLUDE localhost");
  EXPECT_EQ(rules->Map("a.test", 443)->host, "[::1]");
  EXPECT_EQ(rules->Map("a.test", 443)->port, 8443);
  EXPECT_EQ(rules->Map("a.test", 80)->port, std::nullopt);
  EXPECT_TRUE(rules->Map("example.com", 80)->IsNotFound());
  EXPECT_FALSE(rules->Map("localhost", 80));
}

}  // namespace bulkhead::testing
