#include "base/key_modifiers.h"
#include "tests/renderer_process/input/input_test.h"

namespace bulkhead::testing {
namespace {

using ControlsTest = InputTest;

// Its menu's rows are 14 pixels high, and start at 20.
constexpr const char* kDropDown =
    "<select id=a style='display: block; height: 20px' onchange='log(value)'>"
    "<option>one<option disabled>two<option>three<option>ten</select><div onclick='log(`page`)' style='height: "
    "200px'></div>";

TEST_F(ControlsTest, AMenuTakesTheMouseWhileItIsOpen) {
  LoadText(kDropDown);
  Click(5, 5);
  EXPECT_EQ(Click(5, 40), "");
  EXPECT_EQ(Eval("a.matches(':open')"), "true");
  EXPECT_EQ(Click(5, 55), "three");
  EXPECT_EQ(Click(5, 55), "page");
  Click(5, 5);
  EXPECT_EQ(Click(500, 55), "page");
  EXPECT_EQ(Eval("a.matches(':open')"), "false");
}

TEST_F(ControlsTest, KeysChooseInAMenuOnlyOnEnter) {
  LoadText(kDropDown);
  Press(" ");
  EXPECT_EQ(Press("ArrowDown"), "");
  EXPECT_EQ(Press("Enter"), "three");
  Press("ArrowDown", kAltKey);
  Press("Home");
  EXPECT_EQ(Press("Escape"), "");
  EXPECT_EQ(Press("t"), "ten");
}

TEST_F(ControlsTest, AClickChoosesInAListBox) {
  LoadText("<select id=a multiple><option>one<option>two</select>");
  Click(5, 15);
  EXPECT_EQ(Eval("a.value"), "two");
}

TEST_F(ControlsTest, ASliderFollowsTheMouseAndChangesOnRelease) {
  LoadText(
      "<input type=range style='display: block; width: 116px; height: 16px' oninput='log(value)' "
      "onchange='log(`change`)'>");
  EXPECT_EQ(Mouse(proto::MouseInput::PRESS, 28, 8), "20");
  EXPECT_EQ(Mouse(proto::MouseInput::MOVE, 500, 90), "100");
  EXPECT_EQ(Mouse(proto::MouseInput::RELEASE, 500, 90), "change");
}

TEST_F(ControlsTest, ATextAreaScrollsOverItsWholeLines) {
  LoadText("<textarea id=a style='height: 0; line-height: 20px; overflow: hidden'>a\nb\n</textarea>");
  EXPECT_EQ(Eval("a.scrollHeight"), "60");
}

TEST_F(ControlsTest, ALabelGivesItsControlTheFocus) {
  LoadText("<label for=b>name</label><input id=b>");
  Click(5, 5);
  EXPECT_EQ(Eval("document.activeElement.id"), "b");
}

}  // namespace
}  // namespace bulkhead::testing
