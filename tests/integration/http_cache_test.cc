#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

class HttpCacheTest : public BrowserTest {
 protected:
  // Answers with how often it has been asked.
  void Count(const std::string& path, const Arguments& headers) {
    server_.Route(path, [headers, count = std::make_shared<int>()](const ServerRequest&) {
      return HttpReply(std::to_string(++*count), headers);
    });
  }
  // The bodies that some calls of get(url, init) yield, one after the other.
  std::string Bodies(const std::string& calls) {
    return Evaluate("const get = async (url, init) => (await fetch(url, init)).text(); return [" + calls + "].join()");
  }
};

TEST_F(HttpCacheTest, AFreshResponseIsUsedAgain) {
  Count("/fresh", {"Cache-Control: max-age=100"});
  Count("/never", {"Cache-Control: max-age=100, no-store"});
  EXPECT_EQ(Bodies("await get('/fresh'), await get('/fresh#x'), await get('/never'), await get('/never')"), "1,1,1,2");
}

TEST_F(HttpCacheTest, AStaleResponseIsValidatedAndRefreshed) {
  server_.Route("/r", [](const ServerRequest& request) {
    return request.Header("If-None-Match") == "\"v\"" ? HttpReply("", {"Cache-Control: max-age=100"}, 304)
                                                      : HttpReply("body", {"Cache-Control: no-cache", "ETag: \"v\""});
  });
  EXPECT_EQ(Bodies("await get('/r'), await get('/r'), await get('/r')"), "body,body,body");
  EXPECT_EQ(server_.RequestsFor("/r").size(), 2u);
}

TEST_F(HttpCacheTest, VaryTellsRequestsApart) {
  Count("/r", {"Cache-Control: max-age=100", "Vary: X-A"});
  EXPECT_EQ(Bodies("await get('/r'), await get('/r', {headers: {'X-A': 1}}), await get('/r', {headers: {'x-a': 1}})"),
            "1,2,2");
}

TEST_F(HttpCacheTest, APostInvalidates) {
  Count("/r", {"Cache-Control: max-age=100"});
  EXPECT_EQ(Bodies("await get('/r'), await get('/r', {method: 'POST'}), await get('/r')"), "1,2,3");
}

TEST_F(HttpCacheTest, AFetchChoosesItsCacheMode) {
  Count("/r", {"Cache-Control: max-age=100"});
  EXPECT_EQ(Bodies("await get('/r', {cache: 'only-if-cached', mode: 'same-origin'}).catch(() => 'miss'),"
                   "await get('/r'), await get('/r', {cache: 'no-store'}), await get('/r'),"
                   "await get('/r', {cache: 'reload'}), await get('/r', {cache: 'force-cache'})"),
            "miss,1,2,1,3,3");
}

TEST_F(HttpCacheTest, ALargeBodyComesBackWhole) {
  server_.Route("/r", HttpReply(std::string(5'000'000, 'x'), {"Cache-Control: max-age=100"}));
  EXPECT_EQ(Bodies("(await get('/r')).length, (await get('/r')).length"), "5000000,5000000");
  EXPECT_EQ(server_.RequestsFor("/r").size(), 1u);
}

TEST_F(HttpCacheTest, OneSiteDoesNotFindWhatAnotherHasStored) {
  Count("/shared.js", {"Cache-Control: max-age=100", "Content-Type: text/javascript"});
  const std::string script = "<script src=" + server_.UrlOf("/shared.js", "c.test") + "></script>";
  const auto go_to = [&](const char* path, const char* host) {
    return HttpReply(script + "<script>location = '" + server_.UrlOf(path, host) + "'</script>",
                     {"Content-Type: text/html"});
  };
  server_.Route("/1", go_to("/2", "www.a.test"));
  server_.Route("/2", go_to("/3", "b.test"));
  server_.Route("/3", HttpReply(script, {"Content-Type: text/html"}));
  RunBrowser({"--dump-dom", server_.UrlOf("/1")});
  EXPECT_EQ(server_.RequestsFor("/3").size(), 1u);
  EXPECT_EQ(server_.RequestsFor("/shared.js").size(), 2u);
}

TEST_F(HttpCacheTest, AReloadAsksTheServer) {
  server_.Route("/page",
                HttpReply("<script>if (!sessionStorage.seen) sessionStorage.seen = 1, location.reload()</script>",
                          {"Content-Type: text/html", "Cache-Control: max-age=100", "ETag: 7"}));
  RunBrowser({"--dump-dom", server_.UrlOf("/page")});
  const std::vector<ServerRequest> requests = server_.RequestsFor("/page");
  ASSERT_EQ(requests.size(), 2u);
  EXPECT_EQ(requests[1].Header("If-None-Match"), "7");
}

TEST_F(HttpCacheTest, APreflightIsRemembered) {
  server_.Route("/api", HttpReply("ok", {"Access-Control-Allow-Origin: *", "Access-Control-Allow-Methods: PUT",
                                         "Access-Control-Max-Age: 100"}));
  EXPECT_EQ(Bodies("await get(other + '/api', {method: 'PUT'}), await get(other + '/api', {method: 'PUT'})"), "ok,ok");
  EXPECT_EQ(server_.RequestsFor("/api").size(), 3u);
}

using UnsafeSitesTest = BrowserTest;

TEST_F(UnsafeSitesTest, AMatchAtAnyHopShowsAWarningAndSendsNothing) {
  const std::string list = folder_.Write("list", "# Note\n0.0.0.0 x.test B.test # Why\r\nhttps://c.test/bad\n");
  const auto visit = [&](const char* path, const char* host) {
    server_.Route("/go", HttpReply("", {"Location: " + server_.UrlOf(path, host)}, 302));
    return RunBrowser({"--dump-dom", "--unsafe-sites=" + list, server_.UrlOf("/go")}).out;
  };
  server_.Route("/good", HttpReply("welcome"));
  EXPECT_THAT(visit("/good", "www.b.test"), HasSubstr("Unsafe site"));
  EXPECT_THAT(visit("/bad/x", "c.test"), HasSubstr("Unsafe site"));
  EXPECT_TRUE(server_.RequestsFor("/good").empty() && server_.RequestsFor("/bad/x").empty());
  EXPECT_THAT(visit("/good", "c.test"), HasSubstr("welcome"));
  EXPECT_THAT(visit("/good", "ab.test"), HasSubstr("welcome"));
}

using ProxyFlagTest = BrowserTest;

TEST_F(ProxyFlagTest, RequestsGoThroughTheProxyUnlessTheyBypassIt) {
  HttpServer proxy;
  const std::string url = Page("direct");
  proxy.Route(url, HttpReply("proxied", {"Content-Type: text/html"}));
  const std::string flag = "--proxy-server=127.0.0.1:" + std::to_string(proxy.Port());
  EXPECT_THAT(RunBrowser({"--dump-dom", flag, url}).out, HasSubstr("proxied"));
  EXPECT_THAT(RunBrowser({"--dump-dom", flag, "--proxy-bypass-list=*.test", url}).out, HasSubstr("direct"));
  EXPECT_THAT(RunBrowser({"--dump-dom", flag, "--no-proxy-server", url}).out, HasSubstr("direct"));
}

}  // namespace bulkhead::testing
