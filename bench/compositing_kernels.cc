// The GPU process's kernels beside pixman's and beside memcpy, each over one picture of 1920 by 1080.
#include <benchmark/benchmark.h>
#include <pixman.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <memory>
#include <random>
#include <vector>

#include "base/graphics/pixels.h"
#include "gpu_process/kernels.h"

namespace bulkhead::gpu {
namespace {

constexpr Size kScreen = {1920, 1080};
constexpr float kTurn = 0.1f;  // Radians.

using PixmanImage = std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)>;

struct Pictures {
  Pictures() {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same pixels each time.
    std::ranges::generate(source, [&] { return ScalePixel(random() | 0xff000000, 1 + random() % 254); });
  }

  static PixmanImage Wrap(std::vector<uint32_t>& pixels) {
    return {pixman_image_create_bits(PIXMAN_a8r8g8b8, kScreen.width, kScreen.height, pixels.data(), kScreen.width * 4),
            pixman_image_unref};
  }
  void Over(pixman_image_t* mask) const {
    pixman_image_composite32(PIXMAN_OP_OVER, from.get(), mask, to.get(), 0, 0, 0, 0, 0, 0, kScreen.width,
                             kScreen.height);
  }
  void ForEachRow(const auto& draw) {
    for (int y = 0; y < kScreen.height; ++y) draw(y, &source[y * kScreen.width], &target[y * kScreen.width]);
  }

  std::vector<uint32_t> source = std::vector<uint32_t>(kScreen.width * kScreen.height);
  std::vector<uint32_t> target = source;
  std::vector<uint32_t> scratch = std::vector<uint32_t>(kScreen.width);
  PixmanImage from = Wrap(source);
  PixmanImage to = Wrap(target);
};

void Add(const char* name, const std::function<void(Pictures&)>& draw) {
  benchmark::RegisterBenchmark(name, [draw](benchmark::State& state) {
    Pictures pictures;
    for ([[maybe_unused]] const auto iteration : state) {
      draw(pictures);
      benchmark::ClobberMemory();
    }
  })->Unit(benchmark::kMillisecond);
}

void AddAll() {
  Add("copy/memcpy", [](Pictures& p) { std::memcpy(p.target.data(), p.source.data(), p.source.size() * 4); });
  Add("fill/bulkhead", [](Pictures& p) {
    p.ForEachRow([](int, const uint32_t*, uint32_t* row) { FillRow(0xff102030, row, kScreen.width); });
  });
  Add("fill/pixman", [](Pictures& p) {
    pixman_fill(p.target.data(), kScreen.width, 32, 0, 0, kScreen.width, kScreen.height, 0xff102030);
  });
  Add("over/bulkhead", [](Pictures& p) {
    p.ForEachRow([](int, const uint32_t* source, uint32_t* row) { BlendRow(source, row, kScreen.width); });
  });
  Add("over/pixman", [](Pictures& p) { p.Over(nullptr); });
  Add("fade/bulkhead", [](Pictures& p) {
    p.ForEachRow([&](int, const uint32_t* source, uint32_t* row) {
      ScaleRow(source, 128, p.scratch.data(), kScreen.width);
      BlendRow(p.scratch.data(), row, kScreen.width);
    });
  });
  Add("fade/pixman", [](Pictures& p) {
    const pixman_color_t half = {0, 0, 0, 0x8080};
    p.Over(PixmanImage(pixman_image_create_solid_fill(&half), pixman_image_unref).get());
  });
  Add("turn/bulkhead", [](Pictures& p) {
    p.ForEachRow([&](int y, const uint32_t*, uint32_t* row) {
      SampleRow({p.source.data(),
                 kScreen,
                 {-y * std::sin(kTurn), y * std::cos(kTurn), 1},
                 {std::cos(kTurn), std::sin(kTurn), 0}},
                p.scratch.data(), kScreen.width);
      BlendRow(p.scratch.data(), row, kScreen.width);
    });
  });
  Add("turn/pixman", [](Pictures& p) {
    pixman_transform_t turn;
    pixman_transform_init_rotate(&turn, pixman_double_to_fixed(std::cos(kTurn)),
                                 pixman_double_to_fixed(std::sin(kTurn)));
    pixman_image_set_transform(p.from.get(), &turn);
    pixman_image_set_filter(p.from.get(), PIXMAN_FILTER_BILINEAR, nullptr, 0);
    p.Over(nullptr);
  });
}

}  // namespace
}  // namespace bulkhead::gpu

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  bulkhead::gpu::AddAll();
  benchmark::RunSpecifiedBenchmarks();
}
