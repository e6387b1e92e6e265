#include "renderer_process/compositor/compositor.h"

#include "tests/gpu_process/gpu_harness.h"

namespace bulkhead::compositor {
namespace {

// A real compositor, with its threads, and a real GPU service.
class CompositorTest : public ::testing::Test {
 protected:
  // A red square at (250, 1000) on green.
  CompositorTest() {
    const auto list = std::make_shared<paint::DisplayList>();
    list->items.push_back({{250, 1000, 100, 100}, paint::FillRect{Color::FromRgb(0xff0000)}});
    page = {.background = Color::FromRgb(0x00ff00), .content = list};
  }

  std::expected<gpu::Screenshot, std::string> Capture(const Rect& viewport) {
    compositor.Submit({.surface_id = 7, .frame_token = ++token, .viewport = viewport, .document = page});
    gpu->RequestCapture(1, 7, token);
    return gpu->ReceiveCapture();
  }

  MessageLoop loop{PumpType::kIo};
  std::optional<gpu::GpuHarness> gpu{std::in_place};
  Compositor compositor;
  paint::PaintedDocument page;
  uint64_t token = 0;
};

TEST_F(CompositorTest, ShowsTheViewportAsItScrollsAndThePageChanges) {
  compositor.ConnectToGpu(gpu->AddClient(1));
  const gpu::Screenshot first = Capture({0, 900, 700, 300}).value();
  EXPECT_EQ(Size(first.width, first.height), Size(700, 300));
  EXPECT_THAT((std::array{first.At(249, 100), first.At(250, 100), first.At(349, 199), first.At(699, 299)}),
              ::testing::ElementsAre(0x00ff00, 0xff0000, 0xff0000, 0x00ff00));
  EXPECT_EQ(Capture({300, 1050, 700, 300})->At(0, 0), 0xff0000u);
  page.content = std::make_shared<paint::DisplayList>();
  EXPECT_EQ(Capture({300, 1050, 700, 300})->At(0, 0), 0x00ff00u);
}

TEST_F(CompositorTest, SubmitsItsFrameToEachNewGpuProcess) {
  compositor.Submit({.surface_id = 7, .frame_token = 1, .viewport = {250, 1000, 10, 10}, .document = page});
  for (int start = 0; start < 2; ++start) {
    gpu.emplace();
    compositor.ConnectToGpu(gpu->AddClient(1));
    gpu->RequestCapture(1, 7, 1);
    EXPECT_EQ(gpu->ReceiveCapture().value().At(0, 0), 0xff0000u);
  }
}

TEST_F(CompositorTest, AScreenshotThatCannotBeMadeFails) {
  compositor.Submit({.surface_id = 7, .frame_token = ++token, .viewport = {0, 0, 10, 10}, .document = page});
  compositor.DestroySurface(7);
  compositor.ConnectToGpu(gpu->AddClient(1));
  gpu->RequestCapture(1, 7, token);
  EXPECT_FALSE(gpu->ReceiveCapture());
  EXPECT_THAT(Capture({0, 0, 100000, 100000}).error(), ::testing::HasSubstr("too large"));
  EXPECT_TRUE(Capture({0, 0, 10, 10}));
}

}  // namespace
}  // namespace bulkhead::compositor
