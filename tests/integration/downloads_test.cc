#include <filesystem>

#include "base/files.h"
#include "tests/integration/devtools_test.h"
#include "tests/support/temp_folder.h"

namespace bulkhead::testing {

class DownloadsTest : public DevToolsTest {
 protected:
  void SetUp() override {
    DevToolsTest::SetUp();
    Load(Page("<title>stays</title>"));
    Call("Browser.setDownloadBehavior", {{"behavior", "allow"}, {"downloadPath", Folder()}, {"eventsEnabled", true}});
  }
  std::string Folder() const { return downloads_.Path(); }
  std::string Serve(const std::string& body, const std::string& disposition) {
    server_.Route("/file", HttpReply(body, {"Content-Type: text/html", "Content-Disposition: " + disposition}));
    return server_.UrlOf("/file");
  }
  json::value End() {
    for (;;) {
      const json::value progress = Event("Browser.downloadProgress");
      if (progress.at("state") != "inProgress") return progress;
    }
  }
  ptrdiff_t FileCount() const { return std::distance(std::filesystem::directory_iterator(Folder()), {}); }

  TempFolder downloads_;
};

TEST_F(DownloadsTest, ALargeAttachmentIsSavedWholeAndThePageStays) {
  const std::string body(20 << 20, 'x');
  EXPECT_EQ(
      Call("Page.navigate", {{"url", Serve(body, "attachment; filename*=UTF-8''caf%C3%A9.html")}}).at("isDownload"),
      true);
  EXPECT_EQ(TextOf(End().at("filePath")), Folder() + "/café.html");
  EXPECT_TRUE(ReadFile(Folder() + "/café.html") == body);
  EXPECT_EQ(TextOf(ValueOf("document.title")), "stays");
}

TEST_F(DownloadsTest, ANameNeverLeavesTheFolderOrOverwritesAFile) {
  for (const char* body : {"first", "second"}) {
    Call("Page.navigate", {{"url", Serve(body, "attachment; filename=\"../../out.txt\"")}});
    const std::filesystem::path path = TextOf(End().at("filePath"));
    EXPECT_EQ(path.parent_path(), Folder());
    EXPECT_EQ(ReadFile(path), body);
  }
  EXPECT_EQ(FileCount(), 2);
}

TEST_F(DownloadsTest, ALinkCanSaveABlobOrADataUrl) {
  for (const std::string href : {"URL.createObjectURL(new Blob(['a,b']))", "'data:text/csv,a,b'"}) {
    ValueOf("Object.assign(document.createElement('a'), {download: 'table.csv', href: " + href + "}).click(); 0");
    EXPECT_EQ(TextOf(Event("Browser.downloadWillBegin").at("suggestedFilename")), "table.csv");
    EXPECT_EQ(ReadFile(TextOf(End().at("filePath"))), "a,b");
  }
}

TEST_F(DownloadsTest, OneThatIsCanceledOrBreaksOffIsNotComplete) {
  const std::string head = "HTTP/1.1 200 OK\r\nContent-Type: application/zip\r\nContent-Length: 99\r\n";
  server_.Route("/stalls", head + "\r\npart");
  server_.Route("/breaks", head + "Connection: close\r\n\r\npart");
  Call("Page.navigate", {{"url", server_.UrlOf("/stalls")}});
  Call("Browser.cancelDownload", {{"guid", Event("Browser.downloadWillBegin").at("guid")}});
  EXPECT_EQ(TextOf(End().at("state")), "canceled");
  Call("Page.navigate", {{"url", server_.UrlOf("/breaks")}});
  EXPECT_EQ(TextOf(End().at("state")), "canceled");
  // The file thread has removed both by the time that it finishes another.
  Call("Page.navigate", {{"url", Serve("whole", "attachment")}});
  End();
  EXPECT_EQ(FileCount(), 1);
}

TEST_F(DownloadsTest, NothingIsSavedUnlessAClientAllowsIt) {
  Call("Browser.setDownloadBehavior", {{"behavior", "deny"}});
  EXPECT_TRUE(TextOf(Call("Page.navigate", {{"url", Serve("x", "attachment")}}).at("errorText"))
                  .starts_with("net::ERR_ABORTED"));
  EXPECT_EQ(TextOf(ValueOf("document.title")), "stays");
  EXPECT_EQ(FileCount(), 0);
}

}  // namespace bulkhead::testing
