#include <filesystem>

#include "tests/integration/devtools_test.h"
#include "tests/integration/process_tree.h"

namespace bulkhead::testing {

class InternalPagesTest : public DevToolsTest {
 protected:
  bool Becomes(const std::string& expression, const json::value& wanted) {
    return Eventually([&] { return ValueOf(expression) == wanted; });
  }
  std::string Profile() const { return "--user-data-dir=" + folder_.PathOf("profile"); }

  const std::string links_ = "[...document.querySelectorAll('#places a')].map(a => a.textContent).join()";
};

TEST_F(InternalPagesTest, HistoryListsSearchesAndForgetsAndATitleStaysText) {
  const std::string title = "</script><img src=x onerror=alert(1)> É";
  Load(Page("<title>" + title + "</title>", "/one"));
  Load(Page("<title>Two</title>", "/two"));
  Load("bulkhead://history");
  EXPECT_EQ(TextOf(ValueOf(links_)), "Two," + title);
  EXPECT_EQ(ValueOf("document.images.length"), 0);

  ValueOf("search.value = 'é A.TEST'; search.dispatchEvent(new Event('input'))");
  EXPECT_TRUE(Becomes(links_, json::string(title)));
  ValueOf("search.value = ''; document.querySelector('#places button').click(), 0");
  EXPECT_TRUE(Becomes(links_, "Two"));

  OpenPage({{"browserContextId", Call("Target.createBrowserContext").at("browserContextId")}});
  Load("bulkhead://history");
  EXPECT_EQ(ValueOf(links_), "");
}

TEST_F(InternalPagesTest, OnlyAnAddressThatIsSafeToLinkToCanBeBookmarked) {
  Load("bulkhead://bookmarks");
  ValueOf("send({add: 'javascript:alert(1)', title: 'Bad'}), sendToBrowser('[{'), send({add: 7}), 0");
  ValueOf("send({add: 'https://me:secret@a.test/', title: 'Good'}), 0");
  EXPECT_TRUE(Becomes(links_, "Good"));
  EXPECT_EQ(ValueOf("document.querySelector('#places a').href"), "https://a.test/");
}

TEST_F(InternalPagesTest, TheTaskManagerEndsAChildAndNothingElse) {
  const std::string victim = target_;
  Call("Target.setDiscoverTargets", {{"discover", true}});
  Load(Page("a"));
  OpenPage({});
  Load("bulkhead://processes");
  Subprocess bystander({"sleep", "600"});
  ValueOf("send({end: " + std::to_string(bystander.Pid()) + "}), send({end: " + std::to_string(browser_->Pid()) +
          "}), 0");
  const std::string row = "[...processes.rows].find(row => row.cells[2].textContent == 'http://a.test')";
  EXPECT_THAT(TextOf(ValueOf(row + ".textContent")), HasSubstr("event-trigger"));
  ValueOf(row + ".querySelector('button').click(), 0");
  const json::value crash = Event("Target.targetCrashed");
  EXPECT_EQ(TextOf(crash.at("targetId")), victim);
  EXPECT_THAT(TextOf(crash.at("reason")), HasSubstr("task manager"));
  EXPECT_TRUE(Becomes("!" + row, true));
  EXPECT_TRUE(IsRunning(bystander.Pid()));
}

TEST_F(InternalPagesTest, DownloadsAreListed) {
  Call("Browser.setDownloadBehavior", {{"behavior", "allow"}, {"downloadPath", folder_.Path()}});
  server_.Route("/file", HttpReply("12345", {"Content-Disposition: attachment; filename=\"a&amp;b.bin\""}));
  Call("Page.navigate", {{"url", server_.UrlOf("/file")}});
  Load("bulkhead://downloads");
  EXPECT_TRUE(Becomes("/^a&amp;b.bin.*Done, 5 bytes/.test(downloads.textContent)", true));
}

TEST_F(InternalPagesTest, AWebPageCanNeitherReachThemNorSpeakForThem) {
  server_.Route("/redirect", HttpReply("", {"Location: bulkhead://history"}, 302));
  Load(Page(R"(<iframe src="bulkhead://history"></iframe><iframe src="/redirect"></iframe>
               <script>open('bulkhead://history', '', 'noopener'); location = 'bulkhead://history'</script>)"));
  EXPECT_EQ(ValueOf("location.protocol + typeof sendToBrowser"), "http:undefined");
  EXPECT_EQ(ValueOf("fetch('bulkhead://history').then(() => 'read', e => e.name)"), "TypeError");
  const json::value frame = Call("Page.getFrameTree").at("frameTree").at("childFrames").at(0).at("frame").at("id");
  EXPECT_THAT(TextOf(Call("Page.navigate", {{"url", "bulkhead://history"}, {"frameId", frame}}).at("errorText")),
              HasSubstr("ERR_BLOCKED_BY_RESPONSE"));
  EXPECT_THAT(json::serialize(Call("Page.getFrameTree")), Not(HasSubstr("\"url\":\"bulkhead:")));
  EXPECT_THAT(json::serialize(Call("Target.getTargets")), Not(HasSubstr("bulkhead:")));
}

TEST_F(InternalPagesTest, AHeadlessRunSavesHistoryOnlyWhenAskedTo) {
  RunBrowser({Profile(), "--dump-dom", Page("<title>Unasked</title>")});
  EXPECT_FALSE(std::filesystem::exists(folder_.PathOf("profile/places.sqlite")));
  RunBrowser({Profile(), "--keep-history", "--dump-dom", Page("<title>Asked</title>", "/asked")});
  const Outcome history = RunBrowser({Profile(), "--dump-dom", "bulkhead://history"});
  EXPECT_THAT(history.out, HasSubstr(">Asked</a>"));
  EXPECT_THAT(history.out, Not(HasSubstr("Unasked")));
  EXPECT_EQ(history.err, "");
}

TEST_F(InternalPagesTest, ADamagedFileIsReportedAndLeftAlone) {
  const std::string junk(4096, 'x');
  const std::string path = folder_.Write("profile/places.sqlite", junk);
  const Outcome outcome = RunBrowser({Profile(), "--keep-history", "--dump-dom", Page("a"), "bulkhead://bookmarks"});
  EXPECT_THAT(outcome.out, HasSubstr("Bulkhead cannot keep history and bookmarks in " + path));
  EXPECT_EQ(outcome.err, "bulkhead: cannot keep history and bookmarks in " + path + ": file is not a database\n");
  EXPECT_EQ(bulkhead::ReadFile(path), junk);
}

}  // namespace bulkhead::testing
