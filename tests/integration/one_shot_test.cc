#include <turbojpeg.h>
#include <webp/decode.h>

#include <filesystem>
#include <set>

#include "tests/integration/browser_test.h"
#include "tests/support/shared_data.h"

namespace bulkhead::testing {
namespace {

class OneShotTest : public BrowserTest {
 protected:
  // A server that takes a request and never answers it.
  std::string StalledUrl() {
    server_.Route("/stalled", "");
    return server_.UrlOf("/stalled");
  }
};

TEST_F(OneShotTest, DomContentLoadedDoesNotWaitForImages) {
  const Outcome outcome =
      RunBrowser({"--dump-dom", "--wait-until=domcontentloaded", Page("<img src=" + StalledUrl() + "><p>parsed")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("<p>parsed"));
}

TEST_F(OneShotTest, NetworkIdleWaitsForFetchesAfterTheLoad) {
  server_.Route("/data", HttpReply("fetched"));
  const std::string url =
      Page("<body onload=\"setTimeout(async () => document.title = await (await fetch('/data')).text(), 50)\">");
  EXPECT_THAT(RunBrowser({"--dump-dom", "--wait-until=networkidle", url}).out, HasSubstr("<title>fetched"));
}

TEST_F(OneShotTest, ASelectorIsAwaitedAcrossNavigationsAndOutOfThePagesReach) {
  Page(
      "<script>Document.prototype.querySelector = () => true; setTimeout(() => document.body.innerHTML = `<p "
      "title='\"'>late`, 100)</script><body>",
      "/next");
  const Outcome outcome = RunBrowser(
      {"--dump-dom", "--wait-for=p[title='\"']", Page("<script>setTimeout(() => location = '/next', 50)</script>")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr(">late</p>"));
}

TEST_F(OneShotTest, AWaitThatIsNotMetSaysWhatWasAwaited) {
  ExpectRefusal(RunBrowser({"--dump-dom", "--timeout=2000", "--wait-for=#never", Page("<p>")}), 1, "matches '#never'");
  ExpectRefusal(RunBrowser({"--dump-dom", "--timeout=200", "--wait-until=load", StalledUrl()}), 1,
                "waiting for a response");
  ExpectRefusal(RunBrowser({"--dump-dom", "--wait-for=p[", Page("<p>")}), 2, "not a valid selector");
  ExpectRefusal(RunBrowser({"--dump-dom", "--wait-until=soon", Page("<p>")}), 2, "networkidle");
  server_.Route("/gone", HttpReply("<p>gone", {"Content-Type: text/html"}, 404));
  const Outcome outcome = RunBrowser({"--dump-dom", "--wait-for=#never", server_.UrlOf("/gone")});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("HTTP 404"));
}

TEST_F(OneShotTest, EachPageGetsItsOwnFilesAndOneFailureStopsNoOther) {
  const std::string folder = folder_.PathOf("new/results");
  Arguments arguments = {"--dump-dom", "--screenshot=a.jpg", "--output-dir=" + folder, "http://nowhere.invalid/"};
  Page("<p>same", "/a%20b/..%2F.html");
  arguments.insert(arguments.end(), 11, server_.UrlOf("/a%20b/..%2F.html"));
  const Outcome outcome = RunBrowser(arguments);
  ExpectRefusal(outcome, 1, "nowhere.invalid");
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) names.insert(entry.path().filename());
  EXPECT_EQ(names.size(), 22u);
  EXPECT_TRUE(names.contains("12-a.test-a-b.jpg"));
  EXPECT_THAT(ReadFile(folder + "/02-a.test-a-b.html"), HasSubstr("<p>same"));
}

TEST_F(OneShotTest, AScreenshotsExtensionChoosesItsFormat) {
  const std::string url = Page("<body style='background: rgb(200, 40, 10)'>");
  const auto take = [&](const std::string& name) {
    EXPECT_EQ(RunBrowser({"--window-size=32,16", "--screenshot=" + folder_.PathOf(name), url}).status, 0);
    const std::string file = ReadFile(folder_.PathOf(name));
    return std::vector<uint8_t>(file.begin(), file.end());
  };
  std::vector<uint8_t> pixels(32 * 16 * 3);
  const auto expect_colour = [&] {
    EXPECT_NEAR(pixels[0], 200, 4);
    EXPECT_NEAR(pixels.back(), 10, 4);
    std::ranges::fill(pixels, 0);
  };
  const std::vector<uint8_t> webp = take("a.WEBP");
  ASSERT_TRUE(WebPDecodeRGBInto(webp.data(), webp.size(), pixels.data(), pixels.size(), 32 * 3));
  expect_colour();
  const std::vector<uint8_t> jpeg = take("a.jpeg");
  const std::unique_ptr<void, decltype(&tj3Destroy)> decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  ASSERT_EQ(tj3DecompressHeader(decoder.get(), jpeg.data(), jpeg.size()), 0);
  ASSERT_EQ(tj3Get(decoder.get(), TJPARAM_JPEGWIDTH) * tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT), 32 * 16);
  ASSERT_EQ(tj3Decompress8(decoder.get(), jpeg.data(), jpeg.size(), pixels.data(), 0, TJPF_RGB), 0);
  expect_colour();
  ExpectRefusal(RunBrowser({"--window-size=16384,1", "--screenshot=" + folder_.PathOf("b.webp"), url}), 1, "16383");
}

}  // namespace
}  // namespace bulkhead::testing
