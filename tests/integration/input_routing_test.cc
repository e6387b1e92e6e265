#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {

// The page has a field, and below it a frame of another site whose own field fills it. Both log to the page.
class InputRoutingTest : public DevToolsTest {
 protected:
  void SetUp() override {
    DevToolsTest::SetUp();
    Page(R"(<body style="margin: 0"><input id=inner style="width: 200px; height: 100px"><script>
        inner.onclick = event => parent.postMessage('click ' + event.clientX, '*');
        inner.ondrop = () => parent.postMessage('before the drop: ' + seen, '*');
        inner.ondragover = event => { seen = event.dataTransfer.getData('text'); };
        inner.oninput = () => parent.postMessage('inner ' + inner.value, '*');
        </script>)",
         "/inner");
    Load(Page(
        R"(<body style="margin: 0"><input id=outer><div draggable=true style="height: 50px"
        ondragstart="event.dataTransfer.setData('text', 'cargo');" ondragend="effect = event.dataTransfer.dropEffect"></div><iframe style="position: absolute; left: 100px; top: 100px; border: 0" src=")" +
        server_.UrlOf("/inner", "b.test") + R"("></iframe><script>
        const log = [];
        let wake;
        onmessage = event => { log.push(event.data); wake?.(); };
        const next = async () => { while (!log.length) await new Promise(resolve => wake = resolve); return log.shift(); };
        </script>)"));
  }
  void Mouse(const char* type, int x, int y) {
    Call("Input.dispatchMouseEvent", {{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"clickCount", 1}});
  }
  void Click(int x, int y) {
    for (const char* type : {"mousePressed", "mouseReleased"}) Mouse(type, x, y);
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

TEST_F(InputRoutingTest, AWheelThatAFrameCannotUseScrollsItsParent) {
  ValueOf("document.body.style.height = '3000px'");
  Call("Input.dispatchMouseEvent", {{"type", "mouseWheel"}, {"x", 130}, {"y", 150}, {"deltaY", 70}});
  EXPECT_EQ(ValueOf("scrollY"), 70);
}

TEST_F(InputRoutingTest, ATapEntersAFrame) {
  Call("Input.dispatchTouchEvent",
       {{"type", "touchStart"}, {"touchPoints", json::array{json::object{{"x", 130}, {"y", 150}}}}});
  Call("Input.dispatchTouchEvent", {{"type", "touchEnd"}, {"touchPoints", json::array()}});
  EXPECT_EQ(TextOf(ValueOf("next()")), "click 30");
}

TEST_F(InputRoutingTest, ADragCarriesItsDataToAnotherSiteOnlyAtTheDrop) {
  Mouse("mousePressed", 5, 40);
  Mouse("mouseMoved", 5, 60);
  Mouse("mouseMoved", 130, 150);
  Mouse("mouseReleased", 130, 150);
  EXPECT_EQ(TextOf(ValueOf("next()")), "before the drop: ");
  EXPECT_EQ(TextOf(ValueOf("next()")), "inner cargo");
  EXPECT_EQ(TextOf(ValueOf("effect")), "copy");
}

TEST_F(InputRoutingTest, AClientCanTakeADragOverAndCancelIt) {
  Call("Input.setInterceptDrags", {{"enabled", true}});
  Mouse("mousePressed", 5, 40);
  Mouse("mouseMoved", 5, 60);
  const json::value data = Event("Input.dragIntercepted").at("data");
  EXPECT_EQ(TextOf(data.at("items").at(0).at("data")), "cargo");
  Call("Input.dispatchDragEvent", {{"type", "dragCancel"}, {"x", 5}, {"y", 60}, {"data", data}});
  EXPECT_EQ(TextOf(ValueOf("effect")), "none");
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
