#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using PositionedLayoutTest = testing::PageTest;

TEST_F(PositionedLayoutTest, RelativeBoxesMoveAlone) {
  ExpectBoxes(R"(
    <div style="position: relative; left: 5px; bottom: 3px" box="5 -3 400 10">a</div>
    <div box="0 10 400 10"><b style="position: relative; top: 4px; right: 2px">b<i style="display: inline-block" box="8 14 10 10">c</i></b></div>)");
}

TEST_F(PositionedLayoutTest, InsetsReferToThePaddingBox) {
  ExpectBoxes(R"(
    <style>i { position: absolute }</style>
    <div style="position: relative; margin: 10px; border: 5px solid; padding: 5px; height: 100px"><div>
      <i style="right: 0; bottom: 10%" box="365 104 20 10">aa</i>
      <i style="inset: 10px" box="25 25 350 90"></i>
      <i style="inset: 0; width: 20px; height: 20px; margin: auto" box="190 60 20 20"></i>
      <i style="left: 340px" box="355 20 30 20">aa bb</i>
    </div></div>)");
}

TEST_F(PositionedLayoutTest, StaticPositions) {
  ExpectBoxes(R"(
    <div style="padding: 5px">aa<i style="position: absolute" box="25 5 10 10">b</i>c<p style="position: absolute" box="5 25 10 10">d</p></div>
    <div dir=rtl><p style="position: absolute; margin: 0" box="390 20 10 10">e</p></div>)");
}

TEST_F(PositionedLayoutTest, InlineBoxesAndTransformsContain) {
  ExpectBoxes(R"(
    <div>aa <b style="position: relative">bb<i style="position: absolute; right: 0; top: 100%" box="40 10 10 10">c</i></b></div>
    <div style="transform: translate(10px, 50%); height: 20px" box="10 20 400 20"><i style="position: fixed; bottom: 0" box="10 30 10 10">d</i></div>
    <div style="position: relative"><i style="position: fixed; bottom: 0; right: 0" box="390 290 10 10">e</i></div>
    <div style="transform: scale(2); transform-origin: 0 0; width: 30px"><b box="0 30 20 20">f</b></div>)");
}

TEST_F(PositionedLayoutTest, StickyBoxesNestAndMoveOnLines) {
  Load(R"(
    <style>div { height: 100px } [id] { position: sticky; top: 0 }</style>
    <div style="height: 1000px"><div id=outer><div id=inner style="height: 10px; top: 5px"></div></div>
    <div style="height: 500px"><b id=word><i>a</i></b></div></div>)");
  ScrollViewportTo(*document_, {.top = 200});
  EXPECT_EQ(RectOf("inner"), "0 5 400 10");
  EXPECT_EQ(RectOf(*ById("word").FirstElementChild()), "0 0 10 10");
}

TEST_F(PositionedLayoutTest, AStaticPositionFollowsTheTextAroundIt) {
  ExpectBoxes(R"(
    <div style="direction: rtl">a<b style="position: absolute" box="390 0 20 10">bb</b>c</div>
    <div style="text-indent: 7px"><b style="position: absolute; text-indent: 0" box="7 10 20 10">bb</b></div>)");
}

}  // namespace
}  // namespace bulkhead::layout
