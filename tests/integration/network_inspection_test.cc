#include "base/base64.h"
#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {

class NetworkInspectionTest : public DevToolsTest {
  void SetUp() override {
    Launch(BrowserPath(), {"--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND"});
  }
};

TEST_F(NetworkInspectionTest, TellsOfTheCookiesAndTimingOfEachHop) {
  server_.Route("/old", HttpReply("", {"Location: /new", "Set-Cookie: a=1"}, 302));
  Page("", "/new");
  Call("Network.enable");
  Call("Page.navigate", {{"url", server_.UrlOf("/old")}});
  EXPECT_FALSE(Event("Network.requestWillBeSentExtraInfo").at("headers").as_object().contains("Cookie"));
  EXPECT_EQ(TextOf(Event("Network.responseReceivedExtraInfo").at("headers").at("Set-Cookie")), "a=1");
  EXPECT_EQ(TextOf(Event("Network.requestWillBeSentExtraInfo").at("headers").at("Cookie")), "a=1");
  const json::value received = Event("Network.responseReceived");
  EXPECT_EQ(received.at("hasExtraInfo"), true);
  const json::value timing = received.at("response").at("timing");
  EXPECT_GE(timing.at("receiveHeadersEnd").to_number<double>(), timing.at("sendEnd").to_number<double>());
}

TEST_F(NetworkInspectionTest, AResponseCanBeReadChangedOrReplaced) {
  server_.Route("/data", HttpReply("real"));
  Load(Page(""));
  Call("Fetch.enable", {{"patterns", json::array{json::object{{"requestStage", "Response"}}}}});
  const auto pause = [this] {
    ValueOf("outcome = fetch('/data').then(async r => r.status + await r.text(), e => e.name); 0");
    const json::value paused = Event("Fetch.requestPaused");
    EXPECT_EQ(paused.at("responseStatusCode"), 200);
    return paused.at("requestId");
  };
  const json::value id = pause();
  EXPECT_EQ(TextOf(Call("Fetch.getResponseBody", {{"requestId", id}}).at("body")), Base64Encode("real"));
  Call("Fetch.continueRequest", {{"requestId", id}});
  EXPECT_EQ(ValueOf("outcome"), "200real");
  Call("Fetch.continueResponse", {{"requestId", pause()}, {"responseCode", 202}, {"responseHeaders", json::array()}});
  EXPECT_EQ(ValueOf("outcome"), "202real");
  Call("Fetch.fulfillRequest", {{"requestId", pause()}, {"responseCode", 201}, {"body", Base64Encode("fake")}});
  EXPECT_EQ(ValueOf("outcome"), "201fake");
  Call("Fetch.failRequest", {{"requestId", pause()}, {"errorReason", "Failed"}});
  EXPECT_EQ(ValueOf("outcome"), "TypeError");
}

// Only a lower bound, which no slow machine can break.
TEST_F(NetworkInspectionTest, AThrottledBodyComesWholeAndLate) {
  server_.Route("/data", HttpReply(std::string(1'000'000, 'x')));
  Load(Page(""));
  Call("Network.emulateNetworkConditions", {{"offline", false}, {"latency", 100}, {"downloadThroughput", 5e6}});
  EXPECT_EQ(ValueOf("start = Date.now(); fetch('/data').then(r => r.text()).then(t => `${t.length} ${Date.now() - "
                    "start >= 290}`)"),
            "1000000 true");
}

TEST_F(NetworkInspectionTest, AFailedNavigationShowsAnErrorPageThatReloads) {
  const std::string url = Page("<title>back</title>");
  Call("Network.emulateNetworkConditions", {{"offline", true}});
  Load(url);
  EXPECT_EQ(ValueOf("location.href"), "chrome-error://chromewebdata/");
  EXPECT_THAT(TextOf(ValueOf("document.body.innerText")), HasSubstr("ERR_INTERNET_DISCONNECTED"));
  EXPECT_EQ(TextOf(Call("Page.getFrameTree").at("frameTree").at("frame").at("unreachableUrl")), url);
  Call("Network.emulateNetworkConditions", {{"offline", false}});
  ValueOf("document.querySelector('button').click(), 0");
  Event("Page.loadEventFired");
  EXPECT_EQ(ValueOf("document.title + history.length"), "back2");
}

TEST_F(NetworkInspectionTest, ATrustworthyServerIsToldWhoAsks) {
  Page("<img src=" + server_.UrlOf("/image", "a.localhost") + ">");
  Call("Page.navigate",
       {{"url", server_.UrlOf("/", "a.localhost")}, {"referrer", "http://c.test/x"}, {"referrerPolicy", "unsafeUrl"}});
  ASSERT_TRUE(Eventually([&] { return server_.RequestsFor("/image").size() == 1; }));
  Load(server_.UrlOf("/"));
  ASSERT_TRUE(Eventually([&] { return server_.RequestsFor("/image").size() == 2; }));
  const auto metadata = [&](const char* path, size_t index) {
    const ServerRequest request = server_.RequestsFor(path).at(index);
    return request.Header("Sec-Fetch-Site") + ' ' + request.Header("Sec-Fetch-Dest");
  };
  EXPECT_EQ(server_.RequestsFor("/")[0].Header("Referer"), "http://c.test/x");
  EXPECT_EQ(metadata("/", 0), "none document");
  EXPECT_EQ(metadata("/", 1), "(none) (none)");
  EXPECT_EQ(metadata("/image", 0), "same-origin image");
  EXPECT_EQ(metadata("/image", 1), "cross-site image");
}

TEST_F(NetworkInspectionTest, AFailedDownloadLeavesThePage) {
  server_.Route("/file", "Connection: close\r\n");
  Load(Page("<a href=/file download>"));
  Call("Network.enable");
  ValueOf("document.links[0].click(), 0");
  Event("Network.loadingFailed");
  EXPECT_EQ(ValueOf("document.links.length"), 1);
}

TEST_F(NetworkInspectionTest, FollowsARefreshHeader) {
  server_.Route("/", HttpReply("", {"Content-Type: text/html", "Refresh: 0; url=/next"}));
  Page("", "/next");
  Load(server_.UrlOf("/"));
  Event("Page.loadEventFired");
  EXPECT_EQ(ValueOf("location.pathname"), "/next");
}

}  // namespace bulkhead::testing
