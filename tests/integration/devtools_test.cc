#include "tests/integration/devtools_test.h"

#include "base/base64.h"

namespace bulkhead::testing {

TEST_F(DevToolsTest, ASessionAndItsScriptsOutliveAChangeOfProcess) {
  Page("<script>document.title = injected</script>");
  Call("Page.addScriptToEvaluateOnNewDocument", {{"source", "injected = location.hostname"}});
  Call("Emulation.setDeviceMetricsOverride",
       {{"width", 321}, {"height", 99}, {"deviceScaleFactor", 1}, {"mobile", false}});
  for (const std::string host : {"a.test", "b.test"}) {
    Load(server_.UrlOf("/", host));
    EXPECT_EQ(TextOf(ValueOf("document.title + innerWidth")), host + "321");
  }
}

TEST_F(DevToolsTest, AnIsolatedWorldSharesOnlyTheDomAndEndsWithItsDocument) {
  Load(Page("<p id=x>text<script>secret = 1</script>"));
  const json::value world = Call("Page.createIsolatedWorld", {{"frameId", target_}}).at("executionContextId");
  EXPECT_EQ(ValueOf("typeof secret + x.firstChild.data", {{"contextId", world}}), "undefinedtext");
  Load(server_.UrlOf("/"));
  EXPECT_EQ(ValueOf("1", {{"contextId", world}}), "Cannot find context with specified id");
}

TEST_F(DevToolsTest, ReportsADocumentsRequestAndItsFailure) {
  Call("Network.enable");
  const json::object answer = Call("Page.navigate", {{"url", server_.UrlOf("/missing")}});
  const json::value response = Await("method", "Network.responseReceived").at("params");
  EXPECT_EQ(response.at("requestId"), answer.at("loaderId"));
  EXPECT_EQ(response.at("response").at("status"), 404);
  EXPECT_EQ(Call("Page.navigate", {{"url", "http://unknown.example/"}})["errorText"], "net::ERR_NAME_NOT_RESOLVED");
}

TEST_F(DevToolsTest, ACrashFailsWhatIsPendingAndTheTabReloads) {
  Load(Page("<title>back</title>"));
  const int pending = Send("Runtime.evaluate", {{"expression", "new Promise(() => {})"}, {"awaitPromise", true}});
  Call("Page.navigate", {{"url", "bulkhead://crash"}});
  EXPECT_THAT(json::serialize(Answer(pending)), HasSubstr("Target crashed"));
  EXPECT_TRUE(Await("method", "Inspector.targetCrashed").contains("method"));
  Call("Page.reload");
  Await("method", "Page.loadEventFired");
  EXPECT_EQ(ValueOf("document.title"), "back");
}

TEST_F(DevToolsTest, AStuckPageCanBeStoppedOrLeft) {
  server_.Route("/stuck", HttpReply(""));
  const std::string hang = "{ const x = new XMLHttpRequest; x.open('GET', '/stuck', false); x.send(); for (;;); }";
  Load(Page("<script>kept = 7</script>"));
  Send("Runtime.evaluate", {{"expression", hang}});
  ASSERT_TRUE(Eventually([&] { return server_.RequestsFor("/stuck").size() == 1; }));
  Call("Runtime.terminateExecution");
  EXPECT_EQ(ValueOf("kept"), 7);
  Send("Runtime.evaluate", {{"expression", hang}});
  ASSERT_TRUE(Eventually([&] { return server_.RequestsFor("/stuck").size() == 2; }));
  Load(Page("", "/next"));
  EXPECT_EQ(ValueOf("location.pathname"), "/next");
}

TEST_F(DevToolsTest, ContextsShareNoCookies) {
  Load(Page(""));
  EXPECT_EQ(ValueOf("document.cookie = 'a=1', document.cookie"), "a=1");
  const json::value context = Call("Target.createBrowserContext").at("browserContextId");
  OpenPage({{"browserContextId", context}});
  Load(Page(""));
  EXPECT_EQ(ValueOf("document.cookie"), "");
  const std::string closed = std::exchange(session_, "");
  Call("Target.disposeBrowserContext", {{"browserContextId", context}});
  EXPECT_EQ(TextOf(Await("method", "Target.detachedFromTarget").at("params").at("sessionId")), closed);
  EXPECT_EQ(Call("Target.getTargets").at("targetInfos").as_array().size(), 1u);
}

TEST_F(DevToolsTest, AScreenshotIsTheSameAfterTheGpuProcessHasDied) {
  Load(Page("<body style='margin: 0; height: 1000px; background: teal'>text"));
  const json::object picture = Call("Page.captureScreenshot", {{"captureBeyondViewport", true}});
  // A PNG's width and height: 800 by 1000.
  EXPECT_EQ(ForgivingBase64Decode(TextOf(picture.at("data")))->substr(16, 8), std::string("\0\0\3\x20\0\0\3\xE8", 8));
  Call("Page.navigate", {{"url", "bulkhead://gpucrash"}});
  EXPECT_TRUE(Call("Page.captureScreenshot", {{"captureBeyondViewport", true}}) == picture);
}

TEST_F(DevToolsTest, TabsShareLocalStorageButNotSessionStorage) {
  Load(Page(
      "<script>heard = new Promise(done => onstorage = e => done([e.key, e.oldValue, e.newValue].join()))</script>"));
  ValueOf("localStorage.a = sessionStorage.a = 'old'");
  const std::string first = session_;
  OpenPage({});
  Load(server_.UrlOf("/"));
  EXPECT_EQ(ValueOf("localStorage.a += '+new', sessionStorage.length"), 0);
  session_ = first;
  EXPECT_EQ(ValueOf("heard.then(event => event + ' ' + localStorage.a)"), "a,old,old+new old+new");
  Load(server_.UrlOf("/", "b.test"));
  EXPECT_EQ(ValueOf("localStorage.length + sessionStorage.length"), 0);
  Load(server_.UrlOf("/"));
  EXPECT_EQ(ValueOf("sessionStorage.a"), "old");
}

TEST_F(DevToolsTest, NewContentLoadsAgain) {
  Load(Page("old"));
  Call("Page.setDocumentContent", {{"frameId", target_}, {"html", "<title>é</title>"}});
  EXPECT_TRUE(Await("method", "Page.loadEventFired").contains("method"));
  EXPECT_EQ(ValueOf("document.title"), "é");
}

TEST_F(DevToolsTest, APageCannotCauseAFault) {
  Load(Page("<script>location = 'bulkhead://crash'</script>"));
  EXPECT_EQ(ValueOf("location.protocol"), "http:");
}

TEST_F(DevToolsTest, WhatIsMissingOrWrongIsAnError) {
  EXPECT_EQ(Call("Page.startScreencast")["code"], -32601);
  EXPECT_EQ(Call("Page.navigate", {{"url", 5}})["code"], -32602);
  EXPECT_EQ(Call("Page.captureScreenshot", {{"format", "gif"}})["code"], -32602);
  session_ = "none";
  EXPECT_EQ(Call("Page.enable")["code"], -32001);
}

TEST_F(DevToolsTest, TheBrowserEndsWithItsPipe) {
  socket_.Reset();
  const Outcome outcome = browser_->Wait();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out + outcome.err, "");
}

