// The real window, on an X server of its own, driven with xdotool. What is checked is what a user would see: the title,
// and the pixels on the screen.

#include <fcntl.h>
#include <unistd.h>

#include <bit>
#include <csignal>
#include <filesystem>

#include "base/time.h"
#include "tests/integration/browser_test.h"
#include "tests/integration/process_tree.h"

namespace bulkhead::testing {

class WindowTest : public BrowserTest {
 protected:
  static constexpr int kWidth = 800;
  static constexpr int kPageTop = 78;
  static constexpr uint32_t kCrashPageColor = 0x2b303c;
  static constexpr uint32_t kTabStripColor = 0xdde1e9;
  static constexpr uint32_t kDimmedWhite = 0xb1b3b7;  // Under a prompt.

  void SetUp() override {
    if (!IsInstalled("Xvfb") || !IsInstalled("xdotool")) GTEST_SKIP() << "Xvfb or xdotool is not installed";
    screen_.emplace(Arguments{"Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-fbdir", folder_.Path(),
                              "-nolisten", "tcp", "-noreset", "-nocursor"});
    display_ = "DISPLAY=:" + screen_->ReadLine();
    ASSERT_NE(display_, "DISPLAY=:(end)") << screen_->Wait().err;
  }

  void TearDown() override {
    if (!screen_) return;
    browser_.reset();
    screen_->Signal(SIGTERM);
    screen_->Wait();
  }

  // The window shrinks to the screen, so it has the screen's coordinates.
  void Open(Arguments arguments) { browser_.emplace(Command(std::move(arguments)), Desktop()); }
  Arguments Desktop() const {
    return {display_, "HOME=" + folder_.Path(),
            "XDG_DATA_HOME=", "XDG_CONFIG_HOME=", "DBUS_SESSION_BUS_ADDRESS=disabled:"};
  }

  Outcome Do(Arguments arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    return Subprocess(arguments, {display_}).Wait();
  }
  void Press(const std::string& key) const { Do({"key", key}); }
  void Type(const std::string& text) const { Do({"type", "--delay", "1", text}); }
  void Click(int x, int y, const std::string& button = "1") const {
    Do({"mousemove", std::to_string(x), std::to_string(y), "click", button});
  }

