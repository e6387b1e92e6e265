#include "tests/renderer_process/input/input_test.h"

namespace bulkhead::testing {
namespace {

using proto::TouchInput;

class TouchTest : public InputTest {
 protected:
  void SetUp() override { LoadText("<div id=box style='height: 5000px'></div>"); }
  void Watch(const std::string& types) {
    Run("for (const type of '" + types +
        "'.split(' ')) addEventListener(type, e => log(type + (e.touches?.length ?? '')))");
  }
  std::string Touch(TouchInput::Type type, double y, int id = 0) {
    proto::InputEvent event;
    event.mutable_touch()->set_type(type);
    event.mutable_touch()->set_id(id);
    event.mutable_touch()->set_y(y);
    return Send(event);
  }
};

TEST_F(TouchTest, ATapEndsInAClickUnlessItIsCanceled) {
  Watch("pointerdown touchstart pointerup touchend mousedown click");
  EXPECT_EQ(Touch(TouchInput::START, 5), "pointerdown|touchstart1");
  EXPECT_EQ(Touch(TouchInput::END, 5), "pointerup|touchend0|mousedown|click");
  Run("box.addEventListener('touchstart', e => e.preventDefault())");
  Touch(TouchInput::START, 5);
  EXPECT_EQ(Touch(TouchInput::END, 5), "pointerup|touchend0");
}

TEST_F(TouchTest, TwoFingersDoNotClick) {
  Watch("touchstart touchend click");
  Touch(TouchInput::START, 5);
  EXPECT_EQ(Touch(TouchInput::START, 50, 1), "touchstart2");
  EXPECT_EQ(Touch(TouchInput::END, 50, 1), "touchend1");
  EXPECT_EQ(Touch(TouchInput::END, 5), "touchend0");
}

TEST_F(TouchTest, ASwipeScrollsUnlessTouchActionForbidsIt) {
  Watch("pointercancel pointerup click");
  Touch(TouchInput::START, 200);
  EXPECT_EQ(Touch(TouchInput::MOVE, 100), "pointercancel");
  EXPECT_EQ(Touch(TouchInput::END, 100), "");
  Run("box.style.touchAction = 'pan-x'");
  Touch(TouchInput::START, 200);
  Touch(TouchInput::MOVE, 100);
  EXPECT_EQ(Touch(TouchInput::END, 100), "pointerup");
  EXPECT_EQ(Eval("scrollY"), "100");
}

}  // namespace
}  // namespace bulkhead::testing
