#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using InlineLayoutTest = testing::PageTest;

TEST_F(InlineLayoutTest, WrapsAtSpacesAndCollapsesThem) {
  ExpectBoxes(R"(
    <div style="width: 70px" box="0 0 70 30">  aa   <b box="30 0 20 10"> bb </b> <i box="0 10 70 10">cccc dd</i>
      <u box="0 20 90 10">eeeeeeeee</u> </div>)");
}

TEST_F(InlineLayoutTest, EdgesOfInlineBoxesTakeRoom) {
  ExpectBoxes(R"(
    <div style="width: 100px"><b style="margin: 9px 3px; padding: 2px 4px; border: 1px solid" box="0 -3 98 26">aaa bbbbb cc</b><i box="28 10 10 10">d</i></div>)");
}

TEST_F(InlineLayoutTest, WhiteSpaceModes) {
  ExpectBoxes(R"(
    <style>div { width: 50px }</style>
    <div style="white-space: nowrap"><b box="0 0 70 10">aaa bbb</b></div>
    <div style="white-space: pre" box="0 10 50 30">a  b&#10;&#10;<b box="0 30 90 10">&#9;c</b></div>
    <div style="white-space: pre-wrap" box="0 40 50 20">aa      <b box="0 50 20 10">bb</b></div>
    <div style="white-space: pre-line" box="0 60 50 20">a   b&#10;   <b box="0 70 10 10">c</b></div>
    <div>a <nobr box="0 90 50 10">bb cc</nobr> d</div>)");
}

TEST_F(InlineLayoutTest, OnlyASpaceThatWrapsPartsUnwrappedBoxes) {
  ExpectBoxes(R"(
    <div style="width: 20px"><nobr>aa </nobr><nobr box="30 0 20 10">bb </nobr> <nobr box="0 10 20 10">cc</nobr></div>
    <div style="width: 20px; line-height: 19.2px"><nobr>aa </nobr><b box="30 24 20 10">bb</b></div>)");
}

TEST_F(InlineLayoutTest, LineBreaksAndWordBreaks) {
  ExpectBoxes(R"(
    <div style="width: 40px" box="0 0 40 40">a<br><br>bbb<wbr><b box="0 30 20 10">cc</b><br></div>
    <div style="width: 45px; overflow-wrap: break-word" box="0 40 45 40">a <b box="0 50 40 30">bbbbbbbbbb</b> c</div>
    <div style="width: 45px; word-break: break-all"><b box="0 80 40 20">a bbbbbb</b></div>
    <div style="width: 45px">aaa&shy;<b box="0 110 30 10">bbb</b></div>)");
}

TEST_F(InlineLayoutTest, AlignsIndentsAndJustifies) {
  ExpectBoxes(R"(
    <style>div { width: 100px }</style>
    <div style="text-align: right"><b box="80 0 20 10">aa </b></div>
    <div style="text-align: center"><b box="35 10 30 10">aaa</b></div>
    <div style="text-indent: 15px"><b box="15 20 60 10">aaaaaa</b> <b box="0 30 30 10">bbb</b></div>
    <div style="text-align: justify">aa <b box="40 40 20 10">bb</b> cc <b box="0 50 50 10">ddd e</b></div>)");
}

TEST_F(InlineLayoutTest, LineHeightAddsLeading) {
  ExpectBoxes(R"(
    <div style="line-height: 25px" box="0 0 400 25"><b box="0 7 10 10">a</b></div>
    <div style="line-height: 0.5" box="0 25 400 16"><b style="font-size: 30px" box="0 17 30 30">a</b></div>
    <div box="0 41 400 20">a<b style="font-size: 20px" box="10 41 20 20">b</b></div>)");
}

TEST_F(InlineLayoutTest, VerticalAlign) {
  ExpectBoxes(R"(
    <style>i { display: inline-block; width: 5px; height: 20px } sub, sup { font-size: 8px }</style>
    <div box="0 0 400 15.3281">a<sub box="10 7.32812 8 8">b</sub><sup box="18 0 8 8">c</sup></div>
    <div box="0 15.3281 400 20">a<i style="vertical-align: middle" box="10 15.3281 5 20"></i><b style="vertical-align: 5px" box="15 16.3281 10 10">b</b></div>
    <div box="0 35.3281 400 30">a<i style="vertical-align: text-top" box="10 45.3281 5 20"></i><i style="vertical-align: text-bottom" box="15 35.3281 5 20"></i></div>
    <div box="0 65.3281 400 30"><b box="0 65.3281 10 10">a</b><i style="vertical-align: top; height: 30px" box="10 65.3281 5 30"></i><i style="vertical-align: bottom" box="15 75.3281 5 20"></i></div>)");
}

