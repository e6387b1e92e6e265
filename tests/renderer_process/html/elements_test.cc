#include <gtest/gtest.h>

#include "renderer_process/dom/collections/html_collection.h"
#include "renderer_process/html/elements/html_table_element.h"
#include "renderer_process/html/elements/string_map.h"
#include "renderer_process/html/images/image_loader.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/html/parser/html_parser.h"
#include "tests/renderer_process/html/test_page.h"

namespace bulkhead::html {
namespace {

using testing::TestPage;

std::string HintsOf(std::string_view markup, DomStringView selector) {
  std::vector<dom::PresentationalHint> hints;
  (*css::QuerySelector(ParseDocument(DomString::FromUtf8(markup)), selector))->CollectPresentationalHints(hints);
  std::string text;
  for (const dom::PresentationalHint& hint : hints) text.append(hint.property).append(":" + hint.value + ";");
  return text;
}

TEST(PresentationalHintsTest, TurnAttributesIntoDeclarations) {
  EXPECT_EQ(HintsOf("<table border cellpadding=4><td width=50% bgcolor=red>", "td"),
            "padding:4px;border-width:1px;border-style:inset;border-color:inherit;background-color:#ff0000;width:50%;");
  EXPECT_EQ(HintsOf("<font size=+1 face='A \"B;, serif'>", "font"), "font-family:\"A \\22 B;\",serif;font-size:large;");
  EXPECT_EQ(HintsOf("<img width=4 height=3px>", "img"), "width:4px;height:3px;aspect-ratio:auto 4 / 3;");
  EXPECT_EQ(HintsOf("<body link=#00f><a href=x>", "a"), "color:#0000ff;");
  EXPECT_EQ(HintsOf("<ol type=A>", "ol"), "list-style-type:upper-alpha;");
}

TEST(MicrosyntaxTest, ParsesNumbersAndColors) {
  EXPECT_EQ(ParseInteger(" -12px"), -12);
  EXPECT_EQ(ParseInteger("99999999999"), std::nullopt);
  EXPECT_EQ(ParseNonNegativeInteger("-1"), std::nullopt);
  EXPECT_EQ(ParseFloatingPoint("-.5e1"), -5);
  EXPECT_EQ(ParseFloatingPoint("1."), std::nullopt);
  EXPECT_EQ(ParseLegacyColor("chucknorris"), 0xC00000u);
  EXPECT_EQ(ParseLegacyColor("fff"), 0x0F0F0Fu);
  EXPECT_EQ(ParseLegacyColor("transparent"), std::nullopt);
}

TEST(HtmlElementTest, HasTheInterfaceOfItsTag) {
  HtmlDocument& document = ParseDocument("");
  EXPECT_EQ(document.NewElement("h2"_name).InterfaceName(), "HTMLHeadingElement");
  EXPECT_EQ(document.NewElement(Atom("my-card")).InterfaceName(), "HTMLElement");
  EXPECT_EQ(document.NewElement(Atom("card")).InterfaceName(), "HTMLUnknownElement");
}

TEST(HtmlElementTest, DatasetMapsNames) {
  StringMap& dataset = dom::As<HtmlElement>(ParseDocument("<body data-user-id=1>").Body())->Dataset();
  EXPECT_EQ(dataset.Get(Atom("userId"))->ToUtf8(), "1");
  EXPECT_FALSE(dataset.Get(Atom("user-id")));
  ASSERT_TRUE(dataset.Set(Atom("aB"), "2"));
  dataset.Delete(Atom("userId"));
  EXPECT_EQ(dataset.Names(), std::vector{Atom("aB")});
  EXPECT_EQ(dataset.Set(Atom("a-b"), {}).error(), DomError::kSyntax);
}

TEST(HtmlElementTest, AClickFollowsALinkUnlessCanceled) {
  TestPage page;
  page.Load("<a href=next onclick=clicked><b></b></a><a id=js href=javascript:run%20me></a><details><summary>");
  page.Find<HtmlElement>("b").Click();
  page.Find<HtmlElement>("#js").Click();
  page.Find<HtmlElement>("summary").Click();
  page.Settle();
  EXPECT_EQ(page.TakeLog(), "content, load, clicked, navigate http://a.test/dir/next, navigate javascript:run%20me");
  EXPECT_TRUE(page.Has("details[open]"));
  testing::Listen(page.Document(), "click"_name, &dom::Event::PreventDefault);
  page.Find<HtmlElement>("b").Click();
  EXPECT_EQ(page.TakeLog(), "clicked");
}

TEST(HtmlElementTest, FocusMovesOnlyToWhatCanTakeIt) {
  TestPage page;
  page.Load(
      "<input onfocus=in onblur=out><p tabindex=-1 onfocus=p></p><b></b><button disabled></button><select hidden>");
  for (const char* selector : {"input", "b", "button", "select", "p"}) {
    page.Find<HtmlElement>(DomStringView::Latin1(selector)).Focus();
  }
  EXPECT_EQ(page.TakeLog(), "content, load, in, out, p");
  page.Find("body:focus-within > :focus").Remove();
  EXPECT_EQ(page.Document().ActiveElement(), page.Document().Body());
}

TEST(HtmlTableTest, ListsAndEditsRowsHeadFirst) {
  TestPage page;
  page.Load("<table><tfoot><tr id=foot><tbody><tr id=body><td colspan=0 rowspan=0><thead><tr id=head></table>");
  auto& table = page.Find<HtmlTableElement>("table");
  EXPECT_EQ(table.Rows().SupportedNames(), (std::vector{Atom("head"), Atom("body"), Atom("foot")}));
  EXPECT_TRUE((*table.InsertRow({}))->ParentElement()->IsHtml("tfoot"_name));
  EXPECT_TRUE((*table.InsertRow(1))->ParentElement()->IsHtml("tbody"_name));
  EXPECT_EQ(table.InsertRow(6).error(), DomError::kIndexSize);
  ASSERT_TRUE(table.DeleteRow(0));
  EXPECT_EQ(page.Find<HtmlTableRowElement>("#foot").RowIndex(), 2);
  EXPECT_EQ(page.Find<HtmlTableCellElement>("td").ColSpan(), 1u);
  EXPECT_EQ(page.Find<HtmlTableCellElement>("td").RowSpan(), 0u);
}

}  // namespace
TEST(ImageLoaderTest, ImageButtonsSvgImagesAndChangedSourcesLoad) {
  testing::TestPage page;
  page.Load("<input type=image src=a.svg><picture><source><img></picture><svg><image href=c.svg /></svg>");
  page.Find("source").SetAttributeValue("srcset"_name, "b.svg");
  page.Settle();
  const std::string picture = "<svg xmlns='http://www.w3.org/2000/svg' width='3' height='3'/>";
  page.Respond("a.svg", picture);
  page.Respond("b.svg", picture);
  EXPECT_TRUE(ImageLoader::Of(page.Find("input"))->GetImage());
  EXPECT_TRUE(ImageLoader::Of(page.Find("img"))->GetImage());
  EXPECT_EQ(page.TakeLog(), "content");
  page.Respond("c.svg", picture);
  EXPECT_EQ(page.TakeLog(), "load");
}

}  // namespace bulkhead::html
