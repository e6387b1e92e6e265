#include "tests/renderer_process/compositor/pixel_test.h"

namespace bulkhead::compositor {
namespace {

using ::testing::ElementsAre;

// Each effect must look the same whether a raster thread applies it, or the GPU process does because of a layer in it.
class EffectsTest : public PixelTest, public ::testing::WithParamInterface<std::string> {
 protected:
  std::vector<uint32_t> With(const std::string& effect, std::initializer_list<Point> points,
                             const std::string& under = "") {
    return ColorsAt(under + "<b style='background: none;" + effect + "'><b style='" + GetParam() + "'>", points);
  }
};

TEST_P(EffectsTest, ColorFiltersRunInOrder) {
  EXPECT_THAT(With("filter: invert(1)", {{50, 50}, {150, 50}}), ElementsAre(0x00ffff, kWhite));
  EXPECT_THAT(With("filter: grayscale(1) brightness(200%)", {{50, 50}}), ElementsAre(0x6c6c6c));
  EXPECT_THAT(With("filter: hue-rotate(180deg)", {{50, 50}}), ElementsAre(0x006d6d));
}

TEST_P(EffectsTest, BlurAndShadowReachOutsideTheBox) {
  EXPECT_THAT(With("filter: drop-shadow(200px 0 blue)", {{50, 50}, {150, 50}, {290, 50}}),
              ElementsAre(kRed, kWhite, kBlue));
  EXPECT_NEAR(With("filter: blur(5px)", {{104, 50}})[0] & 0xff, 208, 6);
}

TEST_P(EffectsTest, ClipPathsAndRoundedCornersCut) {
  for (const std::string shape : {"clip-path: circle(50%)", "clip-path: polygon(50% 0, 100% 50%, 50% 100%, 0 50%)",
                                  "clip-path: inset(10px round 5px)", "overflow: hidden; border-radius: 40px"}) {
    EXPECT_THAT(With(shape, {{5, 5}, {50, 50}, {95, 95}}), ElementsAre(kWhite, kRed, kWhite)) << shape;
  }
}

TEST_P(EffectsTest, MasksComposeTheirLayers) {
  const std::string left = "linear-gradient(90deg, black 50%, #0000 0)";
  const std::string top = "linear-gradient(black 50%, #0000 0)";
  const std::initializer_list<Point> quarters = {{25, 25}, {75, 25}, {25, 75}, {75, 75}};
  EXPECT_THAT(With("-webkit-mask-image:" + left, quarters), ElementsAre(kRed, kWhite, kRed, kWhite));
  EXPECT_THAT(With("mask:" + left + " exclude," + top, quarters), ElementsAre(kWhite, kRed, kRed, kWhite));
  EXPECT_THAT(With("mask:" + left + " intersect," + top, quarters), ElementsAre(kRed, kWhite, kWhite, kWhite));
  EXPECT_THAT(With("mask: linear-gradient(#fff 50%, #000 0) luminance", quarters),
              ElementsAre(kRed, kRed, kWhite, kWhite));
}

TEST_P(EffectsTest, BlendModesSeeOnlyTheirStackingContext) {
  const std::string under = "<b style='background: blue;" + GetParam() + "'></b>";
  EXPECT_THAT(With("mix-blend-mode: screen", {{50, 50}}, under), ElementsAre(0xff00ff));
  EXPECT_THAT(With("mix-blend-mode: screen", {{50, 50}}, under + "<div style='isolation: isolate'>"),
              ElementsAre(kRed));
  EXPECT_THAT(ColorsAt(under + "<b style='mix-blend-mode: difference'>", {{50, 50}}), ElementsAre(0xff00ff));
}

TEST_P(EffectsTest, TransformsAndOpacityApplyToTheWhole) {
  EXPECT_THAT(With("translate: 100px; rotate: 45deg; scale: 0.5; opacity: 0.6", {{150, 20}, {128, 28}}),
              ElementsAre(0xff6666, kWhite));
}

INSTANTIATE_TEST_SUITE_P(Layers, EffectsTest, ::testing::Values("", "will-change: transform"));

TEST_F(PixelTest, ABackdropFilterChangesWhatIsBehindItsRoundedBox) {
  EXPECT_THAT(
      ColorsAt("<b></b><b style='left: 50px; background: none; border-radius: 20px; backdrop-filter: invert(1)'>",
               {{25, 50}, {75, 50}, {125, 50}, {51, 1}}),
      ElementsAre(kRed, 0x00ffff, 0x000000, kRed));
}

TEST_F(PixelTest, ConicGradientsStartWhereTheyAreTold) {
  EXPECT_THAT(ColorsAt("<b style='background: conic-gradient(from 90deg, red 25%, blue 0 180deg, white 0)'>",
                       {{75, 75}, {25, 75}, {75, 25}}),
              ElementsAre(kRed, kBlue, kWhite));
}

TEST_F(PixelTest, GradientsMixInTheSpaceThatTheyName) {
  EXPECT_NEAR(ColorsAt("<b style='background: linear-gradient(to right in oklab, black, white)'>", {{50, 5}})[0] & 0xff,
              100, 3);
}

TEST_F(PixelTest, BackgroundsClipToTextAndBlend) {
  EXPECT_THAT(ColorsAt("<b style='-webkit-background-clip: text; -webkit-text-fill-color: #0000; background-image: "
                       "linear-gradient(blue, blue); background-blend-mode: screen; font: 40px/1 serif'>a",
                       {{20, 20}, {70, 70}}),
              ElementsAre(0xff00ff, kWhite));
}

TEST_F(PixelTest, TextIsStrokedAndControlsTakeTheAccentColor) {
  EXPECT_THAT(ColorsAt("<p style='margin: 20px; font: 40px/1 serif; color: red; -webkit-text-stroke: 6px blue'>a",
                       {{20, 40}, {40, 40}}),
              ElementsAre(kBlue, kRed));
  EXPECT_THAT(ColorsAt("<input type=radio checked style='margin: 0; width: 40px; height: 40px; accent-color: red'>",
                       {{20, 20}}),
              ElementsAre(kRed));
}

TEST_F(PixelTest, AShadowAtNoOffsetShowsInQuirksModeToo) {
  Load("<p style='box-shadow: 0 0 0 9px red'>a", "");
  EXPECT_EQ(paint::PaintDocument(*document_).content->items.size(), 3u);
}

TEST_F(PixelTest, ABorderImageTakesTheBordersPlace) {
  EXPECT_THAT(
      ColorsAt("<b style='border: 10px solid; background: none; border-image: linear-gradient(red 50%, blue 0) 1'>",
               {{60, 5}, {5, 30}, {5, 90}, {60, 115}, {60, 60}}),
      ElementsAre(kRed, kRed, kBlue, kBlue, kWhite));
}

TEST_F(PixelTest, TheDeviceScaleEnlargesEveryLayer) {
  scale = 2;
  EXPECT_THAT(ColorsAt("<b></b><b style='background: blue; transform: translate3d(150px, 0, 0)'>",
                       {{199, 199}, {200, 199}, {299, 0}, {300, 0}}),
              ElementsAre(kRed, kWhite, kWhite, kBlue));
  EXPECT_EQ(shot.width, 800);
}

TEST_P(EffectsTest, PathsAndSvgElementsClipAndFilter) {
  const std::string svg =
      "<svg><clipPath id=c clipPathUnits=objectBoundingBox><circle cx=.5 cy=.5 r=.5 /></clipPath>"
      "<filter id=f><feColorMatrix values='0 0 0 0 0  0 0 0 0 0  1 0 0 0 0  0 0 0 1 0' /></filter></svg>";
  for (const std::string shape : {"clip-path: url(#c)", "clip-path: path(\"M50 0L100 50L50 100L0 50z\")"}) {
    EXPECT_THAT(With("left: 100px;" + shape, {{105, 5}, {150, 50}}, svg), ElementsAre(kWhite, kRed)) << shape;
  }
  EXPECT_THAT(With("filter: url(#f)", {{50, 50}}, svg), ElementsAre(kBlue));
  EXPECT_THAT(With("filter: url(#none); clip-path: url(#none)", {{5, 5}}, svg), ElementsAre(kRed));
}

TEST_P(EffectsTest, AnInfiniteRadiusMakesACircle) {
  for (const std::string radius : {"calc(infinity * 1px)", "3.40282e38px"}) {
    EXPECT_THAT(With("overflow: hidden; border-radius:" + radius, {{5, 5}, {50, 5}}), ElementsAre(kWhite, kRed));
  }
}

}  // namespace
}  // namespace bulkhead::compositor
