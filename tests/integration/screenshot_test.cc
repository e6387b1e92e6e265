#include "tests/integration/browser_test.h"
#include "tests/support/egl_driver.h"
#include "tests/support/picture.h"

namespace bulkhead::testing {

class ScreenshotTest : public BrowserTest {
 protected:
  // Takes a picture in a window of 300 by 200, and keeps its pixels.
  void Capture(const std::string& url, const std::string& flag = "--headless", std::pair<int, int> size = {300, 200}) {
    const Outcome outcome = RunBrowser({"--screenshot=" + File(), "--window-size=300,200", flag, url});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out + outcome.err, "");
    Picture picture = DecodePng(bulkhead::ReadFile(File()).value());
    ASSERT_EQ(std::pair(picture.width, picture.height), size);
    pixels_ = std::move(picture.pixels);
  }

  std::string File() const { return folder_.PathOf("my shot.png"); }
  ptrdiff_t Count(uint32_t rgb) const { return std::ranges::count(pixels_, 0xFF000000 | rgb); }

  std::vector<uint32_t> pixels_;
};

TEST_F(ScreenshotTest, PaintsBoxesAndTextTheSameInOneProcessAsInFour) {
  const std::string url = Page("<div style='width: 280px; height: 50px; background: #0a0'></div><h1>Text</h1>");
  Capture(url);
  EXPECT_EQ(Count(0x00AA00), 280 * 50);
  EXPECT_GT(Count(0x000000), 50);
  const std::vector<uint32_t> from_four = pixels_;
  Capture(url, "--single-process");
  EXPECT_TRUE(pixels_ == from_four);
}

TEST_F(ScreenshotTest, ShowsScrollbarsUnlessTheyAreHidden) {
  const std::string url = Page("<html style='background: red; height: 400px; scrollbar-color: blue lime'>");
  Capture(url);
  EXPECT_EQ(Count(0xFF0000), 285 * 200);
  EXPECT_GT(Count(0x0000FF), 7 * 82);
  EXPECT_GT(Count(0x00FF00), 6 * 200);
  Capture(url, "--hide-scrollbars");
  EXPECT_EQ(Count(0xFF0000), 300 * 200);
}

TEST_F(ScreenshotTest, WaitsForBackgroundImages) {
  Capture(Page("<html style='background: #123456'>"));
  server_.Route("/back.png", HttpReply(bulkhead::ReadFile(File()).value(), {"Content-Type: image/png"}));
  Capture(Page("<html style='background: url(back.png)'>"));
  EXPECT_EQ(Count(0x123456), 300 * 200);
  Capture(Page("<html style='background: url(back.png)'><body onload='document.body.offsetTop'>"));
  EXPECT_EQ(Count(0x123456), 300 * 200);
}

TEST_F(ScreenshotTest, ShowsWhereTheFragmentPoints) {
  Capture(Page("<div style='height: 5000px'></div><div id=x style='height: 900px; margin: 0 -8px; background: red'>") +
              "#x",
          "--hide-scrollbars");
  EXPECT_EQ(Count(0xFF0000), 300 * 200);
}

TEST_F(ScreenshotTest, FullPageTakesAllThatScrolls) {
  Capture(Page("<body style='margin: 0'><p style='margin: 2990px 0 0; height: 10px; background: red'>"), "--full-page",
          {300, 3000});
  EXPECT_EQ(Count(0xFF0000), 3000);
  ExpectRefusal(RunBrowser({"--full-page", "about:blank"}), 2, "needs --screenshot");
}

TEST_F(ScreenshotTest, TheDeviceScaleReachesPixelsMediaQueriesScriptAndOtherSitesFrames) {
  Page("<style>@media (resolution: 2x) { html { background: red } }</style>", "/child");
  Capture(Page("<iframe style='border: 0; width: 30px; height: 20px' src='" + server_.UrlOf("/child", "b.test") +
               "'></iframe><script>if (devicePixelRatio != 2 || innerWidth != 300) document.body.remove()</script>"),
          "--force-device-scale-factor=2", {600, 400});
  EXPECT_EQ(Count(0xFF0000), 60 * 40);
  ExpectRefusal(RunBrowser({"--force-device-scale-factor=nan"}), 2, "from 0.1 to 10");
}

TEST_F(ScreenshotTest, FramesAreClippedScrolledAndOverlappedAlikeInAnyProcess) {
  Page(
      "<body style='margin: 0; height: 900px; background: linear-gradient(blue 100px, red 0)'><script>scrollTo(0, "
      "90)</script>",
      "/child");
  const std::string url = Page(
      "<div id=d style='width: 80px; height: 50px; overflow: hidden; position: relative'>"
      "<iframe style='border: 0; width: 200px' src='" +
      server_.UrlOf("/child", "b.test") +
      "'></iframe><b style='position: absolute; inset: 30px 0 auto 70px; height: 10px; background: lime'>"
      "</b></div><script>d.scrollTop = 5</script>");
  for (const char* model : {"--site-per-process", "--process-per-tab"}) {
    Capture(url, model);
    EXPECT_THAT((std::array{Count(0x0000FF), Count(0xFF0000), Count(0x00FF00)}),
                ::testing::ElementsAre(80 * 5, 80 * 45 - 100, 100))
        << model;
  }
}

TEST_F(ScreenshotTest, GlDrawsWhatSoftwareDoesInsideTheSandbox) {
  if (!HasEglDriver()) GTEST_SKIP() << "no EGL driver, such as Mesa's, is installed";
  const std::string url =
      Page("<h1 style='transform: perspective(300px) rotateY(30deg); opacity: .8; background: #0a0'>Text</h1>");
  Capture(url, "--disable-gpu");
  const std::vector<uint32_t> software = pixels_;
  Capture(url, "--use-gl=egl");
  EXPECT_LT(Count(0xFFFFFF), 300 * 200 - 5000);
  for (size_t i = 0; i < software.size(); ++i) ASSERT_NEAR(pixels_[i] >> 8 & 0xff, software[i] >> 8 & 0xff, 3) << i;
}

TEST_F(ScreenshotTest, AnAnimationRunsFromLoadAndNotFromTheScreenshot) {
  Capture(Page("<style>@keyframes in { from { opacity: 0 } } html { height: 100% } body { margin: 0; height: 100%; "
               "animation: in 2s; border-left: 300px solid red }</style><body>"),
          "--virtual-time-budget=3000");
  EXPECT_EQ(Count(0xFF0000), 300 * 200);
}

TEST_F(ScreenshotTest, LayersCanBeListedAndOutlined) {
  const std::string url =
      Page("<style>@keyframes a { to { rotate: 1turn } }</style><p id=x style='animation: a 9s'>Text");
  EXPECT_THAT(RunBrowser({"--dump-layers", url}).out,
              ::testing::ContainsRegex(
                  "#document 800x600 \\(root\\).*\n  p#x .*\\(transform animation\\): 1 tile, [0-9]+ KiB\n2 layers"));
  Capture(Page(""), "--show-composited-layer-borders");
  EXPECT_EQ(Count(0xFFFFFF), 296 * 196);
}

TEST_F(ScreenshotTest, TheLayersDemoMovesAndScrollsAPageThatHangs) {
  const Outcome outcome = RunBrowser({"--demo=layers"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("moves the page up by 50 pixels"));
  EXPECT_THAT(outcome.out, HasSubstr("div#box 100x100 (transform animation)"));
}

}  // namespace bulkhead::testing
