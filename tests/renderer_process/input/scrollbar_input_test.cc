#include "tests/renderer_process/input/input_test.h"

namespace bulkhead::testing {
namespace {

class ScrollbarInputTest : public InputTest {
 protected:
  // The box's track runs from 18 to 118, and its thumb is half of that.
  ScrollbarInputTest() {
    css::StyleEngine::From(page_.Window().GetDocument()).SetShowsScrollbars(true);
    Load(R"html(<body style="margin: 0; height: 1200px" onclick="log('click')">
      <div id=s style="width: 100px; height: 136px; overflow: auto"><div style="height: 272px">)html");
  }
};

TEST_F(ScrollbarInputTest, TheThumbFollowsThePointerAnywhere) {
  Mouse(proto::MouseInput::PRESS, 90, 30);
  Mouse(proto::MouseInput::MOVE, 400, 55);
  EXPECT_EQ(Mouse(proto::MouseInput::RELEASE, 400, 55), "");
  Mouse(proto::MouseInput::MOVE, 90, 100);
  EXPECT_EQ(Eval("s.scrollTop"), "68");
}

TEST_F(ScrollbarInputTest, ButtonsStepAndTheTrackPages) {
  EXPECT_EQ(Click(90, 130), "");
  EXPECT_EQ(Eval("s.scrollTop"), "40");
  Click(790, 500);
  EXPECT_EQ(Eval("scrollY"), "525");
  EXPECT_EQ(Click(400, 300), "click");
}

TEST_F(ScrollbarInputTest, OverscrollBehaviorKeepsTheWheelInItsBox) {
  Run("s.scrollTop = 999; s.style.overscrollBehavior = 'contain'");
  Mouse(proto::MouseInput::WHEEL, 10, 10);
  EXPECT_EQ(Eval("scrollY"), "0");
}

}  // namespace
}  // namespace bulkhead::testing
