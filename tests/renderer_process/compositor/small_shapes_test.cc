#include "renderer_process/compositor/small_shapes.h"

#include <gtest/gtest.h>

#include <numbers>
#include <numeric>

#include "renderer_process/platform/path_geometry.h"

namespace bulkhead::compositor {
namespace {

constexpr int kSheetSide = 64;

Path Polyline(std::initializer_list<PointF> points) {
  Path path;
  for (const PointF point : points) PathBuilder(path).LineTo(point);
  return path;
}

Path CircleOfRadius(float radius) {
  Path path;
  PathBuilder(path).AddArc({.center = {30.3f, 30.6f}, .radii = {radius, radius}, .sweep = 2 * std::numbers::pi});
  return path;
}

// In pixels.
double AreaOf(const std::optional<SmallShape>& shape, const Rect& clip = {0, 0, kSheetSide, kSheetSide}) {
  std::vector<uint32_t> pixels(size_t{kSheetSide} * kSheetSide);
  shape.value().Fill(0xff000000, pixels, kSheetSide, clip);
  return std::transform_reduce(pixels.begin(), pixels.end(), 0.0, std::plus(),
                               [](uint32_t pixel) { return (pixel >> 24) / 255.0; });
}

TEST(SmallShapesTest, FillsAndStrokesCoverTheirAreas) {
  EXPECT_NEAR(AreaOf(SmallShape::Of(paint::FillPath{CircleOfRadius(20), {}}, {})), 400 * std::numbers::pi, 6);
  EXPECT_NEAR(AreaOf(SmallShape::Of(paint::StrokePath{CircleOfRadius(20), {}, 2}, {})), 80 * std::numbers::pi, 2);
  const Path corner = Polyline({{5, 5}, {15, 5}, {15, 15}});
  EXPECT_EQ(AreaOf(SmallShape::Of(paint::StrokePath{corner, {}, 2}, {2, 0, 0, 2})), 160);
}

TEST(SmallShapesTest, TouchesNothingOutsideTheClip) {
  const paint::FillPath square = {Polyline({{-100, -100}, {100, -100}, {100, 100}, {-100, 100}}), {}};
  EXPECT_EQ(AreaOf(SmallShape::Of(square, {}), {3, 4, 5, 6}), 30);
  EXPECT_EQ(AreaOf(SmallShape::Of(square, AffineTransform::Translation(1e9f, 0))), 0);
}

TEST(SmallShapesTest, LeavesToCairoWhatItWouldGetWrong) {
  EXPECT_FALSE(SmallShape::Of(paint::FillPath{Polyline({{0, 0}, {9, 9}, {9, 0}, {0, 9}}), {}}, {}));
  EXPECT_FALSE(SmallShape::Of(paint::FillPath{Polyline({{5, 0}, {8, 9}, {0, 3}, {10, 3}, {2, 9}}), {}}, {}));
  EXPECT_FALSE(SmallShape::Of(paint::FillPath{Polyline({{0, 0}, {NAN, 9}, {9, 0}}), {}}, {}));
  const Path corner = Polyline({{5, 5}, {15, 5}, {15, 15}});
  EXPECT_FALSE(SmallShape::Of(paint::StrokePath{.path = corner, .color = {}, .join = paint::LineJoin::kRound}, {}));
  EXPECT_FALSE(SmallShape::Of(paint::StrokePath{.path = corner, .color = {}, .cap = paint::LineCap::kSquare}, {}));
  EXPECT_FALSE(SmallShape::Of(paint::StrokePath{corner, {}}, {2, 0, 0, 1}));
  EXPECT_FALSE(SmallShape::Of(paint::StrokePath{CircleOfRadius(1), {}, 4}, {}));
}

}  // namespace
}  // namespace bulkhead::compositor