TEST_F(DevToolsTest, AClientThatStopsReadingIsDropped) {
  for (int count = 0; count < 60; ++count) Send("Runtime.evaluate", {{"expression", "'x'.repeat(10e6)"}});
  EXPECT_THAT(browser_->Wait().err, HasSubstr("512 MiB unread"));
}

using DevToolsPortTest = BrowserTest;

// Node, which is in the environment for its V8, plays the client.
TEST_F(DevToolsPortTest, ServesClientsButNotPages) {
  Arguments command = Command({"--remote-debugging-port=0"});
  command.insert(command.begin(), {"sh", "-c", R"(exec "$@" 2>&1)", "sh"});
  Subprocess browser(command);
  const std::string line = browser.ReadLine();
  ASSERT_THAT(line, ::testing::StartsWith("DevTools listening on ws://127.0.0.1:"));
  const Outcome client = Subprocess({"node", "-e", R"(
    const url = new URL(process.argv[1]), list = `http://${url.host}/json/list`;
    const status = headers => new Promise(done => require('http').get(list, {headers}, r => done(r.resume().statusCode)));
    (async () => {
      console.log([await status({}), await status({host: 'a.test'}), await status({origin: 'http://a.test'})].join());
      const socket = new WebSocket((await (await fetch(list)).json())[0].webSocketDebuggerUrl);
      socket.onopen = () => socket.send('{"id": 1, "method": "Runtime.evaluate", "params": {"expression": "6 * 7"}}');
      socket.onmessage = ({data}) => {
        console.log('got ' + JSON.parse(data).result.result.value);
        socket.onmessage = null;
        socket.send('{"id": 2, "method": "Browser.close"}');
      };
    })())",
                                     line.substr(line.find("ws:"))})
                             .Wait();
  EXPECT_EQ(client.out, "200,403,403\ngot 42\n") << client.err;
  EXPECT_EQ(browser.Wait().status, 0);
}

TEST_F(DevToolsPortTest, AClientWaitsUntilThereIsADescriptor) {
  Arguments command = Command({"--remote-debugging-port=0"});
  command.insert(command.begin(), {"sh", "-c", R"(exec "$@" 2>&1)", "sh"});
  Subprocess browser(command);
  const std::string line = browser.ReadLine();
  const Outcome client = Subprocess({"node", "-e", R"(
    const [, url, pid] = process.argv, run = require('child_process').execFileSync, {host, port} = new URL(url);
    const get = () => fetch(`http://${host}/json/version`, {headers: {connection: 'close'}});
    get().then(() => {
      run('prlimit', ['--pid', pid, '--nofile=3:']);
      require('net').connect(port, '127.0.0.1', () => setTimeout(async () => {
        run('prlimit', ['--pid', pid, '--nofile=1024:']);
        console.log(String((await get()).status));
        process.exit();
      }, 20));
    }))",
                                     line.substr(line.find("ws:")), std::to_string(browser.Pid())})
                             .Wait();
  EXPECT_EQ(client.out, "200\n") << client.err;
}

TEST_F(DevToolsPortTest, ABusyPortIsRefused) {
  ExpectRefusal(RunBrowser({"--remote-debugging-port=" + std::to_string(server_.Port())}), 2, "Address already in use");
}

}  // namespace bulkhead::testing
