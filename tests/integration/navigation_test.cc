#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

class NavigationTest : public BrowserTest {
 protected:
  std::string DumpOf(std::string reply) {
    server_.Route("/doc", std::move(reply));
    return RunBrowser({"--dump-dom", server_.UrlOf("/doc")}).out;
  }
};

TEST_F(NavigationTest, FollowsRedirectsAcrossSitesAndKeepsTheFragment) {
  server_.Route("/1", HttpReply("moved", {"Location: " + server_.UrlOf("/2", "b.test")}, 302));
  Page("<script>document.write(location.href)</script>", "/2");
  EXPECT_THAT(RunBrowser({"--dump-dom", server_.UrlOf("/1#top")}).out, HasSubstr(server_.UrlOf("/2#top", "b.test")));
}

TEST_F(NavigationTest, RefusesARedirectLoopAndARedirectToAFile) {
  server_.Route("/loop", HttpReply("", {"Location: /loop"}, 301));
  ExpectRefusal(RunBrowser({"--dump-dom", server_.UrlOf("/loop")}), 1, "net::ERR_TOO_MANY_REDIRECTS");
  server_.Route("/file", HttpReply("", {"Location: file://" + folder_.Write("a.txt", "secret")}, 302));
  ExpectRefusal(RunBrowser({"--dump-dom", server_.UrlOf("/file")}), 1, "net::ERR_UNSAFE_REDIRECT");
}

TEST_F(NavigationTest, AScriptsNavigationDecidesTheResult) {
  Page("<script>document.write('from ' + document.referrer)</script>", "/next");
  const std::string url =
      Page("<script>onload = () => location = '" + server_.UrlOf("/next", "b.test") + "'</script>", "/private");
  EXPECT_THAT(RunBrowser({"--dump-dom", url}).out, HasSubstr("from " + server_.UrlOf("/") + "<"));
}

TEST_F(NavigationTest, AResponseWithNothingToShowLeavesThePage) {
  server_.Route("/204", HttpReply("", {}, 204));
  server_.Route("/zip", HttpReply("PK", {"Content-Type: application/zip"}));
  for (const std::string path : {"/204", "/zip"}) {
    const Outcome outcome = RunBrowser({"--dump-dom", Page("stays<script>location = '" + path + "'</script>")});
    EXPECT_THAT(outcome.out, HasSubstr("stays"));
    EXPECT_EQ(outcome.status, 0);
    ExpectRefusal(RunBrowser({"--dump-dom", server_.UrlOf(path)}), 1, "net::ERR_ABORTED");
  }
}

TEST_F(NavigationTest, AFragmentStaysInTheDocument) {
  EXPECT_EQ(Evaluate("location = '#x'; await new Promise(r => onhashchange = r); return location.hash"), "#x");
  EXPECT_EQ(server_.RequestsFor("/").size(), 1u);
}

