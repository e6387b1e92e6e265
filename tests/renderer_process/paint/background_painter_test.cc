#include "renderer_process/paint/background_painter.h"

#include <gtest/gtest.h>

#include "renderer_process/image/image.h"

namespace bulkhead::paint {
namespace {

// A 20 by 10 image as the background of a box of 100 by 50, with a border of 5.
class BackgroundPainterTest : public ::testing::Test {
 protected:
  BackgroundPainterTest() {
    constexpr char kGif[] = "GIF89a\x14\0\x0A\0\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";
    const auto resource = MakeRef<css::ImageResource>();
    resource->image = image::Image::Create(std::string(kGif, sizeof kGif - 1)).value();
    style_->background_image = Only(css::StyleImage{.resource = resource});
  }

  template <typename T>
  static css::SharedList<T> Only(T value) {
    return css::SharedList<T>(std::vector<T>{std::move(value)});
  }
  void Repeat(css::Repeat x, css::Repeat y) { style_->background_repeat = Only(css::BackgroundRepeat{x, y}); }

  std::vector<DisplayItem> Paint() {
    const RectF viewport{0, 0, 400, 300};
    const BoxShape shape{.border_box = {{100, 100, 100, 50}}, .border = {5, 5, 5, 5}};
    Recorder recorder(viewport);
    PaintBackground(recorder, *style_, shape, shape, viewport);
    return recorder.Finish().items;
  }
  static RectF TileOf(const DisplayItem& item) { return std::get<DrawImage>(item.operation).tile; }

  RefPtr<css::ComputedStyle> style_ = MakeRef<css::ComputedStyle>();
};

TEST_F(BackgroundPainterTest, RepeatsFromThePaddingEdgeAndUnderTheBorder) {
  const std::vector<DisplayItem> items = Paint();
  ASSERT_EQ(items.size(), 1u);
  EXPECT_EQ(items[0].bounds, (RectF{100, 100, 100, 50}));
  EXPECT_EQ(TileOf(items[0]), (RectF{85, 95, 20, 10}));
  EXPECT_TRUE(std::get<DrawImage>(items[0].operation).repeats);
}

TEST_F(BackgroundPainterTest, PercentagesAlignTheImageWithItsArea) {
  Repeat(css::Repeat::kNoRepeat, css::Repeat::kNoRepeat);
  style_->background_position_x = Only(css::Length::Percent(100));
  style_->background_position_y = Only(css::Length::Percent(50));
  EXPECT_EQ(Paint().at(0).bounds, (RectF{175, 120, 20, 10}));
}

TEST_F(BackgroundPainterTest, CoverKeepsTheRatio) {
  Repeat(css::Repeat::kNoRepeat, css::Repeat::kNoRepeat);
  style_->background_size = Only(css::BackgroundSize{.type = css::BackgroundSize::Type::kCover});
  EXPECT_EQ(TileOf(Paint().at(0)), (RectF{105, 105, 90, 45}));
}

TEST_F(BackgroundPainterTest, SpaceAndRoundFitWholeTiles) {
  style_->background_clip = Only(css::BackgroundBox::kPaddingBox);
  Repeat(css::Repeat::kSpace, css::Repeat::kNoRepeat);
  const std::vector<DisplayItem> spaced = Paint();
  ASSERT_EQ(spaced.size(), 4u);
  EXPECT_FLOAT_EQ(TileOf(spaced[3]).Right(), 195);
  Repeat(css::Repeat::kRound, css::Repeat::kNoRepeat);
  EXPECT_EQ(TileOf(Paint().at(0)).width, 18);
}

TEST_F(BackgroundPainterTest, AFixedImageIsPositionedInTheViewport) {
  style_->background_attachment = Only(css::BackgroundAttachment::kFixed);
  EXPECT_EQ(TileOf(Paint().at(0)), (RectF{100, 100, 20, 10}));
}

TEST_F(BackgroundPainterTest, RoundingOneAxisKeepsTheShapeOfTheTiles) {
  Repeat(css::Repeat::kRound, css::Repeat::kRepeat);
  EXPECT_EQ(TileOf(Paint().at(0)).GetSize(), (SizeF{18, 9}));
}

}  // namespace
}  // namespace bulkhead::paint
