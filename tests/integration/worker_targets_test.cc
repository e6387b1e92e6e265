#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {
namespace {

class WorkerTargetsTest : public DevToolsTest {
 protected:
  void Serve(const std::string& source) {
    server_.Route("/w.js", HttpReply(source, {"Content-Type: text/javascript"}));
  }

  void AutoAttach(const char* type) {
    Call("Target.setAutoAttach", {{"autoAttach", true},
                                  {"waitForDebuggerOnStart", true},
                                  {"flatten", true},
                                  {"filter", json::array{json::object{{"type", type}}}}});
  }

  // Commands go to the worker from then on.
  json::value AwaitWorker(std::string_view type) {
    json::value attached;
    do attached = Event("Target.attachedToTarget");
    while (TextOf(attached.at("targetInfo").at("type")) != type);
    session_ = TextOf(attached.at("sessionId"));
    Event("Inspector.workerScriptLoaded");
    return attached.at("targetInfo");
  }
};

TEST_F(WorkerTargetsTest, ADedicatedWorkerIsBeneathItsPage) {
  Serve("console.log('early'); total = 6");
  Load(Page(""));
  AutoAttach("worker");
  const std::string page = session_;
  ValueOf("worker = new Worker('/w.js'), 0");
  EXPECT_EQ(TextOf(AwaitWorker("worker").at("url")), server_.UrlOf("/w.js"));
  Call("Runtime.enable");
  EXPECT_EQ(Event("Runtime.consoleAPICalled").at("args").at(0).at("value"), "early");
  EXPECT_EQ(ValueOf("new Promise((done) => setTimeout(done, 0, total + typeof document))"), "6undefined");
  EXPECT_EQ(Call("Page.enable")["code"], -32601);

  const int pending = Send("Runtime.evaluate", {{"expression", "for (;;);"}});
  const std::string worker = std::exchange(session_, page);
  ValueOf("worker.terminate(), 0");
  EXPECT_TRUE(Answer(pending).contains("message"));
  EXPECT_EQ(TextOf(Event("Target.detachedFromTarget").at("sessionId")), worker);
}

TEST_F(WorkerTargetsTest, ASharedWorkerIsBeneathTheBrowserAndEndsWithItsLastClient) {
  Serve("");
  Load(Page(""));
  ValueOf("worker = new SharedWorker('/w.js', 'sums'), 0");
  const std::string page = std::exchange(session_, "");
  AutoAttach("shared_worker");
  EXPECT_EQ(AwaitWorker("shared_worker").at("title"), "sums");
  EXPECT_EQ(ValueOf("self.constructor.name"), "SharedWorkerGlobalScope");

  const std::string worker = std::exchange(session_, page);
  Call("Page.navigate", {{"url", "about:blank"}});
  EXPECT_EQ(TextOf(Event("Target.detachedFromTarget").at("sessionId")), worker);
}

}  // namespace
}  // namespace bulkhead::testing
