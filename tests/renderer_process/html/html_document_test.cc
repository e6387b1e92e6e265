#include "renderer_process/html/html_document.h"

#include <gtest/gtest.h>

#include "renderer_process/dom/collections/html_collection.h"
#include "renderer_process/html/elements/html_image_element.h"
#include "renderer_process/html/images/image_source.h"
#include "renderer_process/html/inner_text.h"
#include "renderer_process/html/markup_insertion.h"
#include "tests/renderer_process/html/test_page.h"

namespace bulkhead::html {
namespace {

using testing::TestPage;

// A transparent GIF of 2 by 4 pixels.
constexpr char kGifBytes[] = "GIF89a\2\0\4\0\x80\0\0\0\0\0\xFF\xFF\xFF!\xF9\4\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\1D\0;";
std::string SmallGif() { return {kGifBytes, sizeof(kGifBytes) - 1}; }

TEST(HtmlDocumentTest, FiresItsEventsInOrder) {
  TestPage page;
  for (const Atom type : {"readystatechange"_name, "DOMContentLoaded"_name, "load"_name, "pageshow"_name}) {
    dom::EventTarget& target = type == "readystatechange"_name ? page.Document() : *page.GetWindow();
    testing::Listen(target, type, [&](dom::Event& event) {
      EXPECT_EQ(event.Target(), &page.Document());
      page.Log(event.Type().ToUtf8() + " " + std::string(page.Document().ReadyState()));
    });
  }
  page.Load("<body onload=attribute>");
  EXPECT_EQ(page.TakeLog(),
            "readystatechange interactive, DOMContentLoaded interactive, content, readystatechange complete, "
            "load complete, attribute, pageshow complete, load");
}

TEST(HtmlDocumentTest, KnowsItsTitleBaseAndNamedElements) {
  TestPage page;
  page.Load("<title> a \n b </title><base href=/other/><form name=f></form><p id=x></p><img name=x><b name=y>");
  HtmlDocument& document = page.Document();
  EXPECT_EQ(page.title, "a b");
  EXPECT_EQ(document.ParseUrl("z")->Href(), "http://a.test/other/z");
  EXPECT_EQ(document.WindowNamedItem(Atom("f")), &page.Find("form"));
  EXPECT_EQ(static_cast<dom::HtmlCollection*>(document.WindowNamedItem(Atom("x")))->Length(), 2u);
  EXPECT_EQ(document.NamedItem(Atom("x")), &page.Find("img"));
  EXPECT_EQ(document.WindowNamedItem(Atom("y")), nullptr);
  page.Find("form").Remove();
  page.Find("base").Remove();
  EXPECT_EQ(document.WindowNamedItem(Atom("f")), nullptr);
  EXPECT_EQ(document.BaseUrl(), document.GetUrl());
}

TEST(HtmlDocumentTest, RefreshesAfterTheLoad) {
  TestPage page;
  page.Load("<meta http-equiv=Refresh content=\"0; URL='next'\">");
  EXPECT_EQ(page.TakeLog(), "content, load, navigate http://a.test/dir/next");
}

TEST(HtmlDocumentTest, ShowsTextAsText) {
  TestPage page({.mime_type = "text/plain", .charset = "gbk"});
  page.Load("\n<b>\xD6\xD0\r\n");
  EXPECT_EQ(page.Find("pre").DescendantText().ToUtf8(), "\n<b>中\n");
  EXPECT_EQ(page.Document().CharacterSet(), "GBK");
}

TEST(HtmlDocumentTest, ShowsAnImageWithoutFetchingItAgain) {
  TestPage page({.mime_type = "image/gif"});
  page.Load(SmallGif());
  EXPECT_EQ(page.Find<HtmlImageElement>("img").NaturalHeight(), 4u);
  EXPECT_TRUE(page.requested.empty());
  EXPECT_EQ(page.TakeLog(), "content, load");
}

TEST(HtmlImageTest, DelaysTheLoadEventAndIsFetchedOnce) {
  TestPage page;
  page.Load("<img src=a.gif onload=one><img src=a.gif#x onload=two><img id=bad src=b.gif onerror=bad>");
  EXPECT_FALSE(page.Find<HtmlImageElement>("img").Complete());
  page.Respond("a.gif", SmallGif());
  page.Respond("b.gif", "no image");
  EXPECT_EQ(page.TakeLog(), "content, one, two, bad, load");

  auto& image = page.Find<HtmlImageElement>("#bad");
  EXPECT_TRUE(image.IsBroken());
  image.SetAttributeValue("src"_name, "a.gif");
  EXPECT_EQ(image.NaturalWidth(), 2u);
  EXPECT_EQ(page.requested.size(), 2u);
}

TEST(HtmlImageTest, IgnoresTheAnswerToAnOutdatedRequest) {
  TestPage page;
  page.Load("<img src=a.gif onload=loaded onerror=failed>");
  page.Find("img").SetAttributeValue("src"_name, "b.gif");
  page.Settle();
  page.Respond("b.gif", SmallGif());
  page.Respond("a.gif", "no image");
  EXPECT_EQ(page.TakeLog(), "content, loaded, load");
}

TEST(HtmlImageTest, ChoosesAmongSources) {
  TestPage page;
  page.Load(
      "<img id=a src=1 srcset='2 2x'><img id=b src=1 srcset='s,m 100w, l 400w, xl 800w' sizes='(min-width: 9999px) "
      "9px, "
      "200px'>"
      "<picture><source srcset=no type=image/avif><source srcset=no media=print><source srcset=yes><img id=c "
      "src=1></picture>");
  EXPECT_EQ(SelectImageSource(page.Find("#a"))->url.ToUtf8(), "1");
  EXPECT_EQ(SelectImageSource(page.Find("#b"))->url.ToUtf8(), "l");
  EXPECT_EQ(SelectImageSource(page.Find("#b"))->density, 2);
  EXPECT_EQ(page.requested.back(), "/dir/yes");
}

TEST(MarkupTest, SerializesWithEscapesWhereTheParserReadsThem) {
  TestPage page;
  const std::string markup =
      "<p title=\"&quot;&amp;&lt;\">\"&lt;&nbsp;<br><!--&--></p><style>a>b</style><template><i>x</i></template>"
      "<svg><a xlink:href=\"#\"></a></svg>";
  page.Load("<body>" + markup);
  EXPECT_EQ(page.Body(), markup);
  EXPECT_EQ(SerializeNode((**page.Find("body").CloneNode(true))).ToUtf8(), "<body>" + markup + "</body>");
}

TEST(MarkupTest, ParsesInTheContextOfItsPlace) {
  TestPage page;
  page.Load("<table><tr></table><p>");
  std::ignore = SetInnerHtml(page.Find("tr"), DomString("<td>1"));
  ASSERT_TRUE(InsertAdjacentHtml(page.Find("td"), "afterend", "<td>2"));
  ASSERT_TRUE(SetOuterHtml(page.Find("p"), DomString("<td>3")));
  EXPECT_EQ(page.Body(), "<table><tbody><tr><td>1</td><td>2</td></tr></tbody></table>3");
  EXPECT_EQ(SetOuterHtml(page.Find("html"), {}).error(), DomError::kNoModificationAllowed);
}

TEST(MarkupTest, DomParserMakesAnInertDocument) {
  TestPage page;
  DomParser& parser = *Make<DomParser>(page.Document());
  const dom::Document& document = **parser.ParseFromString("<script>no</script><img src=a.gif>", "text/html");
  page.Settle();
  EXPECT_EQ(SerializeChildren(*document.Body()).ToUtf8(), "<img src=\"a.gif\">");
  EXPECT_TRUE(page.requested.empty());
  EXPECT_EQ(page.TakeLog(), "");
  EXPECT_EQ((*parser.ParseFromString("<Tag/>", "text/xml"))->DocumentElement()->TagName(), "Tag");
}

TEST(InnerTextTest, IsTheTextAsShown) {
  TestPage page;
  page.Load(
      "<div> a  <b style='text-transform: uppercase'> b</b> <br> c<p>d</p><p hidden>no</p><pre> e\n</pre>"
      "<table><tr><td>1 <td>2<tr><td>3</table></div>");
  EXPECT_EQ(InnerText(page.Find<HtmlElement>("div")).ToUtf8(), "a B\nc\n\nd\n\n e\n\n1\t2\n3");
  EXPECT_EQ(InnerText(page.Find<HtmlElement>("[hidden]")).ToUtf8(), "no");
  SetInnerText(page.Find<HtmlElement>("body"), DomString("<a>\r\nb"));
  EXPECT_EQ(page.Body(), "&lt;a&gt;<br>b");
}

}  // namespace
}  // namespace bulkhead::html