TEST_F(NavigationTest, AWebPageCannotReachFiles) {
  const std::string file = "file://" + folder_.Write("secret.js", "document.write('LEAK' + 'ED')");
  const Outcome outcome = RunBrowser(
      {"--dump-dom", Page("<script src='" + file + "'></script><script>location = '" + file + "'</script>")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, Not(HasSubstr("LEAK")));
}

TEST_F(NavigationTest, AFileCannotReadAnother) {
  folder_.Write("secret.txt", "secret");
  const std::string program =
      folder_.Write("a.js", "fetch('secret.txt').then(r => r.text()).then(console.log, e => console.log(e.name))");
  EXPECT_THAT(RunBrowser({program}).out, ::testing::EndsWith("TypeError\n"));
}

TEST_F(NavigationTest, SniffsOnlyWhereTheTypeIsMissing) {
  EXPECT_THAT(DumpOf(HttpReply("<html><b>x</b>", {})), HasSubstr("<b>x</b>"));
  EXPECT_THAT(DumpOf(HttpReply("<html><b>x</b>", {"X-Content-Type-Options: nosniff"})), HasSubstr("&lt;b&gt;"));
  EXPECT_THAT(DumpOf(HttpReply("<html><b>x</b>", {"Content-Type: text/plain"})), HasSubstr("&lt;b&gt;"));
}

TEST_F(NavigationTest, DecodesDeclaredEncodings) {
  EXPECT_THAT(DumpOf(HttpReply("\xD6\xD0\xCE\xC4", {"Content-Type: text/html; charset=gbk"})), HasSubstr("中文"));
  EXPECT_THAT(DumpOf(HttpReply("<meta charset=big5>\xA4\xA4\xA4\xE5")), HasSubstr("中文"));
  EXPECT_THAT(DumpOf(HttpReply("<meta charset=sjis>\x93\xFA\x96\x7B")), HasSubstr("日本"));
  EXPECT_THAT(DumpOf(HttpReply("\x80")), HasSubstr("€"));
}

TEST_F(NavigationTest, StreamsABodyLargerThanTheRing) {
  const std::string dump = DumpOf(HttpReply("<p>" + std::string(9'000'000, 'z') + "<i>end</i>"));
  EXPECT_EQ(std::ranges::count(dump, 'z'), 9'000'000);
  EXPECT_THAT(dump.substr(dump.size() - 100), HasSubstr("<i>end</i>"));
}

TEST_F(NavigationTest, ABodyThatBreaksOffFailsButIsWritten) {
  server_.Route("/cut",
                "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\nContent-Length: 99\r\n\r\n<p>half");
  const Outcome outcome = RunBrowser({"--dump-dom", server_.UrlOf("/cut")});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("<p>half</p>"));
  EXPECT_THAT(outcome.err, HasSubstr("net::ERR_CONTENT_LENGTH_MISMATCH"));
}

TEST_F(NavigationTest, APreloadIsNotFetchedTwice) {
  server_.Route("/1.js", HttpReply("", {"Content-Type: text/javascript"}));
  server_.Route("/2.js", HttpReply("document.write('ran')", {"Content-Type: text/javascript"}));
  EXPECT_THAT(DumpOf(HttpReply("<script src=1.js></script><script src=2.js></script>")), HasSubstr("ran"));
  EXPECT_EQ(server_.RequestsFor("/2.js").size(), 1u);
}

TEST_F(NavigationTest, SiteRootServesEachHostsFolderAndNoMore) {
  folder_.Write("sites/a.test/docs/index.html", R"(<script>
    const status = url => { const x = new XMLHttpRequest; x.open('GET', url, false); x.send(); return x.status };
    document.write([location.href, status('a b.txt'), status('/..%2F..%2Fsecret'), status('/none')])</script>)");
  folder_.Write("sites/a.test/docs/a b.txt", "text");
  folder_.Write("secret", "secret");
  EXPECT_THAT(RunBrowser({"--site-root=" + folder_.PathOf("sites"), "--dump-dom", "http://a.test/docs"}).out,
              HasSubstr("http://a.test/docs/,200,404,404"));
}

// 0.0.0.0 is this machine too, but unlike loopback it goes through a proxy.
TEST_F(NavigationTest, UsesTheProxyThatTheEnvironmentNames) {
  const std::string url = server_.UrlOf("/", "0.0.0.0");
  Page("direct");
  Page("proxied", url);
  const auto body = [&](const Arguments& variables) {
    Arguments command = {"env", "-i"};
    command.append_range(variables);
    command.append_range(Arguments{BrowserPath(), "--dump-dom", url});
    return Subprocess(command).Wait().out;
  };
  const std::string proxy = server_.UrlOf("", "127.0.0.1");
  EXPECT_THAT(body({"http_proxy=" + proxy}), HasSubstr("proxied"));
  EXPECT_THAT(body({"HTTP_PROXY=" + proxy}), HasSubstr("proxied"));
  EXPECT_THAT(body({"http_proxy=" + proxy, "no_proxy=0.0.0.0"}), HasSubstr("direct"));
}

}  // namespace bulkhead::testing
