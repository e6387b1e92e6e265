#include "renderer_process/compositor/raster.h"

#include <gmock/gmock.h>
#include <png.h>

#include "browser_process/fonts/font_matcher.h"
#include "renderer_process/image/image.h"
#include "renderer_process/text/font_source.h"

namespace bulkhead::compositor {
namespace {

using paint::FillRect;
using paint::Group;
using ::testing::ElementsAre;

constexpr Color kPaper = Color::FromRgb(0xffffff);
constexpr Color kInk = Color::FromRgb(0x000000);
constexpr Color kRedPaint = Color::FromRgb(0xff0000);

paint::FillWithShader FillWith(const paint::Gradient& gradient, const AffineTransform& transform = {}) {
  return {{gradient, transform}};
}

class RasterTest : public ::testing::Test {
 protected:
  std::vector<TilePlan> Cut(const Rect& area) const {
    Picture picture = {std::make_shared<paint::DisplayList>(list), {}, kPaper, {}};
    for (uint32_t index = 0; index < list.items.size(); index += list.items[index].Extent())
      picture.items.push_back(index);
    return CutIntoTiles(picture, 1, area);
  }

  // The colour of one pixel of the document, from the tile that it is in.
  uint32_t At(int x, int y) {
    const TilePlan plan = Cut({x, y, 1, 1})[0];
    if (plan.IsSolid() || !plan.rect.Contains(Point{x, y})) return plan.base.Premultiplied() & 0xffffff;
    std::vector<uint32_t> pixels(plan.PixelCount());
    RasterTile(plan, pixels, glyphs);
    const uint32_t pixel = pixels[(y - plan.rect.y) * plan.rect.width + x - plan.rect.x];
    EXPECT_EQ(pixel >> 24, 0xffu);
    return pixel & 0xffffff;
  }
  int BlueAt(int x, int y) { return static_cast<int>(At(x, y) & 0xff); }

  static Path Triangle() {
    Path path;
    path.MoveTo({0, 0});
    path.LineTo({100, 0});
    path.LineTo({0, 100});
    path.Close();
    return path;
  }

