#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {

class FrameTargetsTest : public DevToolsTest {
 protected:
  void AutoAttach() {
    Call("Target.setAutoAttach", {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}});
  }

  // Has the page add a frame of b.test, and makes that the session. Returns the page's.
  std::string AttachToForeignFrame() {
    Load(Page("<script>var ran = window.injected</script>"));
    AutoAttach();
    messages_.clear();
    ValueOf("document.body.innerHTML = '<iframe src=" + server_.UrlOf("/", "b.test") + "></iframe>'");
    attached_ = Event("Target.attachedToTarget");
    return std::exchange(session_, TextOf(attached_.at("sessionId")));
  }

  json::value attached_;
};

TEST_F(FrameTargetsTest, AFrameOfAnotherSiteIsATargetThatWaitsToBeSetUp) {
  const std::string page_session = AttachToForeignFrame();
  EXPECT_EQ(TextOf(attached_.at("targetInfo").at("type")), "iframe");
  EXPECT_EQ(TextOf(attached_.at("targetInfo").at("parentFrameId")), target_);
  EXPECT_EQ(TextOf(Event("Page.frameDetached").at("reason")), "swap");
  Call("Page.enable");
  Call("Page.addScriptToEvaluateOnNewDocument", {{"source", "injected = 'first'"}});
  Call("Runtime.runIfWaitingForDebugger");
  Event("Page.loadEventFired");
  EXPECT_EQ(TextOf(ValueOf("ran + location.hostname")), "firstb.test");

  session_ = page_session;
  ValueOf("frames[0].location = '/'");
  EXPECT_EQ(Event("Target.detachedFromTarget").at("targetId"), attached_.at("targetInfo").at("targetId"));
  EXPECT_EQ(Call("Page.getFrameTree").at("frameTree").at("childFrames").as_array().size(), 1U);
}

TEST_F(FrameTargetsTest, ACrashedFrameLeavesItsPageAliveAndLoadsAgain) {
  const std::string page_session = AttachToForeignFrame();
  Call("Runtime.runIfWaitingForDebugger");
  Call("Page.crash");
  EXPECT_EQ(TextOf(Await("method", "Inspector.targetCrashed").at("sessionId")), session_);
  const std::string frame_session = std::exchange(session_, page_session);
  EXPECT_TRUE(Call("Page.captureScreenshot").contains("data"));
  ValueOf(
      "new Promise(onload => Object.assign(document.body.firstChild, {onload, src: "
      "document.body.firstChild.src})).then(() => 1)");
  session_ = frame_session;
  EXPECT_EQ(TextOf(ValueOf("location.hostname")), "b.test");
}

TEST_F(FrameTargetsTest, AFrameThatHangsIsReportedAndHoldsUpNeitherItsPageNorAPicture) {
  const std::string page_session = AttachToForeignFrame();
  Call("Log.enable");
  Call("Runtime.runIfWaitingForDebugger");
  const int endless = Send("Runtime.evaluate", {{"expression", "for (;;);"}});
  const std::string frame_session = std::exchange(session_, page_session);
  EXPECT_TRUE(Call("Page.captureScreenshot").contains("data"));
  EXPECT_THAT(TextOf(Event("Log.entryAdded").at("entry").at("text")), HasSubstr("not responding"));
  session_ = frame_session;
  Call("Runtime.terminateExecution");
  Answer(endless);
  EXPECT_EQ(ValueOf("6 * 7"), 42);
}

TEST_F(FrameTargetsTest, AFrameInTheSameRendererHasAContextAndAnOwner) {
  Call("Runtime.enable");
  Load(Page(""));
  messages_.clear();
  ValueOf(
      "new Promise(onload => document.body.append(Object.assign(document.createElement('iframe'), {onload, id: 'f', "
      "srcdoc: 'in'}))).then(() => 1)");
  const json::value frame_id = Event("Page.frameAttached").at("frameId");
  const json::value context = Event("Runtime.executionContextCreated").at("context");
  EXPECT_EQ(context.at("auxData").at("frameId"), frame_id);
  EXPECT_EQ(TextOf(ValueOf("document.body.textContent", {{"contextId", context.at("id")}})), "in");
  const json::object owner = Call("DOM.getFrameOwner", {{"frameId", frame_id}});
  EXPECT_EQ(Call("DOM.describeNode", owner).at("node").at("frameId"), frame_id);
  ValueOf("f.remove(), 1");
  EXPECT_EQ(Event("Runtime.executionContextDestroyed").at("executionContextId"), context.at("id"));
}

TEST_F(FrameTargetsTest, APopupNamesItsOpenerAndLoadsOnlyWhenReleased) {
  Load(Page(""));
  const std::string page_session = std::exchange(session_, "");
  AutoAttach();
  messages_.clear();
  session_ = page_session;
  ValueOf("!open('" + Page("", "/popup") + "')");
  const json::value popup = Event("Target.attachedToTarget");
  EXPECT_EQ(TextOf(popup.at("targetInfo").at("openerId")), target_);
  session_ = TextOf(popup.at("sessionId"));
  Call("Page.enable");
  EXPECT_THAT(server_.RequestsFor("/popup"), ::testing::IsEmpty());
  Call("Runtime.runIfWaitingForDebugger");
  Event("Page.loadEventFired");
  EXPECT_EQ(TextOf(ValueOf("location.pathname + opener.location.pathname")), "/popup/");
}

TEST_F(FrameTargetsTest, AClientCanGoBack) {
  Load(Page("", "/first"));
  Load(Page("", "/second"));
  const json::object history = Call("Page.getNavigationHistory");
  ASSERT_EQ(history.at("currentIndex"), 2);
  Call("Page.navigateToHistoryEntry", {{"entryId", history.at("entries").at(1).at("id")}});
  Event("Page.loadEventFired");
  EXPECT_EQ(TextOf(ValueOf("location.pathname")), "/first");
}

}  // namespace bulkhead::testing
