#include <png.h>

#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

class ScreenshotTest : public BrowserTest {
 protected:
  // Takes a 300 by 200 picture, and keeps its pixels.
  void Capture(const std::string& url, const std::string& flag = "--headless") {
    const Outcome outcome = RunBrowser({"--screenshot=" + File(), "--window-size=300,200", flag, url});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out + outcome.err, "");
    png_image image = {.version = PNG_IMAGE_VERSION};
    ASSERT_TRUE(png_image_begin_read_from_file(&image, File().c_str()));
    ASSERT_EQ(std::pair(image.width, image.height), std::pair(300U, 200U));
    image.format = PNG_FORMAT_BGRA;
    pixels_.resize(300 * 200);
    ASSERT_TRUE(png_image_finish_read(&image, nullptr, pixels_.data(), 0, nullptr));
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

TEST_F(ScreenshotTest, WaitsForBackgroundImages) {
  Capture(Page("<html style='background: #123456'>"));
  server_.Route("/back.png", HttpReply(bulkhead::ReadFile(File()).value(), {"Content-Type: image/png"}));
  Capture(Page("<html style='background: url(back.png)'>"));
  EXPECT_EQ(Count(0x123456), 300 * 200);
}

TEST_F(ScreenshotTest, ShowsWhereTheFragmentPoints) {
  Capture(Page("<div style='height: 5000px'></div><div id=x style='height: 900px; margin: 0 -8px; background: red'>") +
          "#x");
  EXPECT_EQ(Count(0xFF0000), 300 * 200);
}

}  // namespace bulkhead::testing
