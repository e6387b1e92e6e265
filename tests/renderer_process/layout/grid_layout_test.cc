#include "renderer_process/css/cssom/style_declaration.h"
#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::testing {
namespace {

using GridLayoutTest = PageTest;

TEST_F(GridLayoutTest, FixedFlexibleAndAutoTracksShareTheWidth) {
  ExpectBoxes(R"(<div style="display: grid; grid-template-columns: 50px 1fr 2fr auto; gap: 5px 10px" box="0 0 400 35">
    <i box="0 0 50 20">a</i><i box="60 0 100 20" style="height: 20px"></i><i box="170 0 200 20"></i><i box="380 0 20 20">ab</i>
    <i box="0 25 50 10">a</i></div>)");
}

TEST_F(GridLayoutTest, AFlexibleTrackKeepsItsContentUnlessItsMinimumIsZero) {
  ExpectBoxes(
      R"(<div style="display: grid; width: 100px; grid-template-columns: 1fr 1fr"><i box="0 0 80 10">abcdefgh</i><i box="80 0 20 10"></i></div>
    <div style="display: grid; width: 100px; grid-template-columns: repeat(2, minmax(0, 1fr));"><i box="0 10 50 10">abcdefgh</i></div>)");
}

TEST_F(GridLayoutTest, AreasAndNamedLinesPlaceItems) {
  ExpectBoxes(R"(<div style="display: grid; grid-template: 'top top' 10px [mid] 'side main' 30px / 100px [split] 1fr">
    <i style="grid-area: main" box="100 10 300 30"></i><i style="grid-area: top" box="0 0 400 10"></i>
    <i style="grid-area: mid / 1 / -1 / split" box="0 10 100 30"></i><i style="grid-row: span 2 / main-end; grid-column: -2" box="100 0 300 40"></i></div>)");
}

TEST_F(GridLayoutTest, AutoPlacementLeavesHolesUnlessItIsDense) {
  ExpectBoxes(
      R"(<style>div { display: grid; grid-template-columns: repeat(3, 10px); grid-auto-rows: 10px } b { grid-column: span 2 }</style>
    <div><b></b><b box="0 10 20 10"></b><i box="20 10 10 10"></i></div>
    <div style="grid-auto-flow: dense"><b></b><b></b><i box="20 20 10 10"></i></div>
    <div style="grid-auto-flow: column; grid-template-rows: 10px 10px"><i></i><i box="0 50 10 10"></i><i box="10 40 10 10"></i></div>)");
}

TEST_F(GridLayoutTest, ImplicitTracksAppearOnBothSides) {
  ExpectBoxes(
      R"(<div style="display: grid; grid-template-columns: 10px; grid-auto-columns: 20px 30px; grid-auto-rows: 5px">
    <i style="grid-area: 1 / -3" box="0 0 30 5"></i><i style="grid-area: 1 / 3" box="60 0 30 5"></i></div>)");
}

TEST_F(GridLayoutTest, AutoFitCollapsesWhatAutoFillKeeps) {
  ExpectBoxes(
      R"(<div style="display: grid; gap: 20px; grid-template-columns: repeat(auto-fill, minmax(100px, 1fr));"><i box="0 0 120 10">a</i></div>
    <div style="display: grid; gap: 20px; grid-template-columns: repeat(auto-fit, minmax(100px, 1fr));"><i>a</i><i box="210 10 190 10"></i></div>)");
}

TEST_F(GridLayoutTest, ASpanningItemGrowsItsTracksEvenly) {
  ExpectBoxes(
      R"(<div style="display: inline-grid; grid-template-columns: auto auto; vertical-align: top" box="0 0 80 20">
    <i style="grid-column: span 2">abcdefgh</i><i box="0 10 45 10">ab</i><i box="45 10 35 10">a</i></div>)");
}

TEST_F(GridLayoutTest, ItemsAndTracksAreAligned) {
  ExpectBoxes(
      R"(<div style="display: grid; height: 100px; grid-template: 40px / 100px 100px 100px; place-content: center space-between; place-items: center end">
    <i box="90 45 10 10">a</i><i style="place-self: start" box="150 30 10 10">a</i><i style="margin: auto" box="345 45 10 10">a</i></div>
    <div style="display: grid; grid-template-columns: 50px 50px; align-items: baseline; direction: rtl">
    <i style="padding-top: 7px" box="350 100 50 17">a</i><i box="300 107 50 10">a</i></div>)");
}

TEST_F(GridLayoutTest, FlexibleRowsFillAMinimumHeight) {
  ExpectBoxes(R"(<div style="display: grid; min-height: 100px; grid-template-rows: auto 1fr auto">
    <i>a</i><div box="0 10 400 80"><div style="height: 50%" box="0 10 400 40"></div></div><i box="0 90 400 10">a</i></div>)");
}

TEST_F(GridLayoutTest, ASubgridsItemsSizeItsParentsTracks) {
  ExpectBoxes(R"(<style>p { display: grid; margin: 0; grid-column: span 2; grid-template-columns: subgrid }</style>
    <div style="display: grid; grid-template-columns: max-content 1fr; column-gap: 5px">
    <p style="padding-left: 3px"><i box="3 0 37 10">a</i><i box="45 0 355 10">b</i></p><p><i>abcd</i><i box="45 10 355 10">b</i></p></div>)");
}

TEST_F(GridLayoutTest, TracksAreLimited) {
  ExpectBoxes(R"(<div style="display: grid; grid-template-columns: repeat(99999999, 1px); grid-auto-rows: 1px">
    <i style="grid-area: 99999999 / 99999999" box="9999 9999 1 1"></i><i style="grid-area: span 9999999 / span 9999999"></i></div>)");
}

TEST_F(GridLayoutTest, ShorthandsExpandAndBadTemplatesAreDropped) {
  Load(
      R"(<div id=a style="grid: auto-flow dense 1fr / [a] repeat(auto-fill, [b] 5px) fit-content(1px); grid-template-areas: 'a b a'"></div>
          <div id=b style="grid: auto-flow dense 1fr / [a] repeat(auto-fill, [b] 5px) 2px; grid-area: x / span 2"></div>)");
  const auto value = [&](const char* id, const char* name) {
    return css::GetComputedStyle(ById(id), {}).GetPropertyValue(DomString::FromUtf8(name)).ToUtf8();
  };
  EXPECT_EQ(value("a", "grid-template-columns") + value("a", "grid-template-areas"), "nonenone");
  EXPECT_EQ(value("b", "grid-template-columns"), "[a] repeat(auto-fill, [b] 5px) 2px");
  EXPECT_EQ(value("b", "grid-auto-flow") + ", " + value("b", "grid-auto-rows") + ", " + value("b", "grid-row-end"),
            "dense, 1fr, x");
}

TEST_F(GridLayoutTest, AnAbsoluteChildIsContainedByItsArea) {
  ExpectBoxes(R"(
    <style>b { position: absolute; inset: 0 }</style>
    <div style="display: grid; position: relative; padding: 5px; grid-template: 10px 20px / 30px 40px">
      <b style="grid-area: 2 / 2 / 3 / 3" box="35 15 40 20"></b><b style="grid-column-start: 2" box="35 0 365 40"></b>
      <b style="grid-row: 1 / 9" box="0 5 400 35"></b>
    </div>)");
}

TEST_F(GridLayoutTest, ColumnsFollowRowsThroughRatios) {
  ExpectBoxes(R"(
    <div style="display: grid; grid: 1fr / auto 1fr; height: 30px">
      <canvas width=2 height=1 style="height: 100%"></canvas><i box="60 0 340 30"></i></div>)");
}

TEST_F(GridLayoutTest, ASubgridInheritsNamesAndMayRunBackwards) {
  ExpectBoxes(R"(
    <style>div { display: grid; grid-template-columns: 10px [x] 20px 30px } p { display: grid; margin: 0; grid-column: 1 / -1 }</style>
    <div><p style="grid-template-columns: subgrid"><i style="grid-column: x" box="10 0 20 10">a</i></p></div>
    <div><p style="grid-template-columns: subgrid repeat(auto-fill, [y]); direction: rtl"><i style="grid-column: 1 y" box="30 10 30 10">a</i></p></div>)");
}

TEST_F(GridLayoutTest, AnAreaContainsAbsoluteDescendants) {
  ExpectBoxes(R"(
    <div style="display: grid; grid: 10px 20px / 30px 40px; position: relative">
      <i><b style="position: absolute; inset: 0; grid-area: 2 / 2 / 3 / 3" box="30 10 40 20"></b></i></div>)");
}

}  // namespace

}  // namespace bulkhead::testing