  paint::DisplayList list;
  GlyphCache glyphs;
};

TEST_F(RasterTest, TilesGetOnlyTheirItemsAndCoveredOnesAreSolid) {
  list.items = {{{10, 10, 5, 5}, FillRect{kInk}},
                {{0, 0, 300, 256}, FillRect{kRedPaint}},
                {{-256, 0, 1024, 256}, Group{.size = 1, .transform = AffineTransform::Translation(256, 0)}},
                {{0, 0, 5, 5}, FillRect{kInk}}};
  const std::vector<TilePlan> plans = Cut({-1, 0, 600, 1});
  ASSERT_EQ(plans.size(), 4u);
  EXPECT_EQ(plans[0].cell, (Rect{-256, 0, 256, 256}));
  EXPECT_TRUE(plans[0].IsSolid() && plans[1].IsSolid() && plans[3].IsSolid());
  EXPECT_EQ(plans[1].base, kRedPaint);
  EXPECT_THAT(plans[2].items, ElementsAre(1, 2, 3));
}

TEST_F(RasterTest, RectanglesBlendAndCrossTiles) {
  list.items = {{{250, 0, 10, 10}, FillRect{kRedPaint}}, {{255, 5, 10, 10}, FillRect{{0, 0, 0, 128}}}};
  EXPECT_THAT((std::array{At(249, 0), At(259, 0), At(260, 0), At(256, 5), At(264, 14)}),
              ElementsAre(0xffffff, 0xff0000, 0xffffff, 0x7f0000, 0x7f7f7f));
}

TEST_F(RasterTest, OpacityAppliesToTheGroupAsAWhole) {
  list.items = {{{0, 0, 20, 20}, Group{.size = 2, .opacity = 0.5}},
                {{0, 0, 10, 10}, FillRect{kRedPaint}},
                {{5, 0, 10, 10}, FillRect{kInk}},
                {{18, 0, 2, 2}, FillRect{kInk}}};
  EXPECT_EQ(At(7, 5), At(12, 5));
  EXPECT_NEAR(BlueAt(7, 5), 127, 1);
  EXPECT_EQ(At(19, 0), 0u);
}

TEST_F(RasterTest, ClipsToRectanglesAndPaths) {
  list.items = {{{0, 0, 100, 50}, Group{.size = 1, .clip = RectF{0, 0, 100, 50}, .clip_path = Triangle()}},
                {{0, 0, 1000, 1000}, FillRect{kInk}}};
  EXPECT_THAT((std::array{At(10, 10), At(90, 40), At(10, 60)}), ElementsAre(0, 0xffffff, 0xffffff));
}

TEST_F(RasterTest, ClipsTurnWithTheirTransform) {
  const float k = std::sqrt(0.5f);
  list.items = {{{0, 0, 200, 200}, Group{.size = 2, .transform = {k, k, -k, k, 100, 0}}},
                {{0, 0, 50, 50}, Group{.size = 1, .clip = RectF{0, 0, 50, 50}}},
                {{-500, -500, 1000, 1000}, FillRect{kInk}}};
  EXPECT_THAT((std::array{At(100, 35), At(70, 5), At(100, 75)}), ElementsAre(0, 0xffffff, 0xffffff));
}

TEST_F(RasterTest, BlurIsGaussianAndHasNoSeamBetweenTiles) {
  list.items = {{{0, 0, 600, 600}, Group{.size = 1, .filters = {BlurFilter{8}}}},
                {{100, 100, 150, 300}, FillRect{kInk}}};
  EXPECT_EQ(At(150, 256), 0u);
  for (const int x : {242, 250, 255, 256, 262, 280}) {
    EXPECT_NEAR(BlueAt(x, 256), 255 * (1 + std::erf((x + 0.5 - 250) / (8 * std::sqrt(2)))) / 2, 6) << x;
  }
}

TEST_F(RasterTest, GradientsFadeToTransparentWithoutGrey) {
  list.items = {
      {{0, 0, 100, 10}, FillWith({.end = {100, 0}, .stops = {{0, kRedPaint}, {1, {}}}})},
      {{0, 10, 200, 100},
       FillWith({.type = paint::Gradient::Type::kRadial, .end_radius = 100, .stops = {{0, kInk}, {1, kPaper}}},
                {1, 0, 0, 0.5, 100, 60})}};
  EXPECT_EQ(At(50, 5) >> 16, 0xffu);
  EXPECT_NEAR(BlueAt(50, 5), 128, 3);
  EXPECT_NEAR(BlueAt(150, 60), 128, 4);
  EXPECT_NEAR(BlueAt(100, 85), 128, 4);
}

TEST_F(RasterTest, GradientsMixPremultipliedColors) {
  list.items = {
      {{0, 0, 100, 10}, FillWith({.start = {0.5, 0}, .end = {100.5, 0}, .stops = {{0, {0, 0, 255, 51}}, {1, kInk}}})}};
  // Half-way, the blue is a tenth of full and the white shows through four tenths.
  EXPECT_NEAR(BlueAt(50, 5), 255 * 0.5, 3);
}

TEST_F(RasterTest, ImagesScaleAndRepeatFarFromTheirOrigin) {
  const std::array<uint32_t, 2> pixels = {0xffff0000, 0xff0000ff};
  png_image png = {.version = PNG_IMAGE_VERSION, .width = 1, .height = 2, .format = PNG_FORMAT_BGRA};
  std::string file(200, 0);
  size_t size = file.size();
  ASSERT_TRUE(png_image_write_to_memory(&png, file.data(), &size, 0, pixels.data(), 0, nullptr));
  const auto image = image::Image::Create(file).value();
  list.items = {{{0, 0, 100, 100}, paint::DrawImage{.image = image, .tile = {0, 0, 40, 40}}},
                {{100, 0, 10, 200000}, paint::DrawImage{.image = image, .tile = {100, 1, 1, 2}, .repeats = true}}};
  EXPECT_THAT((std::array{At(0, 0), At(39, 39), At(40, 40), At(105, 100001), At(105, 100002)}),
              ElementsAre(0xff0000, 0x0000ff, 0xffffff, 0xff0000, 0x0000ff));
}

TEST_F(RasterTest, StampedGlyphsLookLikeFilledOutlines) {
  std::optional<browser::MatchedFont> font = browser::FontMatcher().MatchFamily("sans", 400, false);
  if (!font) GTEST_SKIP() << "no font is installed";
  const auto typeface = text::Typeface::Load({font->id, font->face_index, std::move(font->fd)});
  const text::GlyphId glyph = typeface->GlyphFor('R');
  Path outline = typeface->Outline(glyph, 20, {});
  for (PointF& point : outline.points) point += {250.25, 60};
  list.items = {{{240, 0, 40, 40},
                 paint::DrawGlyphs{.typeface = typeface, .size = 20, .color = kInk, .glyphs = {{glyph, {250.25, 30}}}}},
                {{240, 30, 40, 40}, paint::FillPath{outline, kInk}}};
  int ink = 0;
  for (int x = 250; x < 266; ++x) {
    EXPECT_NEAR(BlueAt(x, 22), BlueAt(x, 52), 24) << x;
    ink += 255 - BlueAt(x, 22);
  }
  EXPECT_GT(ink, 500);
}

TEST_F(RasterTest, APatternRepeatsAlongOneAxisAndTakesThePaintsAlpha) {
  const paint::Pattern stripes{.picture = paint::Shared(paint::DisplayList{{{{0, 0, 5, 10}, FillRect{kInk}}}}),
                               .size = {10, 10},
                               .repeats_y = false};
  list.items = {
      {{0, 0, 100, 100},
       paint::FillPath{.path = Triangle(), .color = {0, 0, 0, 102}, .shader = paint::Shared(paint::Shader{stripes})}}};
  EXPECT_THAT((std::array{At(22, 5), At(27, 5), At(22, 15)}), ElementsAre(0x999999, 0xffffff, 0xffffff));
}

TEST_F(RasterTest, AnUnboundedOperatorClearsWhatItsSourceMisses) {
  list.items = {{{0, 0, 1, 1}, Group{.size = 1, .blend = BlendMode::kSourceIn}}, {{0, 0, 1, 1}, FillRect{kRedPaint}}};
  std::vector<uint32_t> pixels(2, 0xff000000);
  RasterInto(list, pixels, {2, 1}, {}, glyphs);
  EXPECT_THAT(pixels, ElementsAre(0xffff0000, 0));
}

TEST_F(RasterTest, OnlyTheTilesThatAChangeTouchesAreDamaged) {
  list.items = {{{0, 0, 512, 9}, Group{.size = 2, .opacity = 0.5}},
                {{0, 0, 9, 9}, FillRect{kInk}},
                {{300, 0, 9, 9}, FillRect{kInk}}};
  const std::vector<TilePlan> before = Cut({0, 0, 512, 1});
  list.items[0].operation = Group{.size = 3, .opacity = 0.5};
  list.items.insert(list.items.begin() + 1, {{20, 0, 9, 9}, FillRect{kInk}});
  EXPECT_FALSE(Cut({0, 0, 512, 1})[0].LooksLike(before[0]));
  EXPECT_TRUE(Cut({0, 0, 512, 1})[1].LooksLike(before[1]));
}

TEST_F(RasterTest, PathsMayReachFarBeyondTheTile) {
  list.items = {{{0, 0, 1e9, 1e9}, Group{.size = 1, .transform = {1e7, 0, 0, 1e7, 0, 0}}},
                {{0, 0, 100, 100}, paint::FillPath{Triangle(), kRedPaint}}};
  EXPECT_EQ(At(5, 5), 0xff0000u);
}

TEST_F(RasterTest, AnImpossibleItemDoesNotSpoilTheRest) {
  constexpr uint32_t kDepth = 20000;
  list.items = {{{0, 0, 100, 100}, Group{.size = 1, .transform = {0, 0, 0, 0, 0, 0}}},
                {{0, 0, 100, 100}, paint::FillPath{Triangle(), kInk}},
                {{0, 0, NAN, 1e30f}, FillRect{{}}}};
  for (uint32_t size = kDepth; size > 0; --size)
    list.items.push_back({{0, 0, 100, 100}, Group{.size = size, .clip_path = Triangle()}});
  list.items.push_back({{0, 0, 100, 100}, paint::FillPath{Triangle(), kRedPaint}});
  EXPECT_EQ(At(5, 5), 0xff0000u);
}

}  // namespace
}  // namespace bulkhead::compositor
