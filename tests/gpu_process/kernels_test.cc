#include "gpu_process/kernels.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "base/graphics/pixels.h"

namespace bulkhead::gpu {
namespace {

uint32_t ReferenceBlend(uint32_t source, uint32_t backdrop) {
  uint32_t result = 0;
  for (const int shift : {0, 8, 16, 24}) {
    const long remains = std::lround((backdrop >> shift & 0xff) * (255 - (source >> 24)) / 255.0);
    result |= std::min<uint32_t>((source >> shift & 0xff) + remains, 255) << shift;
  }
  return result;
}

// Runs for each instruction set that this machine has, and for each length and alignment around a vector's.
class KernelsTest : public ::testing::TestWithParam<int64_t> {
 protected:
  KernelsTest() { hwy::SetSupportedTargetsForTest(GetParam()); }
  ~KernelsTest() override { hwy::SetSupportedTargetsForTest(0); }

  std::vector<uint32_t> Noise(size_t count) {
    std::vector<uint32_t> pixels(count);
    std::ranges::generate(pixels, std::ref(random_));
    return pixels;
  }

  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): the same cases each time.
};

TEST_P(KernelsTest, FillAndBlendMatchTheScalarReference) {
  for (size_t count = 0; count < 200; ++count) {
    const std::vector<uint32_t> source = Noise(count);
    std::vector<uint32_t> row = Noise(count + 2);
    std::vector<uint32_t> expected = row;
    std::ranges::transform(source, std::span(expected).subspan(1), expected.begin() + 1, ReferenceBlend);
    BlendRow(source.data(), &row[1], count);
    ASSERT_EQ(row, expected);

    std::fill_n(expected.begin() + 1, count, 0x12345678);
    FillRow(0x12345678, &row[1], count);
    ASSERT_EQ(row, expected);
  }
}

TEST_P(KernelsTest, ScaleMatchesTheScalarReference) {
  for (size_t count = 0; count < 100; ++count) {
    std::vector<uint32_t> row = Noise(count);
    std::vector<uint32_t> expected(count);
    std::ranges::transform(row, expected.begin(), [](uint32_t pixel) { return ScalePixel(pixel, 77); });
    ScaleRow(row.data(), 77, row.data(), count);
    ASSERT_EQ(row, expected);
  }
}

TEST_P(KernelsTest, SamplingMixesNeighborsAndFindsNothingOutside) {
  const std::vector<uint32_t> picture = {0xff0000ff, 0xff00ff00};
  std::vector<uint32_t> row(40, 1);
  SampleRow({picture.data(), {2, 1}, {-1, 1, 2}, {1, 0, 0}}, row.data(), row.size());
  std::vector<uint32_t> expected = {0, 0x80000080, 0xff0000ff, 0xff008080, 0xff00ff00, 0x80008000};
  expected.resize(40);
  EXPECT_EQ(row, expected);
  for (const float w : {-1.0f, 0.0f, NAN}) {
    SampleRow({picture.data(), {2, 1}, {-0.5, -0.5, w}, {}}, row.data(), row.size());
    EXPECT_EQ(row, std::vector<uint32_t>(40));
  }
}

TEST_P(KernelsTest, PackRgbMatchesTheScalarReference) {
  for (size_t count = 0; count < 200; ++count) {
    const std::vector<uint32_t> row = Noise(count);
    std::vector<uint8_t> expected = {7};
    for (const uint32_t pixel : row) {
      for (const int shift : {16, 8, 0}) expected.push_back(static_cast<uint8_t>(pixel >> shift));
    }
    expected.push_back(7);
    std::vector<uint8_t> rgb(expected.size(), 7);
    PackRgbRow(row.data(), &rgb[1], count);
    ASSERT_EQ(rgb, expected);
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, KernelsTest, ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return std::string(hwy::TargetName(target.param)); });

}  // namespace
}  // namespace bulkhead::gpu
