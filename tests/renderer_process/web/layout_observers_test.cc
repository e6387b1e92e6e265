#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/text/font_cache.h"
#include "tests/renderer_process/bindings/script_test.h"
#include "tests/renderer_process/text/square_fonts.h"

namespace bulkhead::testing {
namespace {

class LayoutObserversTest : public ScriptTest {
 protected:
  void LoadBody(const std::string& body) {
    layout::LayoutEngine::From(page_.Window().GetDocument()).SetViewport({800, 600});
    Load("<!doctype html><body style='margin: 0'>" + body);
  }

  SquareFonts fonts_;
  text::FontCache font_cache_{fonts_};
};

TEST_F(LayoutObserversTest, ResizesAreReportedOnceForTheChosenBox) {
  LoadBody("<div id=a style='width: 10px; height: 5px; padding: 2px'></div>");
  EXPECT_EQ(Run("new ResizeObserver(([e]) => log(e.contentRect.x, e.contentRect.width, "
                "e.borderBoxSize[0].blockSize)).observe(a); gc()"),
            "2 10 9");
  EXPECT_EQ(Run("a.style.padding = '3px'"), "");
  EXPECT_EQ(Run("a.remove()"), "0 0 0");
}

TEST_F(LayoutObserversTest, AResizeLoopWaitsForTheNextFrameAndIsReported) {
  LoadBody("<div id=a style='width: 1px'></div>");
  EXPECT_EQ(Run("onerror = message => log(message); new ResizeObserver(([e]) => {"
                "log(e.contentRect.width); a.style.width = '2px' }).observe(a)"),
            "1|ResizeObserver loop completed with undelivered notifications.|2");
}

TEST_F(LayoutObserversTest, IntersectionsFollowThresholdsAndClips) {
  LoadBody(
      "<div id=s style='height: 100px; overflow: auto'><div style='height: 150px'></div><div id=a style='height: "
      "40px'></div></div>");
  EXPECT_EQ(Run("new IntersectionObserver(([e]) => log(e.isIntersecting, e.intersectionRatio), {threshold: [0.5, "
                "0]}).observe(a)"),
            "false 0");
  EXPECT_EQ(Run("s.scrollTop = 50"), "true 0");
  EXPECT_EQ(Run("s.scrollTop = 60"), "");
  EXPECT_EQ(Run("s.scrollTop = 80"), "true 0.75");
}

TEST_F(LayoutObserversTest, ARootMarginWidensTheRoot) {
  LoadBody("<div id=a style='margin-top: 700px; height: 10px'></div>");
  EXPECT_EQ(Run("var o = new IntersectionObserver(([e]) => log(e.isIntersecting, e.rootBounds.bottom), {rootMargin: "
                "'25% 0px'});"
                "o.observe(a); log(o.rootMargin)"),
            "25% 0px 25% 0px|true 750");
  EXPECT_EQ(Thrown("new IntersectionObserver(log, {rootMargin: '1em'})"), "SyntaxError");
  EXPECT_EQ(Thrown("new IntersectionObserver(log, {threshold: 2})"), "RangeError");
}

TEST_F(LayoutObserversTest, AMediaQueryListReportsANewAnswer) {
  LoadBody("");
  Run("matchMedia('(max-width: 500px)').onchange = e => log(e.matches)");
  Run("gc()");
  layout::LayoutEngine::From(page_.Window().GetDocument()).SetViewport({400, 600});
  EXPECT_EQ(page_.Settle(), "true");
}

}  // namespace

}  // namespace bulkhead::testing
