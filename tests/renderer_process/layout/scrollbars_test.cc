#include "renderer_process/layout/scrollbars.h"

#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

class ScrollbarsTest : public testing::PageTest {
 protected:
  void LoadWithBars(const std::string& body) {
    Load(body);
    css::StyleEngine::From(*document_).SetShowsScrollbars(true);
  }
  static std::string ClientOf(dom::Element& element) {
    return std::to_string(ClientLeft(element)) + " " + std::to_string(ClientWidth(element)) + "x" +
           std::to_string(ClientHeight(element));
  }
  // Of a box of 100 by 50, around content with that style.
  std::string Client(const std::string& style, const std::string& content, const std::string& rules = "") {
    LoadWithBars("<style>" + rules + "</style><div id=s style='width: 100px; height: 50px; overflow: auto;" + style +
                 "'><div id=c style='" + content + "'>");
    EXPECT_EQ(OffsetWidth(ById("s")), 100);
    return ClientOf(ById("s"));
  }
  std::string ViewportClient(const std::string& body) {
    LoadWithBars(body);
    return ClientOf(*document_->DocumentElement());
  }
};

TEST_F(ScrollbarsTest, TakeRoomWhereContentOverflows) {
  EXPECT_EQ(Client("", "height: 50px"), "0 100x50");
  EXPECT_EQ(Client("", "height: 51px"), "0 85x50");
  EXPECT_EQ(Client("", "height: 51px; width: 90px"), "0 85x35");
  EXPECT_EQ(Client("overflow: scroll", ""), "0 85x35");
  EXPECT_EQ(Client("overflow: hidden", "height: 99px"), "0 100x50");
  EXPECT_EQ(Client("direction: rtl", "height: 99px"), "15 85x50");
}

TEST_F(ScrollbarsTest, FollowTheirProperties) {
  const std::string large = "width: 200px; height: 200px";
  const std::string custom = "::-webkit-scrollbar { width: 4px; height: 6px }";
  EXPECT_EQ(Client("scrollbar-width: thin", large), "0 90x40");
  EXPECT_EQ(Client("scrollbar-width: none", large), "0 100x50");
  EXPECT_EQ(Client("scrollbar-gutter: stable", ""), "0 85x50");
  EXPECT_EQ(Client("scrollbar-gutter: stable both-edges", ""), "15 70x50");
  EXPECT_EQ(Client("", large, custom), "0 96x44");
  EXPECT_EQ(Client("scrollbar-color: red blue", large, custom), "0 85x35");
  EXPECT_EQ(Client("", large, "#s::-webkit-scrollbar { display: none }"), "0 100x50");
}

TEST_F(ScrollbarsTest, GoWhenTheyAreNoLongerNeeded) {
  EXPECT_EQ(Client("", "width: 200px; height: 200px"), "0 85x35");
  SetStyle("c", "width: 100px; height: 50px");
  EXPECT_EQ(ClientOf(ById("s")), "0 100x50");
}

TEST_F(ScrollbarsTest, SettleWhenABarMakesItselfNeedless) {
  EXPECT_EQ(Client("", "aspect-ratio: 100 / 52"), "0 85x50");
}

TEST_F(ScrollbarsTest, WidenABoxThatFitsItsContent) {
  LoadWithBars("<div id=s style='float: left; max-height: 15px; overflow: auto'>abc<br>d</div>");
  EXPECT_EQ(RectOf("s"), "0 0 45 15");
}

TEST_F(ScrollbarsTest, TheViewportTakesItsOverflowFromTheRootOrTheBody) {
  const std::string tall = "<div style='height: 301px'></div>";
  EXPECT_EQ(ViewportClient("a"), "0 400x300");
  EXPECT_EQ(ViewportClient(tall + "<div id=f style='position: fixed; inset: 0'>"), "0 385x300");
  EXPECT_EQ(RectOf("f"), "0 0 385 300");
  EXPECT_EQ(InnerWidth(*document_), 400);
  EXPECT_EQ(ViewportClient("<style>body { overflow: hidden }</style>" + tall), "0 400x300");
  EXPECT_EQ(ViewportClient("<style>html { overflow-y: scroll }</style>"), "0 385x300");
  std::string many_empty;
  for (size_t i = 0; i < kManyElements; ++i) many_empty += "<div></div>";
  EXPECT_EQ(ViewportClient(many_empty), "0 400x300");
}

TEST_F(ScrollbarsTest, TheThumbShowsWhereTheContentIs) {
  Client("height: 136px", "height: 272px");
  SetScrollTop(ById("s"), 68);
  EXPECT_EQ(ScrollbarsOf(*PlacedBoxOf(ById("s"))).at(0).thumb, (LayoutRect{85, 18 + 25, 15, 50}));
}

}  // namespace
}  // namespace bulkhead::layout
