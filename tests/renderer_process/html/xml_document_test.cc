#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/html/markup_insertion.h"
#include "tests/renderer_process/html/test_page.h"

namespace bulkhead::testing {
namespace {

constexpr std::string_view kXhtmlRoot = "<html xmlns=\"http://www.w3.org/1999/xhtml\">";

std::string XmlAfterLoading(std::string_view bytes) {
  TestPage page({.mime_type = "application/xml"});
  for (size_t at = 0; at < bytes.size(); at += 3) page.Loader().Append(bytes.substr(at, 3));
  page.Finish();
  return html::SerializeNode(page.Document()).ToUtf8();
}

}  // namespace

TEST(XmlDocumentTest, KeepsEveryKindOfNode) {
  const std::string markup =
      R"(<!DOCTYPE a SYSTEM "a.dtd"><?go far?><a xmlns:p="urn:p" p:K="1"><p:B/>x<![CDATA[<y>]]><!--z--></a>)";
  EXPECT_EQ(XmlAfterLoading(markup), markup);
  EXPECT_EQ(XmlAfterLoading("<?xml version='1.0' encoding='windows-1251'?>\r\n<a>\xE0</a>"), "<a>\u0430</a>");
  EXPECT_EQ(XmlAfterLoading("\xEF\xBB\xBF<a>\u00E9</a>"), "<a>\u00E9</a>");
}

TEST(XmlDocumentTest, KnowsHtmlEntitiesOnlyForXhtml) {
  EXPECT_THAT(XmlAfterLoading("<!DOCTYPE a PUBLIC '-//W3C//DTD XHTML 1.1//EN' 'x'><a b='&eacute;'>&LT;&nbsp;</a>"),
              ::testing::EndsWith("<a b=\"\u00E9\">&lt;\u00A0</a>"));
  EXPECT_THAT(XmlAfterLoading("<!DOCTYPE a SYSTEM 'x'><a>&nbsp;</a>"), ::testing::HasSubstr("undefined entity 'nbsp'"));
}

TEST(XmlDocumentTest, LoadsNoExternalEntityAndBoundsTheOthers) {
  TestPage page({.mime_type = "text/xml"});
  page.Load("<!DOCTYPE a SYSTEM 'a.dtd' [<!ENTITY e SYSTEM 'e.txt'>]><a>[&e;]</a>");
  EXPECT_EQ(page.Find("a").DescendantText(), "[]");
  EXPECT_TRUE(page.requested.empty());
}

TEST(XmlDocumentTest, RefusesRunawayGrowthAndDepth) {
  std::string uses;
  std::string tags;
  std::string nested;
  for (int count = 0; count < 1000; ++count) {
    uses += "&e;";
    tags += "<b/>";
    nested += "<a><a><a><a><a><a>";
  }
  const std::string value(20'000, 'x');
  const std::vector<std::string> swelling = {"<!DOCTYPE a [<!ENTITY e '" + value + "'>]><a>" + uses + "</a>",
                                             "<!DOCTYPE a [<!ATTLIST b c CDATA '" + value + "'>]><a>" + tags + "</a>"};
  for (const std::string& markup : swelling) {
    EXPECT_TRUE(XmlAfterLoading(markup).contains("amplification"));
  }
  EXPECT_TRUE(XmlAfterLoading(nested).contains("more than 5000 deep"));
}

TEST(XmlDocumentTest, ScriptsAndSheetsBlockTheParser) {
  TestPage page({.mime_type = "application/xhtml+xml"});
  page.Load("<?xml-stylesheet href='a.css' type='text/css'?>" + std::string(kXhtmlRoot) +
            "<script src='a.js'/><body><script><![CDATA[1<2]]></script><P/></body></html>");
  page.Respond("a.js", "first");
  EXPECT_EQ(page.TakeLog(), "");
  EXPECT_FALSE(page.Has("body"));
  page.Respond("a.css", "P { opacity: 0.5 }", "text/css");
  EXPECT_EQ(page.TakeLog(), "first, 1<2, content, load");
  EXPECT_FALSE(page.Has("p"));
  EXPECT_FALSE(page.Document().InQuirksMode());
  css::StyleEngine::From(page.Document()).UpdateStyle();
  EXPECT_EQ(css::StyleOf(page.Find("P"))->opacity, 0.5);
}

TEST(XmlDocumentTest, AnErrorIsShownAboveWhatCameBefore) {
  TestPage page({.mime_type = "application/xhtml+xml"});
  page.Load(std::string(kXhtmlRoot) + "<body><p/>\n<br></body><script>late</script></html>");
  EXPECT_EQ(page.TakeLog(), "warning, content, load");
  EXPECT_THAT(page.Find("body > parsererror:first-child").ChildText().ToUtf8(),
              ::testing::EndsWith("line 2 at column 7: mismatched tag"));
  EXPECT_TRUE(page.Has("p"));
}

TEST(XmlDocumentTest, FragmentsKnowTheNamespacesOfTheirContext) {
  TestPage page({.mime_type = "text/xml"});
  page.Load("<a xmlns='urn:a' xmlns:p='urn:p'><b/></a>");
  ASSERT_TRUE(html::SetInnerHtml(page.Find("b"), DomString("<c/><p:d/>")));
  EXPECT_EQ(html::SerializeChildren(page.Find("b")), R"(<c xmlns="urn:a"/><p:d xmlns:p="urn:p"/>)");
  for (const char* markup : {"<c>", "</context><context>", "<q:d/>"})
    EXPECT_EQ(html::SetInnerHtml(page.Find("b"), DomString::FromUtf8(markup)).error(), DomError::kSyntax) << markup;
}

}  // namespace bulkhead::testing
