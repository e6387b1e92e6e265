#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using TableLayoutTest = testing::PageTest;

TEST_F(TableLayoutTest, ColumnsFitTheirContent) {
  ExpectBoxes(R"(
    <table box="0 0 90 30"><tbody box="2 2 86 26"><tr box="2 2 86 12"><td box="2 2 32 12">a<td box="36 2 52 12">bb cc<tr><td box="2 16 32 12">ddd<td>e</table>)");
}

TEST_F(TableLayoutTest, NarrowAndWideTablesShareByContent) {
  ExpectBoxes(R"(
    <style>table { border-spacing: 0 } td { padding: 0 }</style>
    <table width=100><tr><td box="0 0 41 30">aa bb cc<td box="41 0 59 30">d e f g h i j k</table>
    <table width=100%><tr><td box="0 30 90 10">a<td box="90 30 270 10">bbb<td width=40 box="360 30 40 10">c</table>
    <table width=10 box="0 40 50 10"><tr><td>aaa<td>bb</table>)");
}

TEST_F(TableLayoutTest, Percentages) {
  ExpectBoxes(R"(
    <style>table { border-spacing: 0 } td { padding: 0 }</style>
    <table box="0 0 80 10"><tr><td width=25% box="0 0 20 10">aa<td box="20 0 60 10">b</table>
    <table width=200><col width=30%><tr><td box="0 10 60 10">a<td width=10% box="60 10 30 10">bbb<td box="90 10 110 10">c</table>)");
}

TEST_F(TableLayoutTest, ANestedTableHonorsPercentagesOnlyForItself) {
  ExpectBoxes(R"(
    <table><tr><td box="2 2 82 28"><table box="3 3 80 16"><tr><td width=100%>a<td>b</table>aaaaaaaa</table>
    <table style="height: 100px"><tr style="height: 25%" box="2 34 12 24"><td>a<tr><td>b</table>
    <table box="0 132 0 0"><tr></table>)");
}

TEST_F(TableLayoutTest, Spans) {
  ExpectBoxes(R"(
    <table cellpadding=0 box="0 0 106 78">
      <tr><td colspan=2 box="2 2 90 30">aaaaaaaaa<td rowspan=2 style="height: 62px" box="94 2 10 62">b
      <tr box="2 34 102 30"><td box="2 34 22 30">c<td box="26 34 66 30">ddd
      <tr><td rowspan=0 box="2 66 22 10">e<td colspan=9 box="26 66 78 10">f
    </table>)");
}

TEST_F(TableLayoutTest, AColumnCountsIfAnyCellStartsInIt) {
  ExpectBoxes(R"(
    <table box="0 0 32 30"><tr><td colspan=2>a<td>b<tr><td>c<td colspan=2 box="16 16 14 12">d</table>
    <table box="0 30 16 16"><tr><td colspan=5>a</table>)");
}

TEST_F(TableLayoutTest, FixedLayoutLooksAtTheFirstRow) {
  ExpectBoxes(R"(
    <table style="table-layout: fixed; width: 208px" box="0 0 208 30">
      <tr><td style="width: 18px" box="2 2 20 12">aaaaa<td style="width: 25%; padding: 0" box="24 2 50 12"><td box="76 2 130 12">
      <tr><td><td><td style="width: 300px">b
    </table>)");
}

TEST_F(TableLayoutTest, CellsAlignVertically) {
  ExpectBoxes(R"(
    <table><tr style="height: 50px">
      <td><b box="3 22 10 10">a</b><td valign=top><b box="17 3 10 10">a</b><td valign=bottom><b box="31 41 10 10">a</b>
      <td valign=baseline><b box="45 19 10 10">a</b><td valign=baseline style="font-size: 30px"><b box="59 3 30 30">a</b>
    </table>)");
}

TEST_F(TableLayoutTest, ExtraHeightGoesToTheBodyAndSectionsAreOrdered) {
  ExpectBoxes(R"(
    <table height=100 cellspacing=0>
      <tfoot><tr><td box="0 88 12 12">f<tbody><tr><td box="0 12 12 76"><div style="height: 50%" box="1 31.5 10 37"></div><thead><tr><td box="0 0 12 12">h
    </table>)");
}

TEST_F(TableLayoutTest, CollapsedBordersAreShared) {
  ExpectBoxes(R"(
    <table style="border-collapse: collapse; border: 4px solid; padding: 9px" box="0 0 35 35">
      <tr><td style="border: 1px solid" box="2 2 15.5 15.5">a<td style="border: 3px solid" box="17.5 2 15.5 15.5">b
      <tr><td style="border-left: hidden" box="2 17.5 15.5 15.5">c<td box="17.5 17.5 15.5 15.5">d
    </table>)");
}

TEST_F(TableLayoutTest, CaptionsAndColumns) {
  ExpectBoxes(R"(
    <table style="margin: auto; border: 1px solid" box="170 0 60 54"><caption box="170 0 60 20">aaaaaa b</caption>
      <caption style="caption-side: bottom; margin: 3px" box="173 41 54 10">c</caption>
      <tr><td box="173 23 26 12">d<td>e
    </table>)");
}

TEST_F(TableLayoutTest, MissingPartsAreSupplied) {
  ExpectBoxes(R"(
    <div box="0 0 400 20"><i style="display: table-cell" box="0 0 10 20">a</i> <i style="display: table-cell" box="10 0 10 20">b<br>c</i></div>
    <div style="display: table" box="0 20 40 40">aa <b box="30 20 10 10">b</b><div style="display: table-row"><p box="0 40 40 10">c</p></div></div>
    <div>a<table style="display: inline-table" box="10 60 16 30"><tr><td>b<tr><td>c</table></div>)");
}

TEST_F(TableLayoutTest, PaddingAddsToAFixedPercentageAndColumnsHaveMinimums) {
  ExpectBoxes(R"(
    <style>table { border-spacing: 0 } td { padding: 0 5px }</style>
    <table style="table-layout: fixed; width: 100px"><tr><td style="width: 50%" box="0 0 60 10">a<td>b</table>
    <table><col style="min-width: 70px"><tr><td box="0 10 70 10">a</table>)");
}

}  // namespace
}  // namespace bulkhead::layout
