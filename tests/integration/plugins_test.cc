#include <csignal>
#include <filesystem>
#include <format>

#include "base/base64.h"
#include "tests/integration/devtools_test.h"
#include "tests/integration/process_tree.h"
#include "tests/support/picture.h"

namespace bulkhead::testing {

class PluginsTest : public DevToolsTest {
 protected:
  static constexpr uint32_t kRed = 0xFF0000;
  static constexpr uint32_t kBlue = 0x0000FF;

  void SetUp() override {
    Launch(BrowserPath(), {"--window-size=500,200",
                           "--register-plugin=application/x-swatch=" + ExecutableFolder() + "/swatch-plugin"});
    // Two pages of 120 by 240 CSS pixels.
    pdf_ = Serve("/two.pdf", Pdf({"1 0 0 rg 0 0 90 180 re f", "0 0 1 rg 0 0 90 180 re f"}));
  }

  // It has no cross-reference table, which readers make for themselves.
  static std::string Pdf(const std::vector<std::string>& pages, std::string_view trailer = "") {
    std::string kids;
    std::string objects;
    int number = 3;
    for (const std::string& drawing : pages) {
      kids += std::format("{} 0 R ", number);
      objects += std::format(
          "{0} 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 90 180]/Contents {1} 0 R"
          "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n"
          "{1} 0 obj <</Length {2}>> stream\n{3}\nendstream endobj\n",
          number, number + 1, drawing.size(), drawing);
      number += 2;
    }
    return std::format(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[{}]/Count {}>> endobj\n"
        "{}trailer <</Root 1 0 R{}>>\n%%EOF\n",
        kids, pages.size(), objects, trailer);
  }

  std::string Serve(const std::string& path, std::string_view content, const std::string& type = "application/pdf") {
    server_.Route(path, HttpReply(content, {"Content-Type: " + type}));
    return server_.UrlOf(path);
  }

  // How many pixels of a screenshot have this colour.
  ptrdiff_t Count(uint32_t rgb) {
    const std::string file = ForgivingBase64Decode(TextOf(Call("Page.captureScreenshot").at("data"))).value();
    return DecodePng(file).Count(rgb);
  }

  void Mouse(const char* type, json::object params = {}) {
    params.insert({{"type", type}, {"x", 60}, {"y", 60}});
    Call("Input.dispatchMouseEvent", params);
  }
  void Key(const char* key, int modifiers = 0) {
    Call("Input.dispatchKeyEvent", {{"type", "rawKeyDown"}, {"key", key}, {"modifiers", modifiers}});
  }

  std::vector<pid_t> Plugins(std::string_view name = "bulkhead-plugin") { return ChildrenOf(browser_->Pid(), name); }
  std::string Text(const std::string& document = "document") { return TextOf(ValueOf(document + ".body.textContent")); }

  std::string pdf_;
};

TEST_F(PluginsTest, ShowsAPdfThatIsNavigatedToAndScrollsAndZoomsIt) {
  Load(pdf_);
  EXPECT_EQ(TextOf(ValueOf("document.title")), "two.pdf");
  EXPECT_EQ(Count(kRed), 120 * 188);
  Mouse("mouseWheel", {{"deltaX", 0}, {"deltaY", 100}});
  EXPECT_EQ(Count(kRed), 120 * 152);
  EXPECT_EQ(Count(kBlue), 120 * 36);
  Key("End");
  EXPECT_EQ(Count(kBlue), 120 * 188);
  Key("Home");
  Key("+", 2);
  EXPECT_GE(Count(kRed), 150 * 188);
  Load(Serve("/other.pdf", Pdf({"", "0 0 1 rg 0 0 90 180 re f", ""})) + "#page=2");
  EXPECT_EQ(Count(kBlue), 120 * 188);
}

TEST_F(PluginsTest, DrawsTextInAFontThatThePdfDoesNotBring) {
  Load(Serve("/text.pdf", Pdf({"1 0 0 rg BT /F 60 Tf 5 100 Td (Hi) Tj ET"})));
  EXPECT_GT(Count(kRed), 500);
}

TEST_F(PluginsTest, EmbedObjectAndFramesOfAnySiteShareOneProcessUntilTheLastHasGone) {
  EXPECT_THAT(Plugins(), ::testing::IsEmpty());
  Load(Page(std::format(R"(<script>loads = 0</script><style>body * {{ width: 144px; height: 62px; border: 0 }}</style>
      <embed src={0} onload=++loads><object data={1} onload=++loads><embed src={0}></object><iframe src={0}></iframe>)",
                        pdf_, server_.UrlOf("/two.pdf", "b.test"))));
  EXPECT_EQ(ValueOf("loads"), 2);
  EXPECT_EQ(Count(kRed), 3 * 120 * 50);
  ValueOf("document.querySelector('iframe').style.height = '72px'");
  EXPECT_EQ(Count(kRed), 2 * 120 * 50 + 120 * 60);
  ASSERT_EQ(Plugins().size(), 1U);
  const pid_t plugin = Plugins()[0];
  Load(Page("<p>", "/next"));
  EXPECT_TRUE(Eventually([plugin] { return !IsRunning(plugin); }));
}

