#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {

class DialogsTest : public DevToolsTest {
 protected:
  void Click() {
    for (const char* type : {"mousePressed", "mouseReleased"}) {
      Call("Input.dispatchMouseEvent", {{"type", type}, {"x", 5}, {"y", 5}, {"button", "left"}, {"clickCount", 1}});
    }
  }
};

TEST_F(DialogsTest, ScriptWaitsForTheClientsAnswer) {
  const int id = Send("Runtime.evaluate", {{"expression", "prompt('Name?', 'none') + confirm('Sure?')"}});
  const json::value opening = Event("Page.javascriptDialogOpening");
  EXPECT_EQ(TextOf(opening.at("type")) + TextOf(opening.at("message")) + TextOf(opening.at("defaultPrompt")),
            "promptName?none");
  Call("Page.handleJavaScriptDialog", {{"accept", true}, {"promptText", "typed "}});
  Event("Page.javascriptDialogOpening");
  Call("Page.handleJavaScriptDialog", {{"accept", false}});
  EXPECT_EQ(TextOf(Answer(id).at("result").at("value")), "typed false");
  EXPECT_EQ(TextOf(Call("Page.handleJavaScriptDialog", {{"accept", true}}).at("message")), "No dialog is showing");
}

TEST_F(DialogsTest, WithNoClientADialogIsDismissedAndLogged) {
  EXPECT_EQ(Evaluate("return confirm('Sure?')"), "Dismissed a dialog: Sure?");
}

TEST_F(DialogsTest, APageOfEndlessDialogsCanBeLeft) {
  Call("Page.navigate", {{"url", Page("<script>for (;;) alert()</script>")}});
  Event("Page.javascriptDialogOpening");
  Load(Page("<title>next</title>", "/next"));
  EXPECT_EQ(TextOf(ValueOf("document.title")), "next");
}

TEST_F(DialogsTest, OnlyAPageThatHasBeenUsedMayAskTheUserToStay) {
  const std::string url =
      Page("<script>onbeforeunload = () => (sessionStorage.fired = 1 + +(sessionStorage.fired ?? 0), 'stay')</script>");
  Load(url);
  Load(url);
  EXPECT_EQ(TextOf(ValueOf("sessionStorage.fired")), "1");
  Click();
  for (const bool leaves : {false, true}) {
    const int id = Send("Page.navigate", {{"url", Page("<p>", "/next")}});
    EXPECT_EQ(TextOf(Event("Page.javascriptDialogOpening").at("type")), "beforeunload");
    Call("Page.handleJavaScriptDialog", {{"accept", leaves}});
    EXPECT_EQ(Answer(id).contains("errorText"), !leaves);
  }
}

}  // namespace bulkhead::testing
