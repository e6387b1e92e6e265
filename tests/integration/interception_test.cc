#include "base/base64.h"
#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {

class InterceptionTest : public DevToolsTest {
 protected:
  // Starts a fetch, and returns the id under which it has been paused.
  json::value Pause(const std::string& arguments) {
    ValueOf("outcome = fetch(" + arguments + ").then(async r => r.status + ' ' + await r.text(), e => e.name); 0");
    paused_ = Event("Fetch.requestPaused");
    return paused_.at("requestId");
  }
  std::string Outcome() { return TextOf(ValueOf("outcome")); }
  static json::array Headers(const char* name, const std::string& value) {
    return {json::object{{"name", name}, {"value", value}}};
  }

  json::value paused_;
};

TEST_F(InterceptionTest, ReportsEachHopOfARequestAndKeepsItsBody) {
  server_.Route("/old", HttpReply("", {"Location: /new"}, 302));
  server_.Route("/new", HttpReply("\xFF\x01", {"Content-Type: image/x-test", "Set-Cookie: a=1"}));
  Load(Page("<p>"));
  Call("Network.enable");
  ValueOf("x = new XMLHttpRequest; x.open('POST', '/old'); x.send('sent'); 0");
  const json::value first = Event("Network.requestWillBeSent");
  EXPECT_EQ(TextOf(first.at("type")), "XHR");
  EXPECT_EQ(TextOf(first.at("request").at("postData")), "sent");
  const json::value second = Event("Network.requestWillBeSent");
  EXPECT_EQ(second.at("requestId"), first.at("requestId"));
  EXPECT_EQ(second.at("redirectResponse").at("status"), 302);
  const json::value response = Event("Network.responseReceived").at("response");
  EXPECT_EQ(TextOf(response.at("headers").at("Set-Cookie")), "a=1");
  EXPECT_EQ(response.at("remotePort"), server_.Port());
  Event("Network.loadingFinished");
  EXPECT_EQ(TextOf(Call("Network.getResponseBody", {{"requestId", first.at("requestId")}}).at("body")), "/wE=");
}

TEST_F(InterceptionTest, AClientCanAnswerFailOrChangeARequest) {
  server_.Route("/real", [](const ServerRequest& request) {
    return HttpReply(request.method + request.Header("X") + request.body);
  });
  Load(Page("<p>"));
  Call("Fetch.enable");
  Call("Fetch.fulfillRequest",
       {{"requestId", Pause("'/a'")}, {"responseCode", 201}, {"body", Base64Encode("made up")}});
  EXPECT_EQ(Outcome(), "201 made up");
  Call("Fetch.failRequest", {{"requestId", Pause("'/a'")}, {"errorReason", "Failed"}});
  EXPECT_EQ(Outcome(), "TypeError");
  Call("Fetch.continueRequest", {{"requestId", Pause("'/a'")},
                                 {"url", server_.UrlOf("/real")},
                                 {"method", "PUT"},
                                 {"postData", Base64Encode("!")},
                                 {"headers", Headers("X", "1")}});
  EXPECT_EQ(Outcome(), "200 PUT1!");
  EXPECT_TRUE(server_.RequestsFor("/a").empty());
}

TEST_F(InterceptionTest, AMadeUpRedirectIsFollowedAndAHeaderCannotBringAnother) {
  server_.Route("/real", HttpReply("real"));
  Load(Page("<p>"));
  Call("Fetch.enable", {{"patterns", json::array{json::object{{"urlPattern", "*/a"}}}}});
  const json::value id = Pause("'/a'");
  EXPECT_EQ(Call("Fetch.continueRequest", {{"requestId", id}, {"headers", Headers("X", "1\rY: 2")}}).at("code"),
            -32602);
  Call("Fetch.fulfillRequest",
       {{"requestId", id}, {"responseCode", 302}, {"responseHeaders", Headers("Location", "/real")}});
  EXPECT_EQ(Outcome(), "200 real");
  EXPECT_EQ(TextOf(Call("Fetch.continueRequest", {{"requestId", id}}).at("message")), "Invalid InterceptionId.");
}

TEST_F(InterceptionTest, PausedRequestsGoOnWhenInterceptionEnds) {
  server_.Route("/a", HttpReply("real"));
  Load(Page("<p>"));
  Call("Fetch.enable");
  Pause("'/a'");
  Call("Fetch.disable");
  EXPECT_EQ(Outcome(), "200 real");
}

