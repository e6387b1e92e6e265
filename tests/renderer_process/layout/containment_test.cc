#include "base/message_loop.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/html/interactive/html_dialog_element.h"
#include "renderer_process/html/markup_insertion.h"
#include "renderer_process/scheduler/event_loop.h"
#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::testing {
namespace {

class ContainmentTest : public PageTest {
  MessageLoop message_loop_;
  scheduler::EventLoop event_loop_;
};

TEST_F(ContainmentTest, ContainerQueriesFollowTheNearestFittingContainer) {
  ExpectBoxes(R"(<style>p { margin: 0; height: 1px } @container (width < 100px) { p { height: 2px } }
    @container outer (width > 100px) { p { width: 50cqw } }</style>
    <div id=outer style="container: outer / inline-size; width: 200px"><p box="0 0 100 1"></p>
    <div style="container-type: inline-size; width: 25%"><p id=p box="0 1 25 2"></p></div></div>)");
  SetStyle("outer", "container-type: inline-size");
  EXPECT_EQ(RectOf("p"), "0 1 100 1");
}

TEST_F(ContainmentTest, ContainmentHidesTheContentsSizeAndHoldsFixedBoxes) {
  ExpectBoxes(R"(<div style="float: left; contain: size; contain-intrinsic-size: 7px 8px" box="0 0 7 8">abc</div>
    <div style="clear: both; contain: layout; margin-left: 5px"><i style="position: fixed; top: 0; left: 0" box="5 8 10 10">a</i></div>
    <div style="content-visibility: hidden" box="0 8 400 0">abc</div>)");
}

TEST_F(ContainmentTest, WhatAClosedDetailsHidesCanStillBeMeasured) {
  ExpectBoxes(
      R"(<details id=d box="0 0 400 10"><div id=a box="0 10 400 20">a<br>a</div><summary>s</summary></details><div id=b>b</div>)");
  EXPECT_EQ(RectOf("b"), "0 10 400 10");
  EXPECT_FALSE(layout::CheckVisibility(ById("a"), {}));
  EXPECT_EQ(layout::ElementFromPoint(*document_, 5, 15), &ById("b"));
  ById("d").SetBooleanAttribute("open"_name, true);
  EXPECT_EQ(RectOf("b"), "0 30 400 10");
  EXPECT_TRUE(layout::CheckVisibility(ById("a"), {}));
}

TEST_F(ContainmentTest, ALineClampCountsLinesInNestedBlocks) {
  ExpectBoxes(
      R"(<style>div { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden } p { margin: 0 }</style>
    <div box="0 0 400 20">a<br>a<br>a</div><div box="0 20 400 20"><p>a</p><p>a<br>a</p></div><div box="0 40 400 10">a</div>)");
}

TEST_F(ContainmentTest, BalancedLinesAreEvenedOut) {
  ExpectBoxes(R"(<div style="width: 90px; text-wrap: balance">aa aa <i box="0 10 20 10">aa</i> aa</div>
    <div style="width: 10px; text-wrap: nowrap; text-align-last: right" box="0 20 10 10">a a</div>)");
}

TEST_F(ContainmentTest, ContentOutgrowsAnAspectRatio) {
  ExpectBoxes(R"(<div style="width: 10px; aspect-ratio: 1" box="0 0 10 20">a a</div>
    <div style="height: 30px; align-content: center"><i box="0 30 10 10">a</i></div>)");
}

TEST_F(ContainmentTest, AModalDialogEscapesItsAncestorsAndCoversThePage) {
  Load(
      R"(<div style="transform: scale(2); overflow: hidden"><dialog id=d style="width: 100px; height: 100px; padding: 0; border: 0"></dialog></div>
          <div id=cover style="position: fixed; inset: 0; z-index: 2147483647"></div>)");
  auto& dialog = static_cast<html::HtmlDialogElement&>(ById("d"));
  ASSERT_TRUE(dialog.ShowModal());
  EXPECT_EQ(RectOf("d"), "150 100 100 100");
  EXPECT_EQ(layout::ElementFromPoint(*document_, 1, 1), &dialog);
  dialog.Close({});
  EXPECT_EQ(layout::ElementFromPoint(*document_, 1, 1), &ById("cover"));
}

TEST_F(ContainmentTest, BoxesFollowTheFlatTreeAsSlotsChange) {
  Load("<div id=host><div id=a>a</div><div id=b slot=top>b</div></div>");
  EXPECT_EQ(RectOf("b"), "0 10 400 10");
  dom::ShadowRoot& root = **dom::ShadowRoot::Attach(ById("host"), {});
  EXPECT_EQ(RectOf("host"), "0 0 400 0");
  std::ignore = html::SetInnerHtml(root, DomString("<slot name=top>x<br>y</slot><slot></slot>"));
  EXPECT_EQ(RectOf("a"), "0 10 400 10");
  ById("b").Remove();
  EXPECT_EQ(RectOf("a"), "0 20 400 10");
  root.LastChild()->Remove();
  EXPECT_EQ(RectOf("a"), "0 0 0 0");
}

}  // namespace

}  // namespace bulkhead::testing
