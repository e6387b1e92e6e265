#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using FloatLayoutTest = testing::PageTest;

TEST_F(FloatLayoutTest, StackSideBySideAndDropWhenThereIsNoRoom) {
  ExpectBoxes(R"(
    <style>i { float: left; width: 150px; height: 20px }</style>
    <i style="height: 30px" box="0 0 150 30"></i><i box="150 0 150 20"></i><i box="150 20 150 20"></i><i style="float: right; width: 50px" box="350 20 50 20"></i>
    <i style="clear: left; margin: 5px" box="5 45 150 20"></i>)");
}

TEST_F(FloatLayoutTest, LinesFlowAroundThem) {
  ExpectBoxes(R"(
    <div style="width: 100px" box="0 0 100 65">
      <div style="float: left; width: 50px; height: 15px"></div>
      <p style="margin: 0"><b box="50 0 30 10">aaa</b> <b box="50 10 30 10">bbb</b> <b box="0 20 30 10">ccc</b></p>
      <div style="float: right; width: 50px; height: 25px" box="50 30 50 25"></div><b box="0 55 70 10">toolong</b>
    </div>)");
}

TEST_F(FloatLayoutTest, AFloatInALineStaysThereIfItFits) {
  ExpectBoxes(R"(
    <div style="width: 100px"><b box="20 0 20 10">aa</b><i style="float: left" box="0 0 20 10">bb</i> ccc
      <i style="float: right" box="50 10 50 10">ddddd</i> <b box="90 0 10 10">e</b></div>)");
}

TEST_F(FloatLayoutTest, ClearanceAndClearfix) {
  ExpectBoxes(R"(
    <style>.fix::after { content: ""; display: table; clear: both }</style>
    <div box="0 0 400 0"><div style="float: left; height: 30px">a</div></div>
    <p style="clear: left" box="0 30 400 10">b</p>
    <div class=fix box="0 50 400 20"><div style="float: right; height: 20px">c</div></div>
    <div box="0 70 400 20"><div style="float: left; height: 20px">d</div><div style="clear: both"></div></div>
    <div box="0 90 400 35"><i style="float: left; height: 25px">e</i>f<br clear=all><b box="0 115 10 10">g</b></div>)");
}

TEST_F(FloatLayoutTest, FormattingRootsFitBesideThem) {
  ExpectBoxes(R"(
    <div style="float: left; width: 100px; height: 50px"></div>
    <div style="overflow: hidden; margin-left: 30px" box="100 0 300 10">a</div>
    <div style="display: flow-root; width: 350px" box="0 50 350 20"><div style="float: left; height: 20px">b</div></div>)");
}

TEST_F(FloatLayoutTest, ANestedMarginMovesABlockPastThem) {
  ExpectBoxes(R"(
    <div style="float: left; width: 100px; height: 25px"></div>
    <div><div><p style="margin: 20px 0"><b box="100 20 10 10">a</b><br><b box="100 30 10 10">b</b></p></div></div>)");
}

TEST_F(FloatLayoutTest, ATallLineAvoidsAFloatFurtherDown) {
  ExpectBoxes(R"(
    <div style="float: left; width: 50px; height: 30px"></div>
    <div style="float: left; clear: left; width: 350px; height: 30px"></div>
    <i style="display: inline-block; width: 100px; height: 40px" box="0 60 100 40"></i>)");
}

TEST_F(FloatLayoutTest, FittingNestedBoxesBetweenFloatsEnds) {
  std::string markup = "<style>i { float: left; clear: left; height: 5px }</style>";
  for (int depth = 0; depth < 60; ++depth) {
    markup += "<i style='width: 1px'></i><i style='width: 2px'></i><div style='overflow: hidden'>";
  }
  Load(markup + "<b id=inner>a</b>");
  EXPECT_EQ(RectOf("inner"), "120 0 10 10");
}

TEST_F(FloatLayoutTest, ShrinkToFitAddsUpFloats) {
  ExpectBoxes(R"(
    <div style="float: left" box="0 0 60 10"><i style="float: left">aa</i><i style="float: right">b</i>c d</div>)");
}

TEST_F(FloatLayoutTest, ATallLineAndAWideMarginGoBesideFloats) {
  ExpectBoxes(R"(
    <style>i { float: left; clear: left; height: 15px }</style>
    <div style="height: 50px"><i style="width: 10px"></i><i style="width: 30px"></i><canvas width=20 height=20 box="30 0 20 20"></canvas></div>
    <div style="width: 100px"><i style="width: 50px"></i><div style="overflow: hidden; width: 50px; margin-right: 5px" box="50 50 50 0"></div></div>)");
}

TEST_F(FloatLayoutTest, MarginsAfterClearanceStayInside) {
  ExpectBoxes(R"(
    <div box="0 0 400 30"><i style="float: left; height: 10px"></i><div style="clear: left"></div><div style="margin-top: 20px"></div></div>)");
}

}  // namespace
}  // namespace bulkhead::layout
