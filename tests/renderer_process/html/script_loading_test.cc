#include <gmock/gmock.h>

#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/html/elements/html_script_element.h"
#include "renderer_process/html/markup_insertion.h"
#include "tests/renderer_process/html/test_page.h"

namespace bulkhead::html {
namespace {

using ::testing::ElementsAre;

class ScriptLoadingTest : public ::testing::Test {
 protected:
  void Write(const DomString& markup) { ASSERT_TRUE(page.Document().Write({markup})); }

  testing::TestPage page;
};

TEST_F(ScriptLoadingTest, AnExternalScriptBlocksTheParserButNotThePreloadScanner) {
  page.Load(
      "<script src=a.js onload=loaded></script><p><script src=b.js></script><link rel=stylesheet href=c.css>"
      "<img src=d.png><template><img src=no.png></template><textarea><img src=no.png></textarea>");
  EXPECT_FALSE(page.Has("p"));
  EXPECT_THAT(page.preloaded, ElementsAre("/dir/b.js", "/dir/c.css"));
  EXPECT_THAT(page.requested, ElementsAre("/dir/a.js", "/dir/d.png"));
  page.Respond("a.js", "A");
  EXPECT_EQ(page.TakeLog(), "A, loaded");
  EXPECT_TRUE(page.Has("p"));
}

TEST_F(ScriptLoadingTest, DeferredScriptsKeepTheirOrderAndAsyncOnesDelayOnlyTheLoadEvent) {
  page.Load(
      "<script async src=a.js></script><script defer src=b.js></script><script defer src=c.js></script>"
      "<script defer>inline</script>");
  EXPECT_EQ(page.Document().ReadyState(), "interactive");
  page.Respond("c.js", "C");
  page.Respond("b.js", "B");
  EXPECT_EQ(page.TakeLog(), "inline, B, C, content");
  page.Respond("a.js", "A");
  EXPECT_EQ(page.TakeLog(), "A, load");
  EXPECT_EQ(page.Document().ReadyState(), "complete");
}

TEST_F(ScriptLoadingTest, InsertedScriptsRunInOrderOnlyIfAsked) {
  page.Load("<body>");
  for (const DomString& source : {DomString("a.js"), DomString("b.js"), DomString("c.js")}) {
    auto& script = static_cast<HtmlScriptElement&>(page.Document().NewElement("script"_name));
    script.SetAttributeValue("src"_name, source);
    if (source != "c.js") script.SetAsync(false);
    dom::TreeMutation::Insert(script, page.Find("body"), nullptr);
  }
  page.Respond("b.js", "B");
  page.Respond("c.js", "C");
  page.Respond("a.js", "A");
  EXPECT_EQ(page.TakeLog(), "content, load, C, A, B");
}

TEST_F(ScriptLoadingTest, RunsOnlyClassicScriptsAndOnlyOnce) {
  page.Load(
      "<body>\n<script type=text/x-template>no</script><script type=module>no</script>"
      "<template><script>no</script></template><svg><script>svg</script></svg>\n<script "
      "language=JavaScript>yes</script>");
  EXPECT_EQ(page.last_script_line, 2u);
  ASSERT_TRUE(page.Find("head").AppendChild((**page.Find("[language]").CloneNode(true))));
  std::ignore = SetInnerHtml(page.Find("body"), DomString("<script>no</script>"));
  EXPECT_EQ(page.TakeLog(), "svg, yes, content, load");
}

TEST_F(ScriptLoadingTest, AFailedScriptGetsAnErrorEventAndParsingGoesOn) {
  page.Load("<script src=a.js onerror=missing></script><script src=b.js onerror=image></script>");
  page.Respond("a.js", "no", "text/javascript", 404);
  page.Respond("b.js", "no", "image/png");
  EXPECT_EQ(page.TakeLog(), "warning, missing, warning, image, content, load");
}

TEST_F(ScriptLoadingTest, AStyleSheetBlocksScriptsAndRenderingButNotParsing) {
  page.Load(
      "<link rel=stylesheet href=a.css onload=sheet><link rel=stylesheet href=b.css "
      "media=print><p><script>S</script><hr>");
  EXPECT_TRUE(page.Has("p"));
  EXPECT_FALSE(page.Has("hr"));
  EXPECT_TRUE(page.Document().IsRenderBlocked());
  page.Respond("a.css", "p {}", "text/css");
  EXPECT_FALSE(page.Document().IsRenderBlocked());
  EXPECT_EQ(page.TakeLog(), "sheet, S, content");
  page.Find("[media]").Remove();
  page.Settle();
  EXPECT_EQ(page.TakeLog(), "load");
}

TEST_F(ScriptLoadingTest, WrittenTextIsParsedAtOnceEvenInPieces) {
  page.scripts["outer"] = [&] {
    Write("<i>1<scr");
    EXPECT_TRUE(page.Has("i"));
    Write("ipt>inner</script>3<b cl");
    page.Log("back");
  };
  page.scripts["inner"] = [&] { Write("2"); };
  page.Load("<body><script>outer</script>ass=x>4");
  EXPECT_EQ(page.TakeLog(), "outer, inner, back, content, load");
  EXPECT_EQ(page.Body(), "<script>outer</script><i>1<script>inner</script>23<b class=\"x\">4</b></i>");
}

TEST_F(ScriptLoadingTest, WhatIsWrittenAfterAnExternalScriptWaitsForIt) {
  page.scripts["outer"] = [&] {
    Write("<script src=a.js></script>2");
    Write("3");
  };
  page.scripts["A"] = [&] { Write("1"); };
  page.Load("<body><script>outer</script>4");
  page.Respond("a.js", "A");
  EXPECT_EQ(page.Body(), "<script>outer</script><script src=\"a.js\"></script>1234");
}

TEST_F(ScriptLoadingTest, AScriptThatWritesItselfComesToAnEnd) {
  page.scripts["again"] = [&] { Write("<script>again</script>"); };
  page.Load("<script>again</script><p>");
  EXPECT_TRUE(page.Has("p"));
}

TEST_F(ScriptLoadingTest, AnAsyncScriptCannotReplaceThePage) {
  page.scripts["A"] = [&] { Write("gone"); };
  page.Load("<p>kept</p><script async src=a.js></script>");
  page.Respond("a.js", "A");
  EXPECT_TRUE(page.Has("p"));
  EXPECT_EQ(page.TakeLog(), "content, A, warning, load");
}

TEST_F(ScriptLoadingTest, WritingAfterTheLoadReplacesThePage) {
  page.Load("<p>old");
  Write("<b>new");
  EXPECT_EQ(page.Body(), "<b>new</b>");
  EXPECT_EQ(page.Document().ReadyState(), "loading");
  ASSERT_TRUE(page.Document().Close());
  page.Settle();
  EXPECT_EQ(page.Document().ReadyState(), "complete");
}

TEST_F(ScriptLoadingTest, APageThatIsReopenedAndNeverClosedStillLoads) {
  testing::Listen(page.Document(), "DOMContentLoaded"_name, [&](dom::Event&) { Write("new"); });
  page.Load("old");
  EXPECT_EQ(page.Body(), "new");
  EXPECT_EQ(page.TakeLog(), "content, load");
}

TEST_F(ScriptLoadingTest, SurvivesAScriptThatRearrangesOpenElements) {
  page.scripts["swap"] = [&] {
    dom::Element& outer = page.Find("b");
    dom::Element& inner = page.Find("p");
    ASSERT_TRUE(page.Find("body").AppendChild(inner));
    ASSERT_TRUE(inner.AppendChild(*outer.Parent()));
  };
  page.Load("<div><b><p><script>swap</script></b>x</p></div><hr>");
  EXPECT_TRUE(page.Has("hr"));
}

TEST_F(ScriptLoadingTest, StoppingKeepsWhatThereIs) {
  page.Loader().Append("<p>partial<script src=a.js></script><hr>");
  page.Loader().Stop();
  page.Respond("a.js", "A");
  EXPECT_EQ(page.Body(), "<p>partial<script src=\"a.js\"></script></p>");
  EXPECT_EQ(page.TakeLog(), "");
}

}  // namespace
TEST(PreloadScannerTest, ReadsPicturesShadowRootsSvgAndWrittenText) {
  testing::TestPage page;
  page.scripts["write"] = [&] {
    std::ignore = page.Document().Write({"<script src=slow.js></script><img src=written.png>"});
  };
  page.Load(R"(<script>write</script><picture><source srcset=chosen.png><img src=fallback.png></picture>
      <img loading=lazy src=lazy.png><template shadowrootmode=open><link rel=preload as=font href=a.woff2></template>
      <svg><script src=no.js></script><script href=yes.js></script></svg><link rel=stylesheet type=text/less href=no.less>)");
  EXPECT_EQ(page.requested, (std::vector<std::string>{"/dir/slow.js", "/dir/written.png", "/dir/chosen.png"}));
  EXPECT_EQ(page.preloaded, (std::vector<std::string>{"/dir/a.woff2", "/dir/yes.js"}));
}

}  // namespace bulkhead::html
