#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using GeometryTest = testing::PageTest;

TEST_F(GeometryTest, OffsetsAreMeasuredFromTheOffsetParentsPaddingEdge) {
  Load(R"(<div id=outer style="position: relative; margin: 10px; border: 2px solid; padding: 3px">
            <p id=inner style="margin: 4.6px; height: 7.4px"></p></div>
          <table><tr><td id=cell><b id=bold>a</b></table><i id=fixed style="position: fixed; top: 7px"></i>)");
  EXPECT_EQ(OffsetParent(ById("inner")), &ById("outer"));
  EXPECT_EQ(OffsetLeft(ById("inner")), 8);
  EXPECT_EQ(OffsetHeight(ById("inner")), 7);
  EXPECT_EQ(OffsetTop(ById("outer")), 10);
  EXPECT_EQ(OffsetParent(ById("bold")), &ById("cell"));
  EXPECT_EQ(OffsetWidth(ById("bold")), 10);
  EXPECT_EQ(OffsetParent(ById("fixed")), nullptr);
  EXPECT_EQ(OffsetTop(ById("fixed")), 7);
}

TEST_F(GeometryTest, ElementsWithoutBoxesMeasureNothing) {
  Load(R"(<div style="display: none"><p id=hidden>a</p></div>)");
  EXPECT_EQ(RectOf("hidden"), "0 0 0 0");
  EXPECT_EQ(GetClientRects(ById("hidden")).Length(), 0u);
  EXPECT_EQ(OffsetParent(ById("hidden")), nullptr);
  EXPECT_EQ(RectOf(document_->NewElement("div"_name)), "0 0 0 0");
}

TEST_F(GeometryTest, AnInlineBoxHasARectangleForEachLine) {
  Load(R"(<div style="width: 50px">aa <b id=b>bb cccc</b></div>)");
  const DomRectList& rects = GetClientRects(ById("b"));
  ASSERT_EQ(rects.Length(), 2u);
  EXPECT_EQ(rects.Item(0)->X(), 30);
  EXPECT_EQ(rects.Item(1)->Width(), 40);
}

TEST_F(GeometryTest, ScrollingIsLimitedByTheContentAndItsPadding) {
  Load(R"(<div id=port style="overflow: auto; width: 50px; height: 50px; padding: 5px; border: 1px solid">
            <div id=content style="width: 80px; height: 200px"></div></div>)");
  dom::Element& port = ById("port");
  EXPECT_EQ(ClientLeft(port), 1);
  EXPECT_EQ(ClientHeight(port), 60);
  EXPECT_EQ(ScrollWidth(port), 90);
  EXPECT_EQ(ScrollHeight(port), 210);
  ScrollTo(port, {.left = -5, .top = 1000});
  EXPECT_EQ(RectOf("content"), "6 -144 80 200");
  SetStyle("content", "height: 70px");
  EXPECT_EQ(ScrollTop(port), 20);
}

TEST_F(GeometryTest, AScrollPositionOutlivesTheBox) {
  Load(R"(<div id=outer><div id=port style="overflow: hidden; height: 10px">a<br>b<br>c</div></div>)");
  SetScrollTop(ById("port"), 15);
  SetStyle("outer", "float: left");
  EXPECT_EQ(ScrollTop(ById("port")), 15);
}

TEST_F(GeometryTest, RightToLeftContentScrollsToNegativePositions) {
  Load(R"(<div id=port dir=rtl style="overflow: auto; width: 50px"><p style="width: 80px">a</p></div>)");
  SetScrollLeft(ById("port"), -100);
  EXPECT_EQ(ScrollLeft(ById("port")), -30);
}

TEST_F(GeometryTest, TheRootElementStandsForTheViewport) {
  Load(R"(<div id=tall style="height: 1000px"><p id=sticky style="position: sticky; top: 5px; margin: 0">a</p></div>
          <i id=fixed style="position: fixed; top: 20px">a</i><div style="height: 1000px"></div>)");
  dom::Element& root = *document_->DocumentElement();
  EXPECT_EQ(ScrollingElement(*document_), &root);
  EXPECT_EQ(ClientHeight(root), 300);
  EXPECT_EQ(ScrollHeight(root), 2000);
  ScrollViewportBy(*document_, {.left = {}, .top = 100});
  EXPECT_EQ(ScrollTop(root), 100);
  EXPECT_EQ(RectOf("tall"), "0 -100 400 1000");
  EXPECT_EQ(RectOf("fixed"), "0 20 10 10");
  EXPECT_EQ(RectOf("sticky"), "0 5 400 10");
  SetScrollTop(root, 1100);
  EXPECT_EQ(RectOf("sticky"), "0 -110 400 10");
}

TEST_F(GeometryTest, ScrollIntoViewScrollsEveryContainer) {
  Load(
      R"(<div id=port style="margin: 500px 0; overflow: auto; height: 50px"><p id=p style="margin: 100px 0">a</p></div>)");
  ScrollIntoView(ById("p"), {});
  EXPECT_EQ(ScrollTop(ById("port")), 100);
  EXPECT_EQ(ScrollY(*document_), 500);
  ScrollIntoView(ById("p"), {.block = ScrollLogicalPosition::kEnd});
  EXPECT_EQ(RectOf("p"), "0 290 400 10");
}

TEST_F(GeometryTest, HitTestingFollowsThePaintingOrder) {
  Load(R"(<div id=block style="height: 100px"><b id=text>aa</b><i id=float style="float: right">b</i></div>
          <style>p { position: absolute; margin: 0; top: 50px; width: 50px; height: 100px }</style>
          <p id=high style="z-index: 1; width: 20px"></p><p id=low></p><p id=under style="z-index: -1; left: 100px"></p>
          <p style="z-index: 2; pointer-events: none"></p>
          <div style="overflow: hidden; height: 10px; margin-top: 100px"><div style="position: relative; height: 50px"></div></div>)");
  const auto id_at = [&](double x, double y) { return ElementFromPoint(*document_, x, y)->Id().ToUtf8(); };
  EXPECT_EQ(id_at(5, 5), "text");
  EXPECT_EQ(id_at(395, 5), "float");
  EXPECT_EQ(id_at(10, 60), "high");
  EXPECT_EQ(id_at(30, 60), "low");
  EXPECT_EQ(id_at(110, 60), "block");
  EXPECT_EQ(ElementFromPoint(*document_, 5, 230), document_->DocumentElement());
  EXPECT_EQ(ElementFromPoint(*document_, 401, 0), nullptr);
}

TEST_F(GeometryTest, HugeSizesSaturate) {
  Load(R"(<div id=a style="height: 1e30px; margin: 1e30px"></div><div id=b style="height: 1e30px"></div>)");
  EXPECT_GT(OffsetTop(ById("b")), 30'000'000);
}

TEST_F(GeometryTest, AnInlineBoxIsHitBesideItsBlock) {
  Load("<a id=a><div style='width: 10px; height: 10px'></div></a>");
  EXPECT_EQ(ElementFromPoint(*document_, 50, 5), &ById("a"));
}

}  // namespace
}  // namespace bulkhead::layout