TEST_F(InterceptionTest, CredentialsAreAskedForOnceAndGoOnlyToTheirOrigin) {
  server_.Route("/secret", [](const ServerRequest& request) {
    return request.Header("Authorization") == "Basic " + Base64Encode("me:pass")
               ? HttpReply("in")
               : HttpReply("out", {"WWW-Authenticate: Basic realm=\"Vault\""}, 401);
  });
  Load(Page("<p>"));
  Call("Fetch.enable", {{"handleAuthRequests", true}});
  Call("Fetch.continueRequest", {{"requestId", Pause("'/secret'")}});
  const json::value challenge = Event("Fetch.authRequired");
  EXPECT_EQ(TextOf(challenge.at("authChallenge").at("realm")), "Vault");
  Call("Fetch.continueWithAuth",
       {{"requestId", challenge.at("requestId")},
        {"authChallengeResponse",
         json::object{{"response", "ProvideCredentials"}, {"username", "me"}, {"password", "wrong"}}}});
  EXPECT_EQ(Event("Fetch.authRequired").at("requestId"), challenge.at("requestId"));
  Call("Fetch.continueWithAuth",
       {{"requestId", challenge.at("requestId")},
        {"authChallengeResponse",
         json::object{{"response", "ProvideCredentials"}, {"username", "me"}, {"password", "pass"}}}});
  EXPECT_EQ(Outcome(), "200 in");
  Call("Fetch.disable");
  EXPECT_EQ(TextOf(ValueOf("fetch('/secret').then(r => r.text())")), "in");
  Load(server_.UrlOf("/secret", "b.test"));
  EXPECT_EQ(TextOf(ValueOf("document.body.textContent")), "out");
}

TEST_F(InterceptionTest, HeadersAndBeingOfflineHoldForThePageAlone) {
  server_.Route("/who", [](const ServerRequest& request) {
    return HttpReply(request.Header("User-Agent") + request.Header("X"));
  });
  Load(Page("<p>"));
  Call("Network.setExtraHTTPHeaders", {{"headers", json::object{{"X", "1"}}}});
  Call("Emulation.setUserAgentOverride", {{"userAgent", "Agent"}});
  EXPECT_EQ(TextOf(ValueOf("fetch('/who').then(r => r.text())")), "Agent1");
  Call("Network.emulateNetworkConditions", {{"offline", true}});
  EXPECT_EQ(TextOf(ValueOf("fetch('/who').catch(e => e.name + navigator.onLine)")), "TypeErrorfalse");
  OpenPage({});
  Load(server_.UrlOf("/who"));
  EXPECT_TRUE(TextOf(ValueOf("document.body.textContent")).ends_with("(none)"));
}

TEST_F(InterceptionTest, AContextCanHaveAProxyOfItsOwn) {
  server_.Route("http://far.test/", HttpReply("by proxy"));
  session_.clear();
  EXPECT_EQ(Call("Target.createBrowserContext", {{"proxyServer", "ftp://x"}}).at("code"), -32602);
  OpenPage(Call("Target.createBrowserContext", {{"proxyServer", "127.0.0.1:" + std::to_string(server_.Port())}}));
  Load("http://far.test/");
  EXPECT_EQ(ValueOf("document.body.textContent"), "by proxy");
}

TEST_F(InterceptionTest, CookiesCanBeSetReadAndDeleted) {
  Load(Page("<script>document.cookie = 'own=1'</script>"));
  Call("Storage.setCookies",
       {{"cookies", json::array{json::object{{"name", "given"}, {"value", "2"}, {"url", server_.UrlOf("/")}}}}});
  EXPECT_EQ(Call("Storage.setCookies",
                 {{"cookies", json::array{json::object{{"name", "a"}, {"value", "1; b=2"}, {"domain", "a.test"}}}}})
                .at("code"),
            -32602);
  EXPECT_EQ(Call("Network.getCookies").at("cookies").as_array().size(), 2U);
  Call("Network.deleteCookies", {{"name", "own"}, {"domain", "a.test"}});
  Load(Page("<p>", "/next"));
  EXPECT_EQ(server_.RequestsFor("/next").at(0).Header("Cookie"), "given=2");
}

}  // namespace bulkhead::testing
