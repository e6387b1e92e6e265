#include <random>

#include "renderer_process/compositor/tile_cache.h"
#include "tests/renderer_process/compositor/pixel_test.h"

namespace bulkhead::compositor {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class LayersTest : public PixelTest {
 protected:
  std::string Dump(const std::string& body) {
    LoadSquares(body);
    return DumpLayers(MakeCommit({.may_scroll = true}));
  }
  gpu::Screenshot ShowNext(const paint::PaintOptions& options = {.margin = 4000, .may_scroll = true}) {
    compositor.Submit(MakeCommit(options));
    if (!std::exchange(is_shown_, true)) gpu.Show({{1, 7}});
    return gpu.ReceiveShown();
  }

  bool is_shown_ = false;
};

TEST_F(LayersTest, OnlyWhatOverlapsALayerFromAboveIsPromoted) {
  EXPECT_EQ(
      Dump("<b id=a style='will-change: transform'></b><b style='left: 50px; top: 50px'></b><b style='left: 156px'>"),
      "#document 400x300 (root): 1 tile, 40 KiB\n"
      "  b#a 100x100 (will-change): 1 tile, 40 KiB\n"
      "  content 100x100 (overlap): 1 tile, 40 KiB\n"
      "3 layers, 3 tiles, 118 KiB");
}

TEST_F(LayersTest, EachLayerHasItsReason) {
  EXPECT_THAT(Dump("<b class='x y' style='transform: translateZ(0)'>"), HasSubstr("b.x 100x100 (3D transform)"));
  EXPECT_THAT(Dump("<b style='position: fixed'>"), HasSubstr("(fixed position)"));
  EXPECT_THAT(Dump("<div style='opacity: .5'><b style='rotate: x 5deg'>"), HasSubstr("opacity (holds a layer)\n"));
  EXPECT_THAT(Dump("<b style='transform: rotate(5deg); opacity: .5'>"), HasSubstr("1 layer,"));
}

TEST_F(LayersTest, LayersPastTheBudgetArePaintedFlat) {
  std::string body =
      "<style>b { width: 400px; height: 300px; background: linear-gradient(red, red); transform: translateZ(0) "
      "}</style>";
  for (int i = 0; i < 400; ++i) body += "<b></b>";
  EXPECT_THAT(Dump(body), Not(HasSubstr("3D")));
}

TEST_F(LayersTest, PerspectiveEnlargesWhatIsNear) {
  EXPECT_THAT(ColorsAt("<b style='background: none; perspective: 100px; perspective-origin: 0 0'><b style='transform: "
                       "translateZ(50px)'>",
                       {{198, 198}, {202, 198}}),
              ElementsAre(kRed, kWhite));
}

TEST_F(LayersTest, GeometryAgreesWithThePicture) {
  LoadSquares(
      "<b style='perspective: 100px; perspective-origin: 0 0'><b style='transform-style: preserve-3d; translate: 0 0 "
      "20px'>"
      "<b id=a style='translate: 10px 0 30px'></b></b><b id=b style='top: 110px; height: 9px; translate: 0 0 50px'>");
  EXPECT_EQ(RectOf("a"), "20 0 200 200");
  EXPECT_EQ(layout::ElementFromPoint(*document_, 190, 230), &ById("b"));
}

TEST_F(LayersTest, DepthOrdersLayersOnlyWhere3dIsPreserved) {
  const std::string pair = "'><b style='transform: translateZ(9px)'></b><b style='background: blue'>";
  EXPECT_THAT(ColorsAt("<b style='transform-style: preserve-3d" + pair, {{50, 50}}), ElementsAre(kRed));
  EXPECT_THAT(ColorsAt("<b style='transform-style: preserve-3d; overflow: hidden" + pair, {{50, 50}}),
              ElementsAre(kBlue));
  EXPECT_THAT(ColorsAt("<b style='transform-style: preserve-3d; rotate: y 180deg" + pair, {{50, 50}}),
              ElementsAre(kBlue));
}

TEST_F(LayersTest, ASmallLayerOverALargeSlopeStaysOnTop) {
  EXPECT_THAT(ColorsAt("<b style='height: 300px; transform-style: preserve-3d; transform: rotateX(40deg)'>"
                       "<b style='background: blue; transform: translateZ(1px)'>",
                       {{50, 70}}),
              ElementsAre(kBlue));
}

TEST_F(LayersTest, ACardShowsTheFaceThatIsTurnedToTheViewer) {
  const std::string faces =
      "'><b style='backface-visibility: hidden'></b>"
      "<b style='backface-visibility: hidden; background: blue; transform: rotateY(180deg)'>";
  const std::string card = "<b style='background: none; transform-style: preserve-3d; transform: rotateY";
  EXPECT_THAT(ColorsAt(card + "(20deg)" + faces, {{50, 50}}), ElementsAre(kRed));
  EXPECT_THAT(ColorsAt(card + "(160deg)" + faces, {{50, 50}}), ElementsAre(kBlue));
}

TEST_F(LayersTest, ALayerThatReachesBehindTheViewerIsCutOff) {
  EXPECT_THAT(ColorsAt("<b style='top: 100px; width: 400px; height: 9999px; transform-origin: 50% 0; transform: "
                       "perspective(200px) rotateX(80deg)'>",
                       {{200, 90}, {200, 120}, {200, 299}}),
              ElementsAre(kWhite, kRed, kRed));
}

TEST_F(LayersTest, MovingByTransformRastersNothingAndByLeftOnlyItsOwnTiles) {
  LoadSquares(
      "<p style='font-size: 90px'>aaaa aaaa aaaa</p><b id=a style='will-change: transform'></b><b id=b style='top: "
      "120px'></b>");
  ShowNext();
  const uint64_t before = gpu.rastered_tiles;
  SetStyle("a", "will-change: transform; transform: translate(290px) rotate(3deg)");
  EXPECT_EQ(ShowNext().At(340, 50), kRed);
  EXPECT_EQ(gpu.rastered_tiles, before);
  SetStyle("b", "top: 120px; left: 10px");
  ShowNext();
  EXPECT_EQ(gpu.rastered_tiles, before + 1);
}

TEST_F(LayersTest, TheCompositorScrollsWithNoCommitAndFixedBoxesStay) {
  LoadSquares("<b style='position: fixed; left: 300px'></b><b style='top: 2000px; background: blue'></b>");
  EXPECT_EQ(ShowNext().At(50, 250), kWhite);
  gpu.Scroll(1, 7, 1e6);
  shot = gpu.ReceiveShown();
  EXPECT_THAT((std::array{shot.At(50, 199), shot.At(50, 200), shot.At(350, 50)}), ElementsAre(kWhite, kBlue, kRed));
}

TEST_F(LayersTest, TheCompositorPlaysAnAnimationWithNoCommit) {
  LoadSquares("<b style='will-change: transform'></b>");
  Commit commit = MakeCommit();
  auto& group = std::get<paint::Group>(const_cast<paint::DisplayItem&>(commit.document.content->items.at(0)).operation);
  const_cast<paint::Compositing&>(*group.compositing).transforms[3].curve = {
      .timing = {.duration = 100, .fill = FillMode::kForwards},
      .sampled_at = Clock::now(),
      .keyframes = {{0, {}, {}}, {1, {}, {{.values = {300}}}}}};
  compositor.Submit(commit);
  gpu.Show({{1, 7}});
  while (gpu.ReceiveShown().At(399, 50) != kRed) continue;
  EXPECT_EQ(gpu.rastered_tiles, 1u);
}

TEST_F(LayersTest, NoValueMakesAFrameThatTheGpuProcessRefuses) {
  static constexpr std::array kNumbers = {"0", "1e30", "-1e30", "1e-9", "1e7", "-3", "90", "0.5", "40000"};
  static constexpr std::array kEffects = {"transform:translate3d(@px,@px,@px)",
                                          "transform:perspective(@px) rotateX(@deg)",
                                          "scale:@ @ @",
                                          "transform:matrix3d(@,0,0,@,0,1,0,@,0,0,1,0,@,0,0,@)",
                                          "transform:skew(@deg)",
                                          "perspective:@px",
                                          "transform-style:preserve-3d",
                                          "will-change:opacity;opacity:@",
                                          "filter:contrast(@) drop-shadow(@px 0)",
                                          "clip-path:circle(@px at @px 0)",
                                          "mask:conic-gradient(red @deg,#0000) 0/@px",
                                          "mix-blend-mode:hue",
                                          "backdrop-filter:saturate(@)",
                                          "left:@px;width:@px",
                                          "border:@px solid;border-image:radial-gradient(red,blue) @/@ round"};
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    std::string markup;
    for (int depth = 0; depth < 5; ++depth) {
      markup.append("<b style='").append(kEffects[random() % kEffects.size()]).append(";");
      markup.append(kEffects[random() % kEffects.size()]).append("'>a");
    }
    for (size_t at = 0; (at = markup.find('@')) != std::string::npos;)
      markup.replace(at, 1, kNumbers[random() % kNumbers.size()]);
    SCOPED_TRACE(markup);
    EXPECT_EQ(Shoot(markup).width, 400);
  }
}

TEST_F(LayersTest, TileMemoryStaysInItsBudgetHoweverFarThePageScrolls) {
  LoadSquares("<b style='width: 400px; height: 400000px; background: linear-gradient(red, blue)'>");
  const ipc::Endpoint<proto::GpuToRenderer, proto::RendererToGpu> peer(
      gpu.AddClient(2), [](const auto&) {}, [](auto) {});
  Commit commit = MakeCommit({.margin = 400000});
  LayerTrees trees;
  TileCache cache;
  commit.viewport.height = 5000;
  for (uint32_t frame = 1; frame < 70; ++frame, commit.viewport.y += 5000) {
    BuiltFrame built = BuildFrame(commit, trees);
    ASSERT_FALSE(cache.Provide(built.tiles, peer, frame).value().to_raster.empty());
    ASSERT_LE(cache.Bytes(), TileCache::kSpareBytes + 400 * (5000 + 2 * kTileSize) * 4);
  }
}

}  // namespace
}  // namespace bulkhead::compositor
