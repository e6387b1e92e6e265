#include "renderer_process/css/cssom/css_style_sheet.h"
#include "renderer_process/image/image.h"
#include "tests/renderer_process/css/styled_page.h"
#include "tests/support/heap.h"

namespace bulkhead::css {
namespace {

class SheetsTest : public StyledPage {
 protected:
  void AddSheet(const std::string& path, std::string text, std::string type = "text/css") {
    files["http://site.test" + path] = {.mime_type = std::move(type), .body = std::move(text)};
  }
};

TEST_F(SheetsTest, MediaQueries) {
  for (const char* query :
       {"", "all", "only screen", "not print", "print, (min-width: 800px)", "(max-width: 50em)", "(width)",
        "screen and (orientation: landscape) and (aspect-ratio: 4/3)", "(400px < width <= 800px)", "(width >= 800px)",
        "(900px > width)", "not (hover)", "(bogus) or (color)", "junk junk, screen",
        "(-webkit-min-device-pixel-ratio: 0)", "(resolution: 96dpi)", "(prefers-color-scheme: light)"}) {
    EXPECT_TRUE(Engine().MatchesMedia(Text(query))) << query;
  }
  for (const char* query :
       {"print", "not screen", "(min-width: 801px)", "(width < 800px)", "(bogus)", "not (bogus)", "screen and",
        "(min-width: 5)", "(min-width)", "screen (color)", "(color) and (color) or (color)", "()", "(<)",
        "(prefers-reduced-motion)", "(min-resolution: 2x)", "screen\\0"}) {
    EXPECT_FALSE(Engine().MatchesMedia(Text(query))) << query;
  }
}

TEST_F(SheetsTest, RulesFollowTheViewport) {
  Load(
      "<style>@media (max-width: 500px) { p {z-index: 1} } p {width: 10vw}</style><style media=print>p {z-index: "
      "2}</style><p>");
  EXPECT_EQ(Computed("p", "z-index"), "auto");
  Engine().SetViewport({400, 400});
  EXPECT_EQ(Computed("p", "z-index"), "1");
  EXPECT_EQ(Computed("p", "width"), "40px");
  Find("[media]").SetAttributeValue("media"_name, "screen");
  EXPECT_EQ(Computed("p", "z-index"), "2");
}

TEST_F(SheetsTest, SheetsApplyInTreeOrderHoweverTheyArrive) {
  AddSheet("/a.css", "p {z-index: 1; order: 1}");
  Load("<link rel=stylesheet href=/a.css><style>p {z-index: 2}</style><p>");
  EXPECT_EQ(Computed("p", "order"), "0");
  testing::CollectGarbage();
  Serve();
  EXPECT_EQ(Computed("p", "order"), "1");
  EXPECT_EQ(Computed("p", "z-index"), "2");
  Find("style").Remove();
  EXPECT_EQ(Computed("p", "z-index"), "1");
}

TEST_F(SheetsTest, SheetsThatAreAddedLaterTakeTheirPlace) {
  Load("<style>@layer a { #p {order: 1} } p {z-index: 1}</style><div><p id=p></p></div>");
  const auto add = [&](const char* where, const std::string& rules) {
    Engine().UpdateStyle();
    EXPECT_TRUE(html::InsertAdjacentHtml(Find("head"), Text(where), Text("<style>" + rules + "</style>")));
  };
  add("beforeend", "p {z-index: 2} .on p {z-index: 3}");
  EXPECT_EQ(Computed("p", "z-index"), "2");
  Find("div").SetAttributeValue("class"_name, "on");
  EXPECT_EQ(Computed("p", "z-index"), "3");
  add("afterbegin", ".on p {z-index: 4}");
  EXPECT_EQ(Computed("p", "z-index"), "3");
  add("beforeend", "@layer b { p {order: 2} #p {z-index: 5} }");
  EXPECT_EQ(Computed("p", "order"), "2");
  EXPECT_EQ(Computed("p", "z-index"), "3");
}

TEST_F(SheetsTest, ImportsResolveAgainstTheirSheetAndEndAtACycle) {
  AddSheet("/css/a.css", "@import url(deep/b.css); @import 'print.css' print; p {z-index: 1} @import 'late.css';");
  AddSheet("/css/deep/b.css", "@import '../a.css'; p {z-index: 2; order: 2; list-style-image: url(dot.png)}");
  AddSheet("/css/print.css", "p {order: 3}");
  Load("<style>@IMPORT '/css/a.css'; @import 'missing.css';</style><p>");
  Serve();
  EXPECT_EQ(Computed("p", "z-index"), "1");
  EXPECT_EQ(Computed("p", "order"), "2");
  EXPECT_EQ(Computed("p", "list-style-image"), "url(\"http://site.test/css/deep/dot.png\")");
  EXPECT_EQ(requested.size(), 4u);
}

TEST_F(SheetsTest, ScriptMayInsertAnImport) {
  AddSheet("/a.css", "p {z-index: 1; order: 1}");
  Load("<style>p {order: 2}</style><p>");
  ASSERT_TRUE(SheetOf(Find("style"))->InsertRule("@import '/a.css'", 0));
  EXPECT_EQ(Computed("p", "z-index"), "auto");
  Serve();
  EXPECT_EQ(Computed("p", "z-index"), "1");
  EXPECT_EQ(Computed("p", "order"), "2");
}

TEST_F(SheetsTest, AnAlternateSheetAppliesOnceScriptHasEnabledIt) {
  AddSheet("/light.css", "p {z-index: 1}");
  AddSheet("/dark.css", "p {z-index: 2}");
  Load("<link rel=stylesheet title=a href=/light.css><link id=b rel='alternate stylesheet' title=b href=/dark.css><p>");
  Serve();
  EXPECT_NE(SheetOf(Find("#b")), nullptr);
  EXPECT_EQ(Computed("p", "z-index"), "1");
  for (const bool is_disabled : {true, false}) ASSERT_TRUE(Find("#b").ToggleAttribute("disabled"_name, is_disabled));
  Serve();
  EXPECT_EQ(Computed("p", "z-index"), "2");
}

TEST_F(SheetsTest, DecodesAndChecksTheType) {
  AddSheet("/bom.css", "\xEF\xBB\xBFp {z-index: 1}\r\n");
  AddSheet("/gbk.css", "@charset \"gbk\"; p {font-family: \xCB\xCE\xCC\xE5}");
  AddSheet("/page.css", "p {order: 1}", "text/html");
  Load("<link rel=stylesheet href=/bom.css><link rel=stylesheet href=/gbk.css><link rel=stylesheet href=/page.css><p>");
  Serve();
  EXPECT_EQ(Computed("p", "z-index"), "1");
  EXPECT_EQ(Computed("p", "font-family"), "宋体");
  EXPECT_EQ(Computed("p", "order"), "0");
  EXPECT_THAT(warnings, ::testing::ElementsAre(::testing::HasSubstr("text/html")));
}

TEST_F(SheetsTest, FetchesOnlyTheImagesThatAreRenderedAndDelaysTheLoad) {
  const std::string one_pixel("GIF89a\1\0\1\0\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;", 35);
  files["http://site.test/dir/used.gif"] = {.body = one_pixel};
  Load(
      "<style>p {background: url(used.gif)} [hidden], u {background: url(unused.gif)}</style><p></p><p class=x></p><b "
      "hidden></b>");
  Serve();
  message_loop.RunUntilIdle();
  Engine().UpdateStyle();
  EXPECT_TRUE(document->IsLoadDelayed());
  Serve();
  EXPECT_FALSE(document->IsLoadDelayed());
  EXPECT_THAT(requested, ::testing::ElementsAre("http://site.test/dir/used.gif"));
  EXPECT_THAT(image_loads, ::testing::ElementsAre(Stage::kPaint));
  EXPECT_EQ(StyleOf(Find("p"))->BackgroundLayerAt(0).image.LoadedImage()->Width(), 1);
}

}  // namespace
}  // namespace bulkhead::css
