#include "gpu_process/gl_backend.h"

#include <gtest/gtest.h>

#include <random>

#include "base/graphics/pixels.h"
#include "gpu_process/software_backend.h"
#include "tests/support/egl_driver.h"

namespace bulkhead::gpu {
namespace {

class GlBackendTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!testing::HasEglDriver()) GTEST_SKIP() << "no EGL driver, such as Mesa's, is installed";
    auto created = GlBackend::Create(false);
    ASSERT_TRUE(created) << created.error();
    gl = *std::move(created);
    RecordProperty("renderer", gl->Renderer());
  }

  // Translucent noise.
  Quad NewTile(const Rect& rect, BlendMode blend = BlendMode::kNormal) {
    const auto memory = std::make_shared<ipc::SharedMemory>(*ipc::SharedMemory::Create(AreaOf(rect.GetSize()) * 4));
    auto* pixels = reinterpret_cast<uint32_t*>(memory->Bytes().data());
    std::generate_n(pixels, AreaOf(rect.GetSize()), [&] { return ScalePixel(random() | 0xff000000, random() % 256); });
    return {rect.Inflated(-1), blend, Tile{memory, pixels, rect, false}};
  }

  static std::vector<uint32_t> PixelsOf(Backend& backend, const Frame& frame) {
    std::vector<uint32_t> pixels;
    backend.Draw(frame, [&](std::span<const uint32_t> rows) { pixels.insert(pixels.end(), rows.begin(), rows.end()); });
    return pixels;
  }

  int LargestDifference(const Frame& frame) {
    SoftwareBackend software;
    const std::vector<uint32_t> expected = PixelsOf(software, frame);
    const std::vector<uint32_t> drawn = PixelsOf(*gl, frame);
    int largest = 0;
    for (size_t i = 0; i < expected.size() * 4; ++i) {
      const auto channel = [i](const auto& pixels) { return static_cast<int>(pixels.at(i / 4) >> (i % 4 * 8) & 0xff); };
      largest = std::max(largest, std::abs(channel(expected) - channel(drawn)));
    }
    return largest;
  }

  std::mt19937 random{1};  // NOLINT(bugprone-random-generator-seed): the same cases each time.
  std::unique_ptr<GlBackend> gl;
};

TEST_F(GlBackendTest, TilesAndColorsMatchSoftware) {
  EXPECT_LE(LargestDifference({{{{300, 200},
                                 {{{10, 10, 200, 100}, BlendMode::kNormal, SolidColor{0xff204080}},
                                  NewTile({30, 20, 256, 150}),
                                  {{0, 50, 100, 150}, BlendMode::kNormal, SolidColor{0x80400010}}}}}}),
            2);
}

TEST_F(GlBackendTest, MaskedPassesInPerspectiveMatchSoftware) {
  for (const Matrix4& turn :
       {Matrix4(), Matrix4::Rotation(0, 0, 1, 30), Matrix4::Rotation(1, 2, 0, 50), Matrix4::Scaling(1.7, 0.6)}) {
    const Matrix4 transform = Matrix4::Translation(100, 50) * Matrix4::Perspective(1.0 / 200) * turn;
    const PassUse use{.inverse = transform.Flattened().Inverse().value(), .opacity = 0.8};
    const Frame frame = {
        {{{100, 100}, {NewTile({0, 0, 100, 100}), NewTile({50, 0, 50, 100}, BlendMode::kDestinationIn)}},
         {{300, 200}, {{{0, 0, 300, 200}, BlendMode::kNormal, use}}}}};
    EXPECT_LE(LargestDifference(frame), 3);
  }
}

TEST_F(GlBackendTest, KeepsATilesTextureForAsLongAsItsMemory) {
  Frame frame = {{{{20, 20}, {NewTile({0, 0, 10, 10}), NewTile({5, 5, 10, 10})}}}};
  PixelsOf(*gl, frame);
  PixelsOf(*gl, frame);
  EXPECT_EQ(gl->CachedTileCount(), 2u);
  frame.passes[0].quads.pop_back();
  PixelsOf(*gl, frame);
  EXPECT_EQ(gl->CachedTileCount(), 1u);
}

TEST_F(GlBackendTest, LeavesToSoftwareWhatItCannotDraw) {
  EXPECT_TRUE(PixelsOf(*gl, {{{{1, 200000}}}}).empty());
  EXPECT_TRUE(PixelsOf(*gl, {{{{9, 9}, {}, {BlurFilter{2}}}}}).empty());
  EXPECT_FALSE(gl->HasFailed());
}

}  // namespace
}  // namespace bulkhead::gpu
