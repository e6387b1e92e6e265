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
    gpu->RequestCapture({{1, 7, token}});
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
    gpu->RequestCapture({{1, 7, 1}});
    EXPECT_EQ(gpu->ReceiveCapture().value().At(0, 0), 0xff0000u);
  }
}

TEST_F(CompositorTest, AVeryTallScreenshotComesInStripsThatJoin) {
  compositor.ConnectToGpu(gpu->AddClient(1));
  const gpu::Screenshot shot = Capture({0, -3050, 1000, 34000}).value();
  EXPECT_EQ(Size(shot.width, shot.height), Size(1000, 34000));
  EXPECT_THAT(
      (std::array{shot.At(250, 4049), shot.At(250, 4050), shot.At(349, 4149), shot.At(349, 4150), shot.At(999, 33999)}),
      ::testing::ElementsAre(0x00ff00, 0xff0000, 0xff0000, 0x00ff00, 0x00ff00));
  EXPECT_TRUE(Capture({0, 0, 10, 10}));
}

class EmbeddingTest : public CompositorTest {
 protected:
  // Surface 8, in another renderer, has a blue square at its corner and is otherwise transparent.
  EmbeddingTest() {
    compositor.ConnectToGpu(gpu->AddClient(1));
    child.ConnectToGpu(gpu->AddClient(2));
    Submit(child, 8, {{{0, 0, 20, 20}, paint::FillRect{Color::FromRgb(0x0000ff)}}});
  }

  static void Submit(Compositor& to, uint64_t surface_id, std::vector<paint::DisplayItem> items,
                     Color background = {}) {
    to.Submit({surface_id, 1, {0, 0, 100, 100}, {background, std::make_shared<paint::DisplayList>(std::move(items))}});
  }
  gpu::Screenshot Shoot(std::vector<paint::DisplayItem> items, uint64_t embedder_of_child = 7) {
    Submit(compositor, 7, std::move(items), page.background);
    gpu->RequestCapture({{1, 7, 1}, {2, 8, 1, embedder_of_child}});
    return gpu->ReceiveCapture().value();
  }

  Compositor child;
};

TEST_F(EmbeddingTest, AChildIsClippedAndOverlappedAndShowsItsParentThrough) {
  const gpu::Screenshot shot = Shoot({{{15, 0, 85, 100}, paint::Group{.size = 1, .clip = RectF{15, 0, 85, 100}}},
                                      {{10, 10, 50, 50}, paint::EmbedSurface{8}},
                                      {{25, 25, 10, 10}, paint::FillRect{Color::FromRgb(0xff0000)}}});
  EXPECT_THAT((std::array{shot.At(14, 10), shot.At(15, 10), shot.At(29, 24), shot.At(29, 25), shot.At(50, 50)}),
              ::testing::ElementsAre(0x00ff00, 0x0000ff, 0x0000ff, 0xff0000, 0x00ff00));
}

TEST_F(EmbeddingTest, AChildIsTransformedAndFaded) {
  const gpu::Screenshot shot =
      Shoot({{{0, 0, 100, 100}, paint::Group{.size = 1, .transform = {0, 2, -2, 0, 100, 0}, .opacity = 0.6}},
             {{0, 0, 50, 50}, paint::EmbedSurface{8}}});
  EXPECT_THAT((std::array{shot.At(62, 38), shot.At(58, 38), shot.At(10, 10)}),
              ::testing::ElementsAre(0x006699, 0x00ff00, 0x00ff00));
}

TEST_F(EmbeddingTest, ASurfaceThatIsNotItsOwnChildIsGrey) {
  EXPECT_EQ(Shoot({{{0, 0, 50, 50}, paint::EmbedSurface{8}}}, 99).At(5, 5), 0xd0d0d0u);
}

TEST_F(EmbeddingTest, FramesNestAcrossRenderersAndADeadOneIsGrey) {
  Submit(compositor, 7, {{{10, 10, 80, 80}, paint::EmbedSurface{9}}, {{90, 90, 10, 10}, paint::EmbedSurface{11}}});
  Submit(child, 9, {{{10, 10, 50, 50}, paint::EmbedSurface{10}}, {{70, 70, 10, 10}, paint::EmbedSurface{7}}});
  Submit(compositor, 10, {{{0, 0, 5, 5}, paint::FillRect{Color::FromRgb(0xff0000)}}});
  gpu->RequestCapture({{1, 7, 1}, {2, 9, 1, 7}, {1, 10, 1, 9}, {3, 11, 1, 7}});
  const gpu::Screenshot shot = gpu->ReceiveCapture().value();
  EXPECT_THAT((std::array{shot.At(19, 19), shot.At(20, 20), shot.At(85, 85), shot.At(95, 95)}),
              ::testing::ElementsAre(0xffffff, 0xff0000, 0xd0d0d0, 0xd0d0d0));
}

TEST_F(CompositorTest, AScreenshotThatCannotBeMadeFails) {
  compositor.Submit({.surface_id = 7, .frame_token = ++token, .viewport = {0, 0, 10, 10}, .document = page});
  compositor.DestroySurface(7);
  compositor.ConnectToGpu(gpu->AddClient(1));
  gpu->RequestCapture({{1, 7, token}});
  EXPECT_FALSE(gpu->ReceiveCapture());
  EXPECT_THAT(Capture({0, 0, 100000, 100000}).error(), ::testing::HasSubstr("too large"));
  EXPECT_TRUE(Capture({0, 0, 10, 10}));
}

}  // namespace
}  // namespace bulkhead::compositor