TEST_F(InlineLayoutTest, InlineBlocksSitOnTheirLastBaseline) {
  ExpectBoxes(R"(
    <style>i { display: inline-block }</style>
    <div box="0 0 400 20"><b box="0 10 10 10">a</b><i box="10 0 20 20">b<br>cc</i><i style="overflow: hidden; margin: 2px" box="32 6 10 10">d</i></div>
    <div style="width: 50px" box="0 20 50 30"><i box="0 20 30 10">aaa</i><i box="0 30 50 20">bbb ccc</i></div>)");
}

TEST_F(InlineLayoutTest, CjkWrapsAnywhereInATallerFont) {
  ExpectBoxes(R"(
    <div style="width: 35px" box="0 0 35 42">中文中<b box="0 16 20 10">文中</b>文。</div>
    <div style="line-height: 10px" box="0 42 400 10">中</div>)");
}

TEST_F(InlineLayoutTest, BidirectionalText) {
  ExpectBoxes(R"(
    <div>a <b box="40 0 20 10">אב</b> <b box="20 0 10 10">ג</b> d</div>
    <div dir=rtl><b style="padding-left: 3px" box="387 10 13 10">א</b> <b box="337 10 20 10">ab</b> <b box="367 10 10 10">c</b></div>
    <div><bdo dir=rtl><b box="20 20 10 10">a</b><b box="0 20 20 10">bb</b></bdo></div>)");
}

TEST_F(InlineLayoutTest, SpacingAndTransforms) {
  ExpectBoxes(R"(
    <b style="letter-spacing: 2px; word-spacing: 5px" box="0 0 41 10">a b</b><b style="text-transform: uppercase" box="41 0 20 10">ß</b>)");
}

TEST_F(InlineLayoutTest, DisplayContentsLeavesOnlyItsChildren) {
  ExpectBoxes(R"(
    <div box="0 0 400 20">a<div style="display: contents; font-size: 20px">b<i box="30 0 20 20">c</i></div></div>)");
}

TEST_F(InlineLayoutTest, PrettyWrappingLeavesNoLoneWord) {
  ExpectBoxes(R"(
    <div style="width: 100px; text-wrap: pretty">aaaa bbbb <b box="50 10 20 10">cc</b></div>
    <div style="width: 100px; text-wrap: pretty">aaaa bbbb <b box="0 30 50 10">ccccc</b></div>)");
}

TEST_F(InlineLayoutTest, SoftHyphensCanBeTurnedOff) {
  ExpectBoxes(R"(<div style="width: 30px; hyphens: none" box="0 0 30 10">aa&shy;bb</div>)");
}

TEST_F(InlineLayoutTest, ClonedEdgesAreOnEveryLine) {
  ExpectBoxes(R"(<span style="padding: 0 5px; box-decoration-break: clone">a<br><b box="5 10 10 10">b</b></span>)");
}

TEST_F(InlineLayoutTest, FontSizeAdjustScalesByTheXHeight) {
  ExpectBoxes(R"(<b style="float: left; font-size-adjust: 1.6" box="0 0 20 20">a</b>)");
}

TEST_F(InlineLayoutTest, ALineHeightMultipliesTheFontSizeInSixtyFourths) {
  ExpectBoxes(R"(<div style="font-size: 12.6px; line-height: 1.42857143" box="0 0 400 17.9844">a</div>)");
}

TEST_F(InlineLayoutTest, RubyTextStandsOverItsBase) {
  ExpectBoxes(
      R"(<div box="0 0 400 15"><ruby><b box="0 5 10 10">a</b><rt box="2.5 0 5 5">x</rt><b box="15 5 10 10">b</b><rp>(</rp><rt box="10 0 20 5">yyyy</rt></ruby><b box="30 5 10 10">c</b></div>)");
}

}  // namespace
}  // namespace bulkhead::layout
