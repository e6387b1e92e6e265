#include "tests/renderer_process/input/input_test.h"

namespace bulkhead::testing {
namespace {

using proto::MouseInput;

class MouseTest : public InputTest {
 protected:
  // Two rows of 100 by 50 pixels, #a and #b, inside #outer.
  void LoadRows(const std::string& more) {
    Load(
        "<style>body { margin: 0 } #outer > * { display: block; width: 100px; height: 50px }</style>"
        "<div id=outer><div id=a></div><button id=b></button></div>" +
        more);
  }
  void Watch(const std::string& types) {
    Run("for (const type of '" + types +
        "'.split(' ')) outer.addEventListener(type, e => log(type + ':' + e.target.id), true)");
  }
};

TEST_F(MouseTest, AClickFiresItsEventsInOrder) {
  LoadRows("");
  Watch("pointerdown mousedown focus pointerup mouseup click dblclick");
  EXPECT_EQ(Click(5, 60), "pointerdown:b|mousedown:b|focus:b|pointerup:b|mouseup:b|click:b");
  EXPECT_TRUE(Click(5, 60, 2).ends_with("click:b|dblclick:b"));
}

TEST_F(MouseTest, AClickGoesToWhatThePressAndTheReleaseHaveInCommon) {
  LoadRows("");
  Watch("click");
  Mouse(MouseInput::PRESS, 5, 5);
  EXPECT_EQ(Mouse(MouseInput::RELEASE, 5, 60), "click:outer");
}

TEST_F(MouseTest, ADisabledControlIsNotClicked) {
  LoadRows("<script>b.disabled = true</script>");
  Watch("mousedown click");
  EXPECT_EQ(Click(5, 60), "");
}

TEST_F(MouseTest, MovingCrossesOnlyTheElementsThatChange) {
  LoadRows("");
  Watch("mouseout mouseleave mouseover mouseenter");
  EXPECT_EQ(Mouse(MouseInput::MOVE, 5, 5), "mouseover:a|mouseenter:outer|mouseenter:a");
  EXPECT_EQ(Mouse(MouseInput::MOVE, 5, 60), "mouseout:a|mouseleave:a|mouseover:b|mouseenter:b");
}

TEST_F(MouseTest, HoverAndActiveRestyle) {
  LoadRows("<style>#a:hover + * { order: 1 } #outer:active #b { order: 2 }</style>");
  const auto order = [this] { return Eval("getComputedStyle(b).order"); };
  EXPECT_EQ(order(), "0");
  Mouse(MouseInput::MOVE, 5, 5);
  EXPECT_EQ(order(), "1");
  Mouse(MouseInput::PRESS, 5, 5);
  EXPECT_EQ(order(), "2");
  Mouse(MouseInput::RELEASE, 5, 60);
  EXPECT_EQ(order(), "0");
  EXPECT_EQ(Run("b.remove(); log(outer.matches(':hover'))"), "true");
}

TEST_F(MouseTest, FocusIsVisibleAfterAKeyButNotAfterAClick) {
  LoadRows("");
  Click(5, 60);
  EXPECT_EQ(Eval("b.matches(':focus'), b.matches(':focus-visible')"), "true false");
  Click(5, 5);
  Press("Tab");
  EXPECT_EQ(Eval("b.matches(':focus-visible')"), "true");
}

TEST_F(MouseTest, ACaptureLastsUntilTheRelease) {
  LoadRows("<script>a.onpointerdown = e => a.setPointerCapture(e.pointerId)</script>");
  Watch("gotpointercapture pointermove lostpointercapture");
  Mouse(MouseInput::PRESS, 5, 5);
  EXPECT_EQ(Mouse(MouseInput::MOVE, 5, 60), "gotpointercapture:a|pointermove:a");
  EXPECT_EQ(Mouse(MouseInput::RELEASE, 5, 60), "lostpointercapture:a");
  EXPECT_EQ(Mouse(MouseInput::MOVE, 5, 61), "pointermove:b");
}

TEST_F(MouseTest, ASecondButtonOnlyMovesThePointer) {
  LoadRows("");
  Watch("pointerdown pointermove mousedown");
  Mouse(MouseInput::PRESS, 5, 5);
  proto::InputEvent event;
  event.mutable_mouse()->set_type(MouseInput::PRESS);
  event.mutable_mouse()->set_button(1);
  event.mutable_mouse()->set_buttons(5);
  EXPECT_EQ(Send(event), "pointermove:a|mousedown:a");
}

TEST_F(MouseTest, TheWheelScrollsAndCoordinatesFollow) {
  LoadRows("<div style='height: 5000px'></div><script>b.onclick = e => log(e.clientY, e.pageY, e.offsetY)</script>");
  Mouse(MouseInput::WHEEL, 5, 5);
  EXPECT_EQ(Click(5, 30), "30 60 8");
}

TEST_F(MouseTest, AClickReachesIntoAClosedShadowTree) {
  LoadRows("");
  Run("const root = a.attachShadow({mode: 'closed'}); root.innerHTML = '<div style=height:50px></div>';"
      "root.firstChild.onclick = () => log('inside')");
  Watch("click");
  EXPECT_EQ(Click(5, 5), "click:a|inside");
}

}  // namespace

}  // namespace bulkhead::testing
