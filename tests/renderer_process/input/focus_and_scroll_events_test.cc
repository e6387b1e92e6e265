#include "renderer_process/layout/geometry.h"
#include "renderer_process/web/frames/user_activation.h"
#include "tests/renderer_process/input/input_test.h"

namespace bulkhead::testing {
namespace {

using FocusAndScrollEventsTest = InputTest;

TEST_F(FocusAndScrollEventsTest, ShadowTreesAndSlotsOrderTheirOwnStops) {
  LoadText(R"(<input id=a><p id=host><template shadowrootmode=open><slot></slot><input id=z tabindex=1></template>
      <input id=x><input id=y tabindex=2></p><p tabindex=-1><template shadowrootmode=open><input></template></p><input id=last>)");
  for (const char* id : {"z", "y", "x", "last"}) {
    Press("Tab");
    EXPECT_EQ(Eval("(host.shadowRoot.activeElement ?? document.activeElement).id"), id);
  }
}

TEST_F(FocusAndScrollEventsTest, AHiddenElementLosesTheFocus) {
  LoadText("<input id=a>");
  EXPECT_EQ(Run(R"(a.onblur = () => log('blur'); a.hidden = true)"), "");
  event_loop_.Post(scheduler::TaskSource::kInternal,
                   [this] { html::HtmlDocument::Of(page_.Window().GetDocument()).FixUpFocus(); });
  EXPECT_EQ(page_.Settle(), "blur");
}

TEST_F(FocusAndScrollEventsTest, UserValidityWaitsForTheUser) {
  LoadText("<input id=a type=email><input>");
  Type("x");
  EXPECT_EQ(Eval("a.matches(':user-invalid')"), "false");
  Press("Tab");
  EXPECT_EQ(Eval("a.matches(':user-invalid')"), "true");
}

TEST_F(FocusAndScrollEventsTest, OnlyAnActiveListenerMakesAWheelEventCancelable) {
  LoadText("<p id=a>text</p>");
  Run("addEventListener('wheel', event => log(event.cancelable))");
  EXPECT_EQ(Mouse(proto::MouseInput::WHEEL, 5, 5), "false");
  Run("a.onmousewheel = event => log(event.type, event.wheelDelta)");
  EXPECT_EQ(Mouse(proto::MouseInput::WHEEL, 5, 5), "mousewheel -120|true");
}

TEST_F(FocusAndScrollEventsTest, ScrollendFollowsAFrameWithoutScrolling) {
  LoadText("<p id=a style='height: 10px; overflow: auto'>1<br>2<br>3</p>");
  Run("a.onscroll = a.onscrollend = event => log(event.type); a.scrollTop = 5");
  for (const char* heard : {"scroll", "scrollend", ""}) {
    event_loop_.Post(scheduler::TaskSource::kInternal,
                     [this] { layout::RunScrollSteps(page_.Window().GetDocument()); });
    EXPECT_EQ(page_.Settle(), heard);
  }
}

TEST_F(FocusAndScrollEventsTest, APointGivesACaretPosition) {
  LoadText("<p id=p>abcdef</p><input id=a value=abcdef>");
  Run("var at = (x, y) => { const {offsetNode, offset} = document.caretPositionFromPoint(x, y); return "
      "offsetNode.nodeName + offset }");
  EXPECT_EQ(Eval("at(21, 5), at(31, 15), document.caretPositionFromPoint(-1, 0)"), "#text2 INPUT3 null");
}

TEST_F(FocusAndScrollEventsTest, APickerNeedsAFreshGesture) {
  LoadText("<select id=menu><option>a</select>");
  EXPECT_EQ(Thrown("menu.showPicker()"), "NotAllowedError");
  page_.Window().GetUserActivation().Activate();
  EXPECT_EQ(Run("menu.showPicker(); log(menu.matches(':open'))"), "true");
  EXPECT_EQ(Thrown("menu.showPicker()"), "NotAllowedError");
}

}  // namespace
}  // namespace bulkhead::testing
