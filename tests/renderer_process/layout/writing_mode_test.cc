#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using WritingModeTest = testing::PageTest;

TEST_F(WritingModeTest, LinesRunAndStackAsTheModeSays) {
  ExpectBoxes(R"(
    <style>div { width: 100px; height: 40px }</style>
    <div style="writing-mode: vertical-rl"><i box="90 0 10 30">aaa</i> <i box="80 0 10 20">bb</i></div>
    <div style="writing-mode: vertical-lr"><i box="0 40 10 30">aaa</i> <i box="10 40 10 20">bb</i></div>
    <div style="writing-mode: sideways-lr"><i box="0 90 10 30">aaa</i> <i box="10 100 10 20">bb</i></div>
    <div style="writing-mode: vertical-rl; direction: rtl"><i box="90 130 10 30">aaa</i></div>)");
}

TEST_F(WritingModeTest, LogicalPropertiesFollowTheMode) {
  ExpectBoxes(R"(
    <style>p { margin: 0; inline-size: 20px; block-size: 30px; margin-block-start: 5px; margin-inline-start: 7px }</style>
    <div style="writing-mode: vertical-rl; width: 100px; height: 50px"><p box="65 7 30 20"></p></div>
    <div style="writing-mode: sideways-lr; width: 100px; height: 50px"><p box="5 73 30 20"></p></div>
    <div style="direction: rtl"><b style="float: inline-start" box="390 100 10 10">a</b></div>)");
}

TEST_F(WritingModeTest, TheBodyTurnsThePage) {
  ExpectBoxes(R"(
    <style>body { writing-mode: vertical-rl }</style>
    <div box="390 0 10 300">a</div><div style="width: 500px" box="-110 0 500 300"></div>)");
  ScrollViewportTo(*document_, {.left = -1000});
  EXPECT_EQ(ScrollX(*document_), -110);
}

TEST_F(WritingModeTest, AnOrthogonalFlowFitsTheViewport) {
  ExpectBoxes(R"(
    <div style="float: left" box="0 0 20 300"><div id=a style="writing-mode: vertical-rl; padding-top: 0">
      aaaaaaaaaaaaaaaaaaaa bbbbbbbbbbbbbbbbbbbb</div></div>)");
  Engine().SetViewport({400, 500});
  EXPECT_EQ(RectOf("a"), "0 0 10 410");
}

TEST_F(WritingModeTest, VerticalTextSharesACentralBaseline) {
  ExpectBoxes(R"(
    <div style="writing-mode: vertical-rl"><i box="10 0 10 10">a</i><i style="font-size: 30px" box="0 10 30 30">b</i></div>
    <div style="writing-mode: vertical-lr; text-orientation: sideways"><i box="4 40 10 10">a</i><i style="font-size: 30px">b</i></div>)");
}

TEST_F(WritingModeTest, EveryKindOfContainerTurns) {
  ExpectBoxes(R"(
    <style>div, table { writing-mode: vertical-rl; width: 100px; height: 50px; border-spacing: 0 } td { padding: 0 }</style>
    <div style="display: flex"><i style="flex: 1" box="0 0 100 40">a</i><i style="align-self: start" box="90 40 10 10">b</i></div>
    <div style="display: grid; grid: 30px 1fr / 20px 1fr"><i style="grid-area: 2 / 2" box="0 70 70 30"></i></div>
    <table><tr><td box="50 100 50 25">a<td>b<tr><td>c<td box="0 125 50 25">d</table>
    <div style="position: relative"><p style="margin: 0">a</p><b style="position: absolute" box="80 150 10 20">bb</b></div>
    <div><canvas width=30 height=20 style="float: right" box="70 230 30 20"></canvas></div>)");
}

}  // namespace
}  // namespace bulkhead::layout