  std::string Title() const { return Do({"getwindowfocus", "-f", "getwindowname"}).out; }
  ::testing::AssertionResult TitleBecomes(const std::string& wanted) const {
    std::string title;
    const TimeTicks deadline = Clock::now() + std::chrono::minutes(1);
    while (title != wanted + " - Bulkhead\n" && Clock::now() < deadline) {
      usleep(20'000);
      title = Title();
    }
    return ::testing::AssertionResult(title == wanted + " - Bulkhead\n") << "the title is " << title;
  }

  // Xvfb keeps the screen in an XWD file: a header, a table of colours, and the rows.
  uint32_t PixelAt(int x, int y) const {
    const UniqueFd file(open(folder_.PathOf("Xvfb_screen0").c_str(), O_RDONLY | O_CLOEXEC));
    const auto word = [&file](uint32_t offset) {
      uint32_t value = 0;
      return pread(file.Get(), &value, sizeof value, offset) == sizeof value ? value : 0;
    };
    return word(std::byteswap(word(0)) + 12 * std::byteswap(word(76)) + 4 * (y * kWidth + x)) & 0xffffff;
  }
  bool PixelBecomes(int x, int y, uint32_t color) const {
    return Eventually([&] { return PixelAt(x, y) == color; });
  }
  bool PageBecomes(uint32_t color) const { return PixelBecomes(10, 500, color); }

  // The first 100 pixels of the page are one link.
  std::string PageWithLink(const std::string& path, const std::string& title, const std::string& color,
                           const std::string& link = "", const std::string& rest = "") {
    return Page("<!doctype html><title>" + title + "</title><body style='margin:0;background:" + color +
                    "'><a style='display:block;height:100px' href='" + link + "'></a>" + rest,
                path);
  }
  void ClickLink(const std::string& button = "1") const { Click(300, kPageTop + 50, button); }

  std::optional<Subprocess> screen_;
  std::string display_;
  std::optional<Subprocess> browser_;
};

TEST_F(WindowTest, BrowsesSurvivesCrashesAndKeepsABookmark) {
  PageWithLink("/two", "Two <b>", "#00f");
  const std::string one = PageWithLink("/one", "One", "#f00", server_.UrlOf("/two", "b.test"));
  Open({});
  ASSERT_TRUE(TitleBecomes("New Tab"));
  Type(one.substr(std::string_view("http://").size()));
  Press("Return");
  ASSERT_TRUE(PageBecomes(0xff0000));
  ClickLink();
  ASSERT_TRUE(TitleBecomes("Two <b>"));
  ASSERT_TRUE(PageBecomes(0x0000ff));
  Press("ctrl+d");
  Click(23, 57);  // Back.
  ASSERT_TRUE(PageBecomes(0xff0000));
  Press("ctrl+t");
  ASSERT_TRUE(TitleBecomes("New Tab"));
  Press("ctrl+1");
  ASSERT_TRUE(TitleBecomes("One"));

  // Every renderer, the controls' included, and the GPU process.
  for (const pid_t pid : ChildrenOf(ChildrenOf(browser_->Pid(), "bulkhead-render").at(0))) kill(pid, SIGKILL);
  kill(ChildrenOf(browser_->Pid(), "bulkhead-gpu").at(0), SIGKILL);
  ASSERT_TRUE(TitleBecomes("Crashed: One"));
  ASSERT_TRUE(PageBecomes(kCrashPageColor));
  Press("Return");
  ASSERT_TRUE(PageBecomes(0xff0000));
  Press("ctrl+q");
  const Outcome outcome = browser_->Wait();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");

  EXPECT_TRUE(std::filesystem::exists(folder_.PathOf(".local/share/bulkhead/places.sqlite")));
  Open({"bulkhead://bookmarks"});
  ASSERT_TRUE(TitleBecomes("Bookmarks"));
  ASSERT_TRUE(PageBecomes(0xf6f7f9) && PixelBecomes(500, 175, 0xffffff));  // The list has a row.
  Do({"key", "Tab", "Tab", "Return"});
  EXPECT_TRUE(TitleBecomes("Two <b>"));
}

TEST_F(WindowTest, SearchesOnlyOnEnterAndSuggestsFromHistory) {
  Page("<script>document.title = location.search</script>", "/search");
  Open({"--search-url=" + server_.UrlOf("/search?q=%s"), PageWithLink("/", "Kittens", "#f00")});
  ASSERT_TRUE(PageBecomes(0xff0000));
  Press("ctrl+l");
  Type("a&b c");
  ASSERT_TRUE(PixelBecomes(600, 97, 0xe2ebfb));  // The first row of the list.
  EXPECT_TRUE(server_.RequestsFor("/search").empty());
  Press("Return");
  ASSERT_TRUE(TitleBecomes("?q=a%26b%20c"));
  ASSERT_TRUE(PixelBecomes(600, 97, 0xffffff));
  Press("ctrl+l");
  Type("k");
  ASSERT_TRUE(PixelBecomes(600, 97, 0xe2ebfb));
  Do({"key", "Down", "Return"});
  EXPECT_TRUE(TitleBecomes("Kittens"));
}

TEST_F(WindowTest, APageGetsKeysAndTheWheelAndIsFoundAsItWasLeft) {
  PageWithLink("/next", "Next", "#00f");
  Open({PageWithLink("/", "Start", "#f00", "",
                     R"(<input autofocus style="position:fixed" oninput="document.title = value"
      onkeydown="if (event.key == 'x') return false; if (event.code == 'F2') location = '/next'">
      <div style="margin-top:500px;height:2000px;background:#0f0"></div>)")});
  ASSERT_TRUE(PageBecomes(0xff0000));
  Click(20, kPageTop + 110);
  Type("Hix, you!");
  ASSERT_TRUE(TitleBecomes("Hi, you!"));
  Do({"mousemove", "400", "400", "click", "5", "click", "5"});
  ASSERT_TRUE(PageBecomes(0x00ff00));
  Press("F2");
  ASSERT_TRUE(PageBecomes(0x0000ff));
  Press("alt+Left");
  EXPECT_TRUE(PageBecomes(0x00ff00));
}

TEST_F(WindowTest, FollowsItsSizeAndScale) {
  Open({"--force-device-scale-factor=2", PageWithLink("/", "", "#f00", "", R"(<script>
      (onresize = () => document.title = [innerWidth, innerHeight, devicePixelRatio])();
      onclick = event => { document.title = [event.clientX, event.clientY]; return false }</script>)")});
  ASSERT_TRUE(TitleBecomes("400,222,2"));
  Click(100, 2 * kPageTop + 20);
  ASSERT_TRUE(TitleBecomes("50,10"));
  Do({"getwindowfocus", "-f", "windowsize", "700", "556"});
  ASSERT_TRUE(TitleBecomes("350,200,2"));
  EXPECT_TRUE(PixelBecomes(600, 550, 0xff0000));
}

TEST_F(WindowTest, ADialogIsAnsweredAndAHungPageStopped) {
  Open({PageWithLink("/", "Start", "#fff", "", R"(<script>
      document.title = prompt('Name?', 'nobody');
      onclick = () => { setTimeout(() => document.title = 'Alive'); for (;;); }</script>)")});
  ASSERT_TRUE(PageBecomes(kDimmedWhite));
  Type("Ada");
  Press("Return");
  ASSERT_TRUE(TitleBecomes("Ada"));
  ASSERT_TRUE(PageBecomes(0xffffff));
  Click(10, 400);
  ASSERT_TRUE(PageBecomes(kDimmedWhite));
  Do({"key", "Tab", "Return"});
  EXPECT_TRUE(TitleBecomes("Alive"));
  EXPECT_TRUE(PageBecomes(0xffffff));
}

TEST_F(WindowTest, ATabNeedsAClickAndADownloadIsSaved) {
  server_.Route("/file.zip", HttpReply("bytes", {"Content-Type: application/zip"}));
  PageWithLink("/next", "Next", "#00f", "/file.zip");
  Open({PageWithLink("/", "", "#f00", "/next", "<script>document.title = open('/next')</script>")});
  ASSERT_TRUE(TitleBecomes("null"));
  ASSERT_TRUE(PageBecomes(0xff0000));
  ClickLink("2");
  ASSERT_TRUE(Eventually([&] { return !server_.RequestsFor("/next").empty(); }));
  Press("ctrl+w");
  ASSERT_TRUE(PageBecomes(0x0000ff));
  ClickLink();
  EXPECT_TRUE(Eventually([&] { return bulkhead::ReadFile(folder_.PathOf("Downloads/file.zip")) == "bytes"; }));
}

TEST_F(WindowTest, ClosingAsksAPageThatHasBeenUsed) {
  const std::string url = PageWithLink("/", "", "#fff", "", R"(<script>
      onclick = () => document.title = 'Used';
      onbeforeunload = event => event.preventDefault()</script>)");
  for (const bool is_asked : {true, false}) {
    Open({is_asked ? "--site-per-process" : "--single-process", url});
    ASSERT_TRUE(PixelBecomes(600, 10, kTabStripColor) && PageBecomes(0xffffff));
    ASSERT_TRUE(Eventually([&] {
      Click(10, 400);
      return Title().starts_with("Used");
    }));
    Press("ctrl+w");
    if (is_asked) {
      ASSERT_TRUE(PageBecomes(kDimmedWhite));
      Press("Escape");
      ASSERT_TRUE(PageBecomes(0xffffff));
      Press("ctrl+q");
      ASSERT_TRUE(PageBecomes(kDimmedWhite));
      Press("Return");
    }
    EXPECT_EQ(browser_->Wait().status, 0);
  }
}

TEST_F(WindowTest, APageKnowsWhetherItIsSeenAndHasTheKeys) {
  Open({PageWithLink("/", "", "#f00", "", R"(<script>
      const seen = [];
      onblur = onfocus = document.onvisibilitychange = () => {
        const state = document.hasFocus() ? 'focused' : document.visibilityState;
        if (seen.at(-1) != state) console.log(state), seen.push(state);
      }</script>)")});
  ASSERT_TRUE(PageBecomes(0xff0000));
  for (const auto& [key, state] : {std::pair("ctrl+l", "visible"), {"ctrl+t", "hidden"}, {"ctrl+w", "focused"}}) {
    Press(key);
    EXPECT_EQ(browser_->ReadLine(), state);
  }
}

TEST_F(WindowTest, TheContextMenuCopiesALinkAndFindSelectsText) {
  Open({PageWithLink("/", "", "#f00", "http://b.test/", R"(<p style="margin-top:2000px">Nee<b>dle</b><script>
      onpaste = event => document.title = event.clipboardData.getData('text/plain');
      setInterval(() => scrollY && (document.title = getSelection()), 20)</script>)")});
  ASSERT_TRUE(PageBecomes(0xff0000));
  ClickLink("3");
  ASSERT_TRUE(PixelBecomes(500, kPageTop + 100, 0xffffff));
  Click(500, kPageTop + 100);
  ASSERT_TRUE(PixelBecomes(500, kPageTop + 100, 0xff0000));
  Press("ctrl+v");
  ASSERT_TRUE(TitleBecomes("http://b.test/"));
  Press("ctrl+f");
  Type("needle");
  EXPECT_TRUE(TitleBecomes("Needle"));
}

TEST_F(WindowTest, ASecondStartGivesItsPagesToTheFirst) {
  Open({PageWithLink("/", "First", "#f00")});
  ASSERT_TRUE(PageBecomes(0xff0000));
  const std::string pdf = folder_.PathOf("green.pdf");
  RunBrowser(
      {"--print-to-pdf=" + pdf, Page("<svg width=500 height=500><rect width=500 height=500 fill=lime>", "/pdf")});
  const Outcome second = RunBrowser({pdf}, Desktop());
  EXPECT_EQ(second.status, 0);
  EXPECT_EQ(second.err, "");
  EXPECT_TRUE(PixelBecomes(300, 300, 0x00ff00));
}

TEST_F(WindowTest, APageCannotDownloadWithoutEnd) {
  Open({PageWithLink("/", "", "#f00", "data:,next", R"(<script>
      const save = name => Object.assign(document.createElement('a'), {href: 'data:,' + name, download: name}).click();
      let count = 0;
      const timer = setInterval(() => { save('unasked'); if (++count == 10) clearInterval(timer), document.title = 'Tried' }, 20);
      onclick = event => { save('asked'); return false }</script>)")});
  ASSERT_TRUE(TitleBecomes("Tried"));
  ASSERT_TRUE(PageBecomes(0xff0000));
  ClickLink();
  const auto is_saved = [&](const std::string& name) {
    return std::filesystem::exists(folder_.PathOf("Downloads/" + name));
  };
  ASSERT_TRUE(Eventually([&] { return is_saved("asked"); }));
  EXPECT_TRUE(is_saved("unasked"));
  EXPECT_FALSE(is_saved("unasked (1)"));
}

TEST_F(WindowTest, ARunThatIsForAProgramLoadsNoSdl) {
  const std::string url = Page("<script>console.log('ran')</script>");
  for (const Arguments& arguments :
       {Arguments{"--headless", url}, {folder_.Write("a.js", "console.log('ran'); setInterval(() => {}, 1e6)")}}) {
    Open(arguments);
    ASSERT_EQ(browser_->ReadLine(), "ran");
    EXPECT_THAT(*bulkhead::ReadFile(ProcFolder(browser_->Pid()) / "maps"), Not(HasSubstr("libSDL")));
  }
  EXPECT_FALSE(std::filesystem::exists(folder_.PathOf(".local")));
}

TEST_F(WindowTest, ADisplayThatCannotBeOpenedIsNamedAndThePageStillRuns) {
  Subprocess browser(
      Command({"--user-data-dir=" + folder_.PathOf("profile"), Page("<script>console.log('ran')</script>")}),
      {"WAYLAND_DISPLAY=" + folder_.PathOf("none"),
       "DBUS_SESSION_BUS_ADDRESS=disabled:", "XDG_RUNTIME_DIR=" + folder_.Path(), "SDL_VIDEO_DRIVER=wayland"});
  ASSERT_EQ(browser.ReadLine(), "ran");
  browser.Signal(SIGTERM);
  ExpectRefusal(browser.Wait(), 0, "cannot open a window");
}

}  // namespace bulkhead::testing
