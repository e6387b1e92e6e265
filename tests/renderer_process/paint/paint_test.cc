#include <gmock/gmock.h>

#include <format>

#include "renderer_process/paint/paint_document.h"
#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::paint {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class PaintTest : public testing::PageTest {
 protected:
  const std::vector<DisplayItem>& Repaint() {
    painted_ = PaintDocument(*document_);
    return painted_.content->items;
  }
  const std::vector<DisplayItem>& Paint(std::string_view body) {
    Load(body);
    return Repaint();
  }

  // Rectangles as "rgb x y width height", with one hexadecimal digit a channel, and text as itself.
  static std::vector<std::string> Describe(const std::vector<DisplayItem>& items) {
    std::vector<std::string> lines;
    for (const auto& [bounds, operation] : items) {
      if (const auto* fill = std::get_if<FillRect>(&operation)) {
        lines.push_back(std::format("{:x}{:x}{:x} {} {} {} {}", fill->color.r / 16, fill->color.g / 16,
                                    fill->color.b / 16, bounds.x, bounds.y, bounds.width, bounds.height));
      } else if (const auto* glyphs = std::get_if<DrawGlyphs>(&operation)) {
        lines.push_back(DomStringView(glyphs->text).ToUtf8());
      }
    }
    return lines;
  }

  std::string TextOf(std::string_view body) {
    Load(body);
    return Text();
  }
  std::string Text() {
    std::string text;
    for (const DrawGlyphs& glyphs : All<DrawGlyphs>(Repaint())) text += DomStringView(glyphs.text).ToUtf8();
    return text;
  }

  template <typename Operation>
  static std::vector<Operation> All(const std::vector<DisplayItem>& items) {
    std::vector<Operation> found;
    for (const DisplayItem& item : items) {
      if (const auto* operation = std::get_if<Operation>(&item.operation)) found.push_back(*operation);
    }
    return found;
  }

  PaintedDocument painted_;
};

TEST_F(PaintTest, TheBodysBackgroundGoesToTheCanvas) {
  EXPECT_THAT(Paint("<body style='background: #f008; height: 1000px'>"), IsEmpty());
  EXPECT_EQ(painted_.background, Color::FromRgb(0xFF7777));
  EXPECT_EQ(painted_.canvas.GetSize(), (SizeF{400, 1000}));
}

TEST_F(PaintTest, BackgroundsAndBordersSnapToPixels) {
  EXPECT_THAT(
      Describe(
          Paint("<p style='margin: 1.6px; width: 10.3px; height: 5px; background: #0f0; border-top: 2px solid #00f'>")),
      ElementsAre("0f0 2 2 10 7", "00f 2 2 10 2"));
}

