#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {

// The page has a field, and below it a frame of another site whose own field fills it. Both log to the page.
class InputRoutingTest : public DevToolsTest {
 protected:
  void SetUp() override {
    DevToolsTest::SetUp();
    Page(R"(<body style="margin: 0"><input id=inner style="width: 200px; height: 100px"><script>
        inner.onclick = event => parent.postMessage('click ' + event.clientX, '*');
        inner.oninput = () => parent.postMessage('inner ' + inner.value, '*');
        </script>)",
         "/inner");
    Load(Page(
        R"(<body style="margin: 0"><input id=outer><iframe style="position: absolute; left: 100px; top: 100px; border: 0" src=")" +
        server_.UrlOf("/inner", "b.test") + R"("></iframe><script>
        const log = [];
        let wake;
        onmessage = event => { log.push(event.data); wake?.(); };
        const next = async () => { while (!log.length) await new Promise(resolve => wake = resolve); return log.shift(); };
        </script>)"));
  }
  void Click(int x, int y) {
    for (const char* type : {"mousePressed", "mouseReleased"}) {
      Call("Input.dispatchMouseEvent", {{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"clickCount", 1}});
    }
  }
};

TEST_F(InputRoutingTest, AClickEntersAnotherSitesFrameAndTakesTheKeysThere) {
  Click(130, 150);
  EXPECT_EQ(TextOf(ValueOf("next()")), "click 30");
  Call("Input.insertText", {{"text", "a"}});
  EXPECT_EQ(TextOf(ValueOf("next()")), "inner a");
  EXPECT_EQ(TextOf(ValueOf("document.activeElement.localName")), "iframe");
  Click(5, 5);
  Call("Input.insertText", {{"text", "b"}});
  EXPECT_EQ(TextOf(ValueOf("outer.value")), "b");
}

TEST_F(InputRoutingTest, TheTabKeyGoesIntoAFrameAndBackOut) {
  Click(5, 5);
  Call("Input.dispatchKeyEvent", {{"type", "rawKeyDown"}, {"key", "Tab"}});
  Call("Input.insertText", {{"text", "a"}});
  EXPECT_EQ(TextOf(ValueOf("next()")), "inner a");
  Call("Input.dispatchKeyEvent", {{"type", "rawKeyDown"}, {"key", "Tab"}, {"modifiers", 8}});
  Call("Input.insertText", {{"text", "b"}});
  EXPECT_EQ(TextOf(ValueOf("outer.value")), "b");
}

}  // namespace bulkhead::testing
