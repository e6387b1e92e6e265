#include <gmock/gmock.h>

#include "base/graphics/filter.h"
#include "base/graphics/matrix4.h"
#include "base/graphics/pixels.h"

namespace bulkhead {
namespace {

auto IsNearMatrix(const Matrix4& expected) {
  return ::testing::Field(&Matrix4::values, ::testing::Pointwise(::testing::DoubleNear(1e-6), expected.values));
}

TEST(Matrix4Test, TheInverseUndoesIt) {
  const Matrix4 matrix = Matrix4::Perspective(0.01) * Matrix4::Translation(5, 6, 7) * Matrix4::Rotation(1, 2, 3, 40);
  EXPECT_THAT(matrix * matrix.Inverse().value(), IsNearMatrix({}));
  EXPECT_FALSE(Matrix4::Scaling(0, 1).Inverse());
}

TEST(Matrix4Test, PerspectiveEnlargesWhatIsNearAndHidesWhatIsBehindTheViewer) {
  const auto at_depth = [](double z) { return Matrix4::Perspective(0.01) * Matrix4::Translation(0, 0, z); };
  EXPECT_EQ(at_depth(50).Map(RectF{10, 10, 10, 10}), (RectF{20, 20, 20, 20}));
  EXPECT_EQ(at_depth(50).Unmap({20, 20, 20, 20}), (RectF{10, 10, 10, 10}));
  EXPECT_TRUE(at_depth(150).Map(RectF{10, 10, 10, 10}).IsEmpty());
}

TEST(Matrix4Test, OnlyTurningOverShowsTheBackFace) {
  EXPECT_TRUE(Matrix4::Rotation(0, 1, 0, 100).ShowsBackFace());
  EXPECT_FALSE(Matrix4::Rotation(0, 1, 0, 80).ShowsBackFace());
  EXPECT_FALSE(Matrix4::Scaling(-1, 1).ShowsBackFace());
}

TEST(Matrix4Test, InterpolationTurnsAndDoesNotShrink) {
  EXPECT_THAT(InterpolateMatrices({}, Matrix4::Translation(10, 0) * Matrix4::Rotation(0, 0, 1, 90), 0.5).value(),
              IsNearMatrix(Matrix4::Translation(5, 0) * Matrix4::Rotation(0, 0, 1, 45)));
  Matrix4 odd = Matrix4::Perspective(0.002) * Matrix4::Rotation(1, 2, 3, 170) * Matrix4::Scaling(-2, 3, 4);
  odd.At(0, 1) += 0.5;
  EXPECT_THAT(InterpolateMatrices({}, odd, 1).value(), IsNearMatrix(odd));
  EXPECT_FALSE(InterpolateMatrices({}, Matrix4::Scaling(0, 0), 0.5));
}

TEST(FilterTest, ColorMatricesWorkOnColorsThatAreNotPremultiplied) {
  std::vector<uint32_t> pixels = {0xffff0000, 0x80800000, 0};
  ApplyFilters(Filters{ColorMatrix::Linear(-1, 1)}, pixels, {3, 1});
  EXPECT_THAT(pixels, ::testing::ElementsAre(0xff00ffff, 0x80008080, 0));
  ApplyFilters(Filters{ColorMatrix::Saturate(0)}, pixels, {3, 1});
  EXPECT_EQ(pixels[0], 0xffc9c9c9);
}

TEST(FilterTest, ADropShadowGoesUnderThePicture) {
  std::vector<uint32_t> pixels = {0xffff0000, 0xffff0000, 0, 0};
  const Filters shadow = {DropShadowFilter{.offset = {1, 0}, .color = 0xff0000ff}};
  ApplyFilters(shadow, pixels, {4, 1});
  EXPECT_THAT(pixels, ::testing::ElementsAre(0xffff0000, 0xffff0000, 0xff0000ff, 0));
  EXPECT_EQ(FilterReach(ScaleFilters(shadow, 3)), 3);
}

TEST(FilterTest, ABlurredBackdropDoesNotFadeAtItsEdges) {
  const std::vector<uint32_t> picture(100, 0xff336699);
  EXPECT_THAT(FilterBackdrop(Filters{BlurFilter{5}}, picture.data(), 10, {4, 3}),
              ::testing::AllOf(::testing::SizeIs(12), ::testing::Each(0xff336699)));
}

TEST(PixelsTest, BlendingARunIsBlendingEachPixel) {
  for (const uint32_t color : {0u, 0x01000100u, 0x80402080u, 0xfe00fe7fu, 0xffffffffu}) {
    std::vector<uint32_t> pixels = {0, 0xffffffff, 0x80808080, 0xff123456, 0x40003f01, 0xfffe0001, 0x7f7f007f};
    std::vector<uint32_t> expected = pixels;
    for (uint32_t& pixel : expected) pixel = PixelOver(color, pixel);
    BlendPixels(pixels, color);
    EXPECT_EQ(pixels, expected);
  }
}

}  // namespace
}  // namespace bulkhead