TEST_F(PaintTest, FollowsThePaintingOrder) {
  EXPECT_THAT(Describe(Paint(R"(<div style="position: relative; z-index: 2">top</div>
                                <div style="position: relative">positioned</div>
                                <div>text<i style="float: right">float</i></div>
                                <div style="background: #f00; height: 5px"></div>
                                <div style="position: relative; z-index: -1">under</div>)")),
              ElementsAre("under", "f00 0 30 400 5", "float", "text", "positioned", "top"));
}

TEST_F(PaintTest, AStackingContextKeepsItsLayersTogether) {
  EXPECT_EQ(TextOf(R"(<p style="opacity: 0.5"><b style="position: absolute; z-index: 9">a</b></p>
                      <p style="position: relative"><b style="position: relative; z-index: 1">c</b>b</p>)"),
            "abc");
  EXPECT_EQ(All<Group>(Repaint()).at(0).opacity, 0.5f);
}

TEST_F(PaintTest, AnInlineLayerTakesAllThatItHolds) {
  EXPECT_EQ(TextOf(R"(<b style="position: relative">c<i style="float: left">b</i><u><div>d</div>e</u></b>a)"), "abcde");
}

TEST_F(PaintTest, OverflowClipsOnlyWhatItContains) {
  const auto& items = Paint(R"(<div style="overflow: hidden; height: 5px; border: 1px solid #0000">a<br><br><br>b
                                 <i style="position: absolute">c</i></div>)");
  EXPECT_THAT(Describe(items), ElementsAre("a", "c"));
  const Group clip = All<Group>(items).at(0);
  EXPECT_EQ(clip.clip, (RectF{1, 1, 398, 5}));
  EXPECT_EQ(clip.size, 1u);
}

TEST_F(PaintTest, PaintsOnlyWhatIsNearTheViewport) {
  EXPECT_EQ(TextOf("<p style='height: 1000px'>a</p><p style='height: 1000px'>b</p>"), "a");
  layout::ScrollViewportTo(*document_, {.left = {}, .top = 900});
  EXPECT_EQ(Text(), "b");
  EXPECT_EQ(painted_.scroll_offset, (PointF{0, 900}));
}

TEST_F(PaintTest, FixedBoxesFollowTheScrollPosition) {
  Load("<p style='height: 1000px'><i style='position: fixed; top: 0; width: 5px; height: 5px; background: #f00'>");
  layout::ScrollViewportTo(*document_, {.left = {}, .top = 500});
  EXPECT_THAT(Describe(Repaint()), ElementsAre("f00 0 500 5 5"));
}

TEST_F(PaintTest, GlyphsSitOnTheBaselineBetweenTheirDecorations) {
  const auto& items = Paint("<u style='color: #00f'><s>a b</s></u>");
  // The test font's glyphs fill their squares, so the underline shows only under the space.
  EXPECT_THAT(Describe(items), ElementsAre("00f 11 9 8 1", "a b", "00f 0 5 30 1"));
  EXPECT_EQ(All<DrawGlyphs>(items).at(0).glyphs.at(1).origin, (PointF{20, 8}));
}

TEST_F(PaintTest, AnInlineBorderIsOpenWhereTheLineBreaks) {
  EXPECT_THAT(Describe(Paint("<div style='width: 20px'><b style='border: solid #f00; border-width: 0 1px'>a b</b>")),
              ElementsAre("f00 0 0 1 10", "a", "f00 10 10 1 10", "b"));
}

TEST_F(PaintTest, HiddenBoxesShowOnlyTheirVisibleChildren) {
  EXPECT_THAT(Describe(Paint("<p style='visibility: hidden; background: red'>a<b style='visibility: visible'>b")),
              ElementsAre("b"));
}

TEST_F(PaintTest, RowBackgroundsSkipTheSpacingAndCollapsedBordersAreDrawnOnce) {
  EXPECT_THAT(Describe(Paint("<table><tr style='background: #f00'><td><td></table>")),
              ElementsAre("f00 2 2 2 2", "f00 6 2 2 2"));
  EXPECT_THAT(Describe(Paint(R"(<table style="border-collapse: collapse"><tr>
                                <td style="border-right: 2px solid #f00"><td style="border-left: 4px solid #00f">)")),
              ElementsAre("00f 2 0 4 2"));
}

TEST_F(PaintTest, TransformsAndShadowsBecomeGroups) {
  const auto groups = All<Group>(Paint("<div style='height: 10px; transform: translate(5px); box-shadow: 0 0 4px'>"));
  ASSERT_EQ(groups.size(), 3u);
  EXPECT_EQ(groups[0].transform, AffineTransform::Translation(5, 0));
  EXPECT_FALSE(groups[1].clip_path.IsEmpty());
  EXPECT_EQ(groups[2].filters, Filters{BlurFilter{2}});
}

TEST_F(PaintTest, GradientsSpanTheirStops) {
  const auto fills =
      All<FillWithShader>(Paint("<div style='height: 100px; background: linear-gradient(red 20%, blue, red 60%)'>"));
  const Shader& shader = fills.at(0).shader;
  const auto& gradient = std::get<Gradient>(shader.source);
  EXPECT_NEAR(shader.transform.Map(gradient.start).y, 20, 0.01);
  EXPECT_NEAR(shader.transform.Map(gradient.end).y, 60, 0.01);
  EXPECT_NEAR(gradient.stops.at(1).offset, 0.5, 0.01);
}

TEST_F(PaintTest, RoundedAndBrokenBordersArePaths) {
  EXPECT_EQ(All<FillPath>(Paint("<p style='border: 1px solid; border-radius: 4px'>a")).size(), 1u);
  EXPECT_EQ(All<StrokePath>(Paint("<p style='border: 1px dashed'>a")).size(), 4u);
}

TEST_F(PaintTest, HyphensAndEllipsesAreAdded) {
  EXPECT_EQ(TextOf("<p style='width: 30px'>aa&shy;bb"), "aa\u00AD-bb");
  EXPECT_EQ(TextOf("<p style='width: 45px; overflow: hidden; text-overflow: ellipsis'>abcdef"), "abc…");
}

TEST_F(PaintTest, ListsAreNumbered) {
  EXPECT_EQ(TextOf("<ol start=4 type=I><li><li value=9><li></ol><ol reversed type=a><li><li></ol>"),
            "IV. IX. X. b. a. ");
  EXPECT_EQ(TextOf("<ol><li id=first><li></ol>"), "1. 2. ");
  ById("first").Remove();
  EXPECT_EQ(Text(), "1. ");
  EXPECT_EQ(All<FillPath>(Paint("<ul><li></ul>")).size(), 1u);
}

TEST_F(PaintTest, CountersNestAndQuotesAlternate) {
  EXPECT_EQ(
      TextOf(
          R"(<style>div { counter-reset: n } b::before { counter-increment: n; content: counters(n, ".") "|" }</style>
                      <div><b></b><b><div><b></b><b></b></div></b><b></b></div>)"),
      "1|2|2.1|2.2|3|");
  EXPECT_EQ(TextOf("<q>a<q>b</q></q>"), "“a‘b’”");
}

TEST_F(PaintTest, ControlsShowTheirValues) {
  EXPECT_EQ(TextOf("<input value=a><br><input type=password value=bb><br><input placeholder=c><br>"
                   "<select><option>d<option selected>e</select><img alt=f>"),
            "a••cef");
  EXPECT_EQ(TextOf("<details><summary>a</summary>b<p>c</details>"), "a");
}

TEST_F(PaintTest, AnUnderlineCanRunThroughTheInk) {
  EXPECT_THAT(Describe(Paint("<u style='color: #00f; text-decoration-skip-ink: none'>a b")),
              ElementsAre("00f 0 9 30 1", "a b"));
}

TEST_F(PaintTest, AnExactBackgroundIsPrinted) {
  Load("<style>div { height: 5px; background: red }</style><div></div><div style='print-color-adjust: exact'>");
  EXPECT_THAT(Describe(PaintDocument(*document_, {.omits_backgrounds = true}).content->items),
              ElementsAre("f00 0 5 400 5"));
}

TEST_F(PaintTest, AnImageInContentReplacesTheElement) {
  EXPECT_EQ(TextOf("<div style='content: url(a.png)'>a</div>b"), "b");
}

TEST_F(PaintTest, ALocalBackgroundScrollsWithTheContent) {
  Load(R"(<div id=a style="height: 50px; padding: 10px; overflow: hidden; background: local content-box red">
    <div style="height: 100px"></div></div>)");
  layout::SetScrollTop(ById("a"), 50);
  EXPECT_THAT(Describe(Repaint()), ElementsAre("f00 10 -40 380 100"));
}

TEST_F(PaintTest, VerticalTextIsTurnedButForUprightGlyphs) {
  const std::vector<Group> sideways = All<Group>(Paint("<div style='writing-mode: vertical-rl'>a</div>"));
  ASSERT_EQ(sideways.size(), 1u);
  EXPECT_EQ(sideways[0].transform, (AffineTransform{0, 1, -1, 0, 0, 0}));
  const std::vector<Group> upright =
      All<Group>(Paint("<div style='writing-mode: vertical-rl; text-orientation: upright'>a</div>"));
  ASSERT_EQ(upright.size(), 2u);
  EXPECT_TRUE((upright[0].transform * upright[1].transform).IsIdentity());
}

TEST_F(PaintTest, CountsInArmenianAndGeorgian) {
  EXPECT_EQ(TextOf("<style>b::after { counter-reset: n 2041; content: counter(n, armenian) counter(n, georgian) "
                   "}</style><b></b>"),
            "ՍԽԱცმა");
}

TEST_F(PaintTest, ColumnsShowOnlyBehindCells) {
  EXPECT_THAT(
      Describe(Paint(R"(<table><col style="background: red; border: solid; outline: solid"><tr><td><tr><td></table>)")),
      ElementsAre("f00 2 2 2 2", "f00 2 6 2 2"));
}

TEST_F(PaintTest, WhatIsHiddenFarAwayTakesNothingElseWithIt) {
  EXPECT_EQ(TextOf("<p>a</p><p style='text-indent: -9999999999px'>b</p>"), "a");
}

}  // namespace
}  // namespace bulkhead::paint
