#pragma once

#include "renderer_process/compositor/compositor.h"
#include "tests/gpu_process/gpu_harness.h"
#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::compositor {

// From markup to pixels, through a real compositor and a real GPU service. Each <b> is a red square of 100 pixels,
// at the corner of its containing block.
class PixelTest : public testing::PageTest {
 protected:
  static constexpr uint32_t kRed = 0xff0000;
  static constexpr uint32_t kBlue = 0x0000ff;
  static constexpr uint32_t kWhite = 0xffffff;

  PixelTest() { compositor.ConnectToGpu(gpu.AddClient(1)); }

  void LoadSquares(const std::string& body) {
    Load("<style>b { position: absolute; left: 0; top: 0; width: 100px; height: 100px; background: red }</style>" +
         body);
  }
  Commit MakeCommit(const paint::PaintOptions& options = {}) {
    const paint::PaintedDocument painted = paint::PaintDocument(*document_, options);
    return {7, 0, Rect::At(EnclosingRect({0, painted.scroll_offset.y, 0, 0}).Origin(), {400, 300}), painted, scale};
  }
  const gpu::Screenshot& Shoot(const std::string& body) {
    LoadSquares(body);
    Commit commit = MakeCommit();
    commit.frame_token = ++token;
    compositor.Submit(commit);
    gpu.RequestCapture({{1, 7, token}});
    return shot = gpu.ReceiveCapture().value();
  }
  std::vector<uint32_t> ColorsAt(const std::string& body, std::initializer_list<Point> points) {
    Shoot(body);
    std::vector<uint32_t> colors;
    for (const auto [x, y] : points) colors.push_back(shot.At(x, y));
    return colors;
  }

  MessageLoop loop{PumpType::kIo};
  gpu::GpuHarness gpu;
  Compositor compositor;
  gpu::Screenshot shot;
  uint64_t token = 0;
  float scale = 1;
};

}  // namespace bulkhead::compositor
