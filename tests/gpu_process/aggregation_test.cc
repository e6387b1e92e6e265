#include "gpu_process/aggregation.h"

#include <gmock/gmock.h>

#include <array>

#include "gpu_process/software_backend.h"

namespace bulkhead::gpu {

TEST(AggregationTest, AWindowStacksItsSurfacesAndCutsOffWhatOverhangs) {
  constexpr uint32_t kRed = 0xffff0000;
  constexpr uint32_t kGreen = 0xff00ff00;
  constexpr uint32_t kBlue = 0xff0000ff;
  const auto frame = [](Size size, std::vector<Quad> quads) {
    return std::make_shared<const Frame>(Frame{{RenderPass{size, std::move(quads)}}});
  };
  const PassUse child = {.surface_id = 2, .inverse = Matrix4::Translation(0, -1)};
  const std::array<SurfaceFrame, 4> surfaces = {{
      {1, 0,
       frame({3, 9}, {{{0, 0, 3, 9}, BlendMode::kNormal, SolidColor{kRed}}, {{0, 1, 1, 1}, BlendMode::kNormal, child}}),
       2},
      {2, 1, frame({1, 1}, {{{0, 0, 1, 1}, BlendMode::kNormal, SolidColor{kGreen}}})},
      {3, 0, nullptr},
      {4, 0, frame({2, 4}, {{{1, 1, 1, 2}, BlendMode::kNormal, SolidColor{kBlue}}})},
  }};
  std::vector<uint32_t> pixels;
  SoftwareBackend().Draw(StackSurfaces(surfaces, {2, 4}),
                         [&](std::span<const uint32_t> rows) { pixels.append_range(rows); });
  EXPECT_THAT(pixels, ::testing::ElementsAre(kPaperColor, kPaperColor, kPaperColor, kBlue, kRed, kBlue, kGreen, kRed));
}

}  // namespace bulkhead::gpu
