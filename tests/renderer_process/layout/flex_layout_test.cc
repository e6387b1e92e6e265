#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using FlexLayoutTest = testing::PageTest;

TEST_F(FlexLayoutTest, GrowsAndShrinks) {
  ExpectBoxes(R"(
    <style>div { display: flex }</style>
    <div><i style="flex: 1" box="0 0 90 10">a</i><i style="flex: 3" box="90 0 270 10">b</i><i style="width: 40px" box="360 0 40 10"></i></div>
    <div><i style="width: 300px" box="0 10 240 10">a</i><i style="width: 200px" box="240 10 160 10">b</i></div>
    <div><i style="flex: 1; max-width: 50px" box="0 20 50 10">a</i><i style="flex: 1" box="50 20 350 10">b</i></div>
    <div style="width: 50px"><i style="flex: 1" box="0 30 40 10">aaaa</i><i style="flex: 1; overflow: hidden" box="40 30 10 10">bbbb</i></div>)");
}

TEST_F(FlexLayoutTest, AlignsAlongBothAxes) {
  ExpectBoxes(R"(
    <style>div { display: flex; height: 40px }</style>
    <div style="justify-content: space-between; align-items: center"><i box="0 15 10 10">a</i>text<i style="align-self: stretch" box="390 0 10 40">b</i></div>
    <div style="align-items: baseline"><i box="0 48 10 10">a</i><i style="font-size: 20px; margin-left: auto" box="380 40 20 20">b</i></div>
    <div style="flex-direction: row-reverse"><i style="order: 1; margin-top: auto" box="380 110 10 10">a</i><i box="390 80 10 40">b</i></div>
    <div style="justify-content: center; align-items: end"><i style="position: absolute" box="190 150 20 10">aa</i></div>)");
}

TEST_F(FlexLayoutTest, WrapsWithGaps) {
  ExpectBoxes(R"(
    <div style="display: flex; flex-wrap: wrap; gap: 5px 10px; width: 100px" box="0 0 100 35">
      <i style="flex: 1 40px" box="0 0 45 20">a</i><i style="flex: 1 40px" box="55 0 45 20">b<br>b</i><i style="flex: 1 40px" box="0 25 100 10">c</i>
    </div>)");
}

TEST_F(FlexLayoutTest, Columns) {
  ExpectBoxes(R"(
    <style>div { display: flex; flex-direction: column }</style>
    <div style="height: 100px"><i box="0 0 400 10">a</i><i style="flex: 1" box="0 10 400 90"><b style="display: block; height: 50%" box="0 10 400 45"></b></i></div>
    <div style="align-items: center" box="0 100 400 26"><i style="flex: 1" box="190 100 20 10">aa</i><i style="margin: 3px" box="195 113 10 10">b</i></div>)");
}

TEST_F(FlexLayoutTest, BasesAndStretchedImagesDecideWidths) {
  ExpectBoxes(R"(
    <div style="display: inline-flex" box="0 0 60 20"><i style="flex: 0 0 50px">a</i><i style="flex: 0 10px">b b</i></div>
    <div style="display: flex; height: 60px"><canvas width=30 height=20 box="0 20 90 60"></canvas></div>)");
}

TEST_F(FlexLayoutTest, InlineFlexFitsItsContent) {
  ExpectBoxes(R"(
    a<span style="display: inline-flex; gap: 2px; padding: 3px" box="10 0 38 16"><i>bb</i><i>c</i></span>)");
}

TEST_F(FlexLayoutTest, SafeAlignmentDoesNotOverflowTheStart) {
  ExpectBoxes(R"(
    <div style="display: flex; width: 30px; justify-content: safe center"><b box="0 0 50 10">aaaaa</b></div>
    <div style="display: flex; width: 30px; justify-content: safe center"><b box="10 10 10 10">a</b></div>)");
}

TEST_F(FlexLayoutTest, SharesFirstAndLastBaselines) {
  ExpectBoxes(R"(
    <div style="display: flex; align-items: last baseline"><i box="0 10 10 10">a</i><i>b<br>b</i></div>
    <div style="display: flex; align-items: baseline"><i box="0 28 10 10">a</i>
      <b style="display: flex; flex-direction: row-reverse; align-items: start"><i>b</i><i style="font-size: 20px">c</i></b></div>)");
}

TEST_F(FlexLayoutTest, WrappedColumnsAndStretchedItemsDecideWidths) {
  ExpectBoxes(R"(
    <div style="display: flex; flex-flow: column wrap; height: 20px; width: max-content" box="0 0 50 20"><i>aa</i><i>a</i><i>aaa</i></div>
    <div style="display: flex; height: 40px; width: max-content" box="0 20 80 40"><i><canvas width=2 height=1 style="height: 100%"></canvas></i></div>
    <div style="display: flex; height: 30px"><i style="aspect-ratio: 2" box="0 60 60 30"></i></div>)");
}

TEST_F(FlexLayoutTest, AReversedContainerScrollsFromItsEnd) {
  Load(R"(<div id=a style="display: flex; flex-direction: column-reverse; height: 50px; overflow: hidden">
    <i style="flex: 0 0 80px"></i></div>)");
  SetScrollTop(ById("a"), -100);
  EXPECT_EQ(ScrollTop(ById("a")), -30);
}

// It would never end if each level laid the next out afresh for each size that it tries.
TEST_F(FlexLayoutTest, DeepPercentagesAreNotLaidOutExponentially) {
  std::string markup = "<style>div { display: flex; height: 100% }</style>";
  for (int depth = 0; depth < 30; ++depth)
    markup += "<div style='padding: 1px'><section style='display: flex; flex-direction: column; min-height: 50%'>";
  Load(markup + "<b id=a>a</b>");
  EXPECT_EQ(RectOf("a"), "30 30 10 10");
}

}  // namespace
}  // namespace bulkhead::layout