TEST_F(PluginsTest, ACrashShowsInEachPageAndHarmsNoOtherType) {
  Serve("/green", "00FF00", "application/x-swatch");
  const std::string url = Page("<iframe src=two.pdf></iframe><embed src=green width=100 height=100>");
  Load(url);
  const std::string first_session = session_;
  OpenPage({});
  Load(url);
  ASSERT_EQ(Plugins().size(), 1U);
  ASSERT_EQ(Plugins("swatch").size(), 1U);
  kill(Plugins()[0], SIGKILL);
  for (const std::string& session : {std::string(session_), first_session}) {
    session_ = session;
    Eventually([this] { return !Text("frames[0].document").empty(); });
    EXPECT_EQ(Text("frames[0].document"), "The plugin for application/pdf has crashed.");
    EXPECT_EQ(Count(kRed), 0);
    EXPECT_EQ(Count(0x00FF00), 100 * 100);
  }
  Load(Page("<iframe src=two.pdf></iframe>", "/again"));
  EXPECT_GT(Count(kRed), 0);
}

TEST_F(PluginsTest, APluginGetsInputAndOutlivesTheGpuProcess) {
  Load(Page("<embed width=100 height=100 src=" + Serve("/red", "FF0000", "application/x-swatch") +
            "><embed src=two.pdf>"));
  Mouse("mousePressed", {{"button", "left"}});
  EXPECT_EQ(Count(0x00FFFF), 100 * 100);
  kill(ChildrenOf(browser_->Pid(), "bulkhead-gpu").at(0), SIGKILL);
  EXPECT_EQ(Count(0x00FFFF), 100 * 100);
  EXPECT_EQ(Count(kRed), 120 * 138);
}

TEST_F(PluginsTest, APluginIsSandboxedAndItsWordsStayText) {
  Load(Serve("/probe", folder_.Write("secret", "x"), "application/x-swatch"));
  EXPECT_EQ(Text(), "read false write false socket false signal false");
  Load(Serve("/red", "FF0000", "application/x-swatch"));
  EXPECT_EQ(TextOf(ValueOf("document.title")), "<b>swatch</b> &amp;");
  Load(Serve("/crash", "crash", "application/x-swatch"));
  EXPECT_EQ(Text(), "The plugin for application/x-swatch has crashed.");
}

TEST_F(PluginsTest, APluginThatHangsIsEnded) {
  Load(Serve("/hang", "hang", "application/x-swatch"));
  EXPECT_EQ(Text(), "The plugin for application/x-swatch has stopped responding.");
  EXPECT_TRUE(Eventually([this] { return Plugins("swatch").empty(); }));
}

TEST_F(PluginsTest, AFileThatIsTooLargeIsRefused) {
  const std::string path = folder_.Write("large.pdf", "%PDF-1.4\n");
  std::filesystem::resize_file(path, (size_t{256} << 20) + 1);
  Load("file://" + path);
  EXPECT_EQ(Text(), "A file of more than 256 MiB cannot be shown.");
}

TEST_F(PluginsTest, ADamagedOrLockedPdfSaysWhy) {
  Load(Serve("/damaged.pdf", "%PDF-1.4 and no more"));
  EXPECT_EQ(Text(), "This file is damaged, or is not a PDF.");
  const std::string key(64, '1');
  const std::string lock = std::format("/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{0}>/U<{0}>>>", key);
  Load(Serve("/locked.pdf", Pdf({""}, lock)));
  EXPECT_EQ(Text(), "This PDF is locked with a password.");
  const Outcome outcome = RunBrowser({"--screenshot=" + folder_.PathOf("a.png"), folder_.Write("My File.PDF", "")});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("This PDF is an empty file."));
}

TEST_F(PluginsTest, AnObjectShowsPagesAndSvgOrElseItsChildren) {
  Serve("/movie", "x", "application/x-unknown");
  Serve(
      "/a.svg",
      "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='30'><rect width='40' height='30' fill='blue'/></svg>",
      "image/svg+xml");
  Load(Page(R"(<script>errors = 0</script><object data=a.svg id=svg></object>
      <object data=missing onerror=++errors><object data=movie onerror=++errors><embed src=two.pdf></object></object>
      <object data='javascript:errors = 9'></object>)"));
  EXPECT_EQ(ValueOf("errors"), 2);
  EXPECT_EQ(TextOf(ValueOf("[svg.offsetWidth, svg.offsetHeight, svg.contentDocument.contentType] + ''")),
            "40,30,image/svg+xml");
  EXPECT_EQ(Count(kBlue), 40 * 30);
  EXPECT_EQ(Count(kRed), 120 * 138);
}

}  // namespace bulkhead::testing
