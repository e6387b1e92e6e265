#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using BlockLayoutTest = testing::PageTest;

TEST_F(BlockLayoutTest, WidthsAndAutoMargins) {
  ExpectBoxes(R"(
    <div style="margin: 0 10px; padding: 5px; border: 2px solid" box="10 0 380 14"></div>
    <div style="width: 50%; height: 10px; margin: auto" box="100 14 200 10"></div>
    <div style="width: 100px; height: 10px; margin-left: auto; box-sizing: border-box; padding: 0 10%" box="300 24 100 10"></div>
    <div style="max-width: 50px; min-width: 60px; min-height: 5px" box="0 34 60 5"></div>
    <div dir=rtl><div style="width: 30px; height: 5px; margin-right: 7px" box="363 39 30 5"></div></div>
    <center><div style="width: 30px; height: 5px" box="185 44 30 5"></div></center>)");
}

TEST_F(BlockLayoutTest, IntrinsicKeywordsAndAspectRatio) {
  ExpectBoxes(R"(
    <div style="width: min-content" box="0 0 30 20">aa bbb</div>
    <div style="width: max-content" box="0 20 60 10">aa bbb</div>
    <div style="width: fit-content; padding: 0 1%" box="0 30 48 20">aa<div style="margin-left: 30px">b</div></div>
    <div style="width: 60px; aspect-ratio: 3" box="0 50 60 20"></div>)");
}

TEST_F(BlockLayoutTest, SiblingAndNestedMarginsCollapse) {
  ExpectBoxes(R"(
    <div style="margin: 10px 0" box="0 20 400 10"><p style="margin: 20px 0 5px" box="0 20 400 10">a</p></div>
    <div style="margin-top: -4px" box="0 36 400 10">b</div>
    <div style="margin: 30px 0 8px" box="0 76 400 0"></div>
    <div style="margin-top: 12px" box="0 76 400 10">c</div>)");
}

TEST_F(BlockLayoutTest, PaddingHeightsAndFormattingRootsStopCollapsing) {
  ExpectBoxes(R"(
    <div style="padding: 1px" box="0 0 400 32"><p box="1 11 398 10">a</p></div>
    <div style="overflow: hidden" box="0 32 400 30"><p box="0 42 400 10">a</p></div>
    <div style="height: 30px" box="0 72 400 30"><p style="margin-bottom: 50px">a</p></div>
    <div style="min-height: 30px" box="0 112 400 30"><p style="margin-bottom: 5px">a</p></div>
    <div box="0 142 400 10">b</div>)");
}

TEST_F(BlockLayoutTest, MarginsCollapseThroughEmptyLinesAndInlineParents) {
  ExpectBoxes(R"(
    <p>a</p><a name=x></a>
    <span box="0 40 400 10"><p style="margin: 20px 0" box="0 40 400 10">b</p></span>
    <div box="0 70 400 50">c<p box="0 90 400 10">d</p>e</div>)");
}

TEST_F(BlockLayoutTest, PercentageHeightsNeedADefiniteParent) {
  ExpectBoxes(R"(
    <div style="height: 100px"><div style="height: 50%" box="0 0 400 50"></div></div>
    <div><div style="height: 50%" box="0 100 400 10">a</div></div>)");
}

TEST_F(BlockLayoutTest, QuirksModeFillsTheViewportAndDropsDefaultMargins) {
  ExpectQuirkyBoxes(R"(
    <p box="0 0 400 10">a</p>
    <div><div style="height: 10%" box="0 20 400 30"></div></div>
    <table><tr><td box="2 52 18 18"><p box="3 53 16 16">b</p></table>
    <div box="0 72 400 5"><canvas width=5 height=5></canvas></div>
    <body box="0 0 400 300">)");
}

TEST_F(BlockLayoutTest, ReplacedElementsKeepTheirRatio) {
  ExpectBoxes(R"(
    <style>canvas { display: block }</style>
    <canvas width=40 height=20 style="width: 100px" box="0 0 100 50"></canvas>
    <canvas width=40 height=20 style="height: 10px; padding: 1px" box="0 50 22 12"></canvas>
    <canvas width=800 height=100 style="max-width: 100%" box="0 62 400 50"></canvas>
    <canvas width=40 height=20 style="max-height: 10px" box="0 112 20 10"></canvas>
    <iframe box="0 122 304 154"></iframe>
    <svg viewBox="0 0 40 10" style="display: block" box="0 278 400 100"></svg>)");
}

TEST_F(BlockLayoutTest, APercentageHeightSetsTheWidthThatAnImageAsksFor) {
  ExpectBoxes(R"(
    <div style="float: left; height: 50px" box="0 0 100 50"><a><canvas width=40 height=20 style="height: 100%"></canvas></a></div>)");
}

TEST_F(BlockLayoutTest, InQuirksModeAnInlineMarginMakesNoLine) {
  ExpectQuirkyBoxes(R"(
    <div box="0 0 400 0"><b style="margin: 5px"></b></div>
    <div box="0 0 400 10"><b style="padding: 5px"></b></div>)");
}

TEST_F(BlockLayoutTest, ALegendStraddlesTheBorder) {
  ExpectBoxes(R"(
    <fieldset style="padding: 5px" box="2 0 396 32"><div box="9 15 382 10">a</div><legend box="9 0 24 10">bb</legend></fieldset>)");
}

TEST_F(BlockLayoutTest, ZoomMultipliesLengthsAndFonts) {
  ExpectBoxes(R"(
    <div style="zoom: 2; width: 50%; padding: 1px" box="0 0 204 34">
      <div style="zoom: 150%; width: 1rem; height: 0.5em" box="2 2 30 15"></div><div style="height: 7.5px"></div>
    </div>)");
}

TEST_F(BlockLayoutTest, BlocksAndAbsoluteBoxesAlignThemselves) {
  ExpectBoxes(R"(
    <div style="justify-self: center" box="195 0 10 10">a</div>
    <div style="justify-items: end"><div box="390 10 10 10">a</div><div style="justify-self: stretch" box="0 20 400 10">a</div></div>
    <div style="position: absolute; inset: 0; place-self: end center" box="195 290 10 10">a</div>)");
}

TEST_F(BlockLayoutTest, HeightsTakeKeywordsAndRatiosTakeLimits) {
  ExpectBoxes(R"(
    <div style="height: 0; min-height: min-content" box="0 0 400 20">a<br>b</div>
    <div style="aspect-ratio: 2; max-height: 30px" box="0 20 60 30"></div>)");
}

}  // namespace
}  // namespace bulkhead::layout
