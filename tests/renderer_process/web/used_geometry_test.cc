#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/text/font_cache.h"
#include "tests/renderer_process/bindings/script_test.h"
#include "tests/renderer_process/text/square_fonts.h"
namespace bulkhead::testing {
namespace {

class UsedGeometryTest : public ScriptTest {
 protected:
  void LoadSquares(const std::string& body) {
    layout::LayoutEngine::From(page_.Window().GetDocument()).SetViewport({800, 600});
    Load("<!doctype html><body style='margin: 0; font: 10px/10px square'>" + body);
  }

  SquareFonts fonts_;
  text::FontCache font_cache_{fonts_};
};

TEST_F(UsedGeometryTest, ARangeHasARectangleOnEachLine) {
  LoadSquares("<div id=a style='width: 40px'>abcd efgh</div>");
  Run("var range = new Range; range.setStart(a.firstChild, 2); range.setEnd(a.firstChild, 6)");
  EXPECT_EQ(Eval("[...range.getClientRects()].map(r => [r.x, r.y, r.width]).join(' ')"), "20,0,20 0,10,10");
  EXPECT_EQ(Eval("range.getBoundingClientRect().height"), "20");
}

TEST_F(UsedGeometryTest, AGridReportsItsTracksInPixels) {
  LoadSquares("<div id=a style='display: grid; width: 90px; grid-template-columns: 1fr 2fr'>x</div>");
  EXPECT_EQ(Eval("getComputedStyle(a).gridTemplateColumns, getComputedStyle(a).gridTemplateRows"), "30px 60px 10px");
}

TEST_F(UsedGeometryTest, VisibilityIsCheckedAsFarAsAsked) {
  LoadSquares("<div id=a style='opacity: 0'></div><div hidden><p id=b></div>");
  EXPECT_EQ(Eval("a.checkVisibility(), a.checkVisibility({opacityProperty: true}), b.checkVisibility()"),
            "true false false");
}

}  // namespace

}  // namespace bulkhead::testing
