#include <filesystem>

#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

using CommandLineTest = BrowserTest;

TEST_F(CommandLineTest, DumpsTheDomAfterScriptsAndNothingElse) {
  const Outcome outcome = RunBrowser(
      {"--dump-dom", Page("<!doctype html><p>a<script>console.log('noise'); document.write(6 * 7)</script>")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, ::testing::StartsWith("<!DOCTYPE html>\n<html><head></head><body><p>a<script>"));
  EXPECT_THAT(outcome.out, ::testing::EndsWith("</script>42</p></body></html>\n"));
}

TEST_F(CommandLineTest, DumpsSeveralPagesInTheOrderGiven) {
  EXPECT_EQ(RunBrowser({"--dump-dom", Page("1"), "data:text/html,2"}).out,
            "<html><head></head><body>1</body></html>\n<html><head></head><body>2</body></html>\n");
}

TEST_F(CommandLineTest, DumpsADocumentLargerThanAMessage) {
  const Outcome outcome =
      RunBrowser({"--dump-dom", Page("<body><script>document.body.append('x'.repeat(2e7))</script>")});
  EXPECT_EQ(std::ranges::count(outcome.out, 'x'), 20'000'001);
}

TEST_F(CommandLineTest, OpensFilesAsPeopleSaveThem) {
  folder_.Write("my pages/lib #1.js", "document.write('é')");
  const std::string path =
      folder_.Write("my pages/100% Süß.HTM", "\xEF\xBB\xBF<p>a\r\nü<script src='lib%20%231.js'></script>");
  EXPECT_THAT(RunBrowser({"--dump-dom", path}).out, HasSubstr("<p>a\nü<script src=\"lib%20%231.js\"></script>é</p>"));
}

TEST_F(CommandLineTest, TakesAnAddressWithoutItsScheme) {
  EXPECT_THAT(RunBrowser({"--dump-dom", Page("bare").substr(7)}).out, HasSubstr("bare"));
}

TEST_F(CommandLineTest, RunsAProgramUntilNothingIsPending) {
  const Outcome outcome = RunBrowser({folder_.Write("quiz.JS", R"(
    setTimeout(() => console.log('timer', document.body.tagName), 30);
    Promise.resolve().then(() => console.log('microtask'));
    console.log('script');)")});
  EXPECT_EQ(outcome.out, "script\nmicrotask\ntimer BODY\n");
  EXPECT_EQ(outcome.status, 0);
}

TEST_F(CommandLineTest, AnUncaughtErrorFailsAProgramAndNamesItsLine) {
  const Outcome outcome = RunBrowser({folder_.Write("bad.js", "setTimeout(() => console.log('later'));\nnull.x")});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "later\n");
  EXPECT_THAT(outcome.err, ::testing::ContainsRegex("bad.js:2:[0-9]+: Uncaught TypeError"));
}

TEST_F(CommandLineTest, APageCannotSendEscapeSequences) {
  const Outcome outcome =
      RunBrowser({folder_.Write("a.js", R"(console.log('\x1b[2J\x9b1m\r'+1); throw Error('\x1b]0;'))")});
  EXPECT_EQ(outcome.out, "\\x1B[2J\\x9B1m\\x0D1\n");
  EXPECT_THAT(outcome.err, HasSubstr("\\x1B]0;"));
}

TEST_F(CommandLineTest, VirtualTimeRunsTimersUpToTheBudget) {
  const std::string url =
      Page("<body><script>for (const h of [1, 3]) setTimeout(() => document.body.id += h, h * 36e5)</script>");
  EXPECT_THAT(RunBrowser({"--dump-dom", "--virtual-time-budget=7200000", url}).out, HasSubstr("<body id=\"1\">"));
}

TEST_F(CommandLineTest, TimeoutWritesWhatThereIs) {
  server_.Route("/never", "");
  for (const std::string stall :
       {"<img src=/never>", "<script src=/never></script>", "<script>for (;;);</script>",
        "<script>x = new XMLHttpRequest; x.open('GET', '/never', false); x.send()</script>"}) {
    Outcome outcome;
    // On a busy machine the first deadline may pass before the response comes.
    for (int timeout = 300; timeout < 20'000 && !outcome.out.contains("Partial"); timeout *= 3) {
      outcome = RunBrowser({"--dump-dom", "--timeout=" + std::to_string(timeout), Page("<h1>Partial</h1>" + stall)});
      EXPECT_EQ(outcome.status, 0) << stall << outcome.err;
    }
    EXPECT_THAT(outcome.out, HasSubstr("<h1>Partial</h1>")) << stall;
  }
}

TEST_F(CommandLineTest, TimeoutBeforeAnyResponseWritesABlankPage) {
  server_.Route("/never", "");
  const Outcome outcome = RunBrowser({"--dump-dom", "--timeout=50", server_.UrlOf("/never")});
  EXPECT_EQ(outcome.out, "<html><head></head><body></body></html>\n");
  EXPECT_EQ(outcome.status, 0);
}

TEST_F(CommandLineTest, AnHttpErrorFailsButIsStillWritten) {
  const Outcome outcome = RunBrowser({"--dump-dom", server_.UrlOf("/missing")});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("No such page"));
  EXPECT_THAT(outcome.err, HasSubstr("/missing: HTTP 404"));
}

TEST_F(CommandLineTest, WrongUsageGetsOneLine) {
  ExpectRefusal(RunBrowser({"--dump-dom", "http://[bad"}), 2, "'http://[bad' is not a valid URL");
  ExpectRefusal(RunBrowser({"--dump-dom", "gopher://a.test/"}), 2, "scheme");
  ExpectRefusal(RunBrowser({"--dump-dom"}), 2, "needs a URL");
  ExpectRefusal(RunBrowser({"--process-per-site", "--single-process"}), 2, "two process models");
  for (const std::string size : {"0,10", "10", "-1,5", "99999,10", "a,b", "1,2,3", ""}) {
    ExpectRefusal(RunBrowser({"--window-size=" + size, "about:blank"}), 2, "--window-size");
  }
  ExpectRefusal(RunBrowser({"--timeout=soon"}), 2, "--timeout");
  ExpectRefusal(RunBrowser({"--user-agent=a\r\nX: b"}), 2, "--user-agent");
  ExpectRefusal(RunBrowser({"--host-resolver-rules=MAP x"}), 2, "'MAP x'");
  ExpectRefusal(RunBrowser({"--site-root=" + folder_.PathOf("none")}), 2, "not a folder");
  ExpectRefusal(RunBrowser({"--demo=none"}), 2, "no demo");
  ExpectRefusal(RunBrowser({"--screenshot=" + folder_.PathOf("none/a.png"), "about:blank"}), 2, "No such file");
  ExpectRefusal(RunBrowser({"--screenshot=" + folder_.Path(), "about:blank"}), 2, "Is a directory");
}

TEST_F(CommandLineTest, AFailedLoadGetsOneLineAndLeavesTheOldFile) {
  const std::string closed = HttpServer().UrlOf("/");
  const std::string picture = folder_.Write("shot.png", "old");
  ExpectRefusal(RunBrowser({"--screenshot=" + picture, closed}), 1, "net::ERR_CONNECTION_REFUSED");
  EXPECT_EQ(bulkhead::ReadFile(picture), "old");
  ExpectRefusal(RunBrowser({"--dump-dom", "http://unknown.example/"}), 1, "net::ERR_NAME_NOT_RESOLVED");
  ExpectRefusal(RunBrowser({"--dump-dom", "missing.html"}), 1, "missing.html: net::ERR_FILE_NOT_FOUND");
  ExpectRefusal(RunBrowser({"--dump-dom", folder_.Path()}), 1, "Is a directory");
}

TEST_F(CommandLineTest, WarnsOfAnUnknownFlagButNotOfChromiumsOwn) {
  const Outcome outcome = RunBrowser({"--dump-dom", "--headless=new", "--disable-gpu", "--no-sandbox", "--mute-audio",
                                      "--disable-features=A,B", "--window-sise=1,1", "about:blank"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "bulkhead: ignoring the unknown flag --window-sise; the nearest is --window-size\n");
}

TEST_F(CommandLineTest, HelpAndVersion) {
  EXPECT_THAT(RunBrowser({"--help"}).out, HasSubstr("--virtual-time-budget"));
  EXPECT_THAT(RunBrowser({"--version"}).out, ::testing::MatchesRegex("Bulkhead [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(CommandLineTest, TheCrashDemoShowsBothOutcomes) {
  const Outcome outcome = RunBrowser({"--demo=crash"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("The browser reports of b.test: its renderer process has crashed."));
  EXPECT_THAT(outcome.out, Not(HasSubstr("reports of a.test")));
  EXPECT_THAT(outcome.out, HasSubstr("  b.test 0  "));
  EXPECT_THAT(outcome.out, HasSubstr("was killed by signal"));
}

}  // namespace bulkhead::testing
