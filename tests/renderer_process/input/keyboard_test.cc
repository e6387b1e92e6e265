#include "base/key_modifiers.h"
#include "tests/renderer_process/input/input_test.h"

namespace bulkhead::testing {
namespace {

class KeyboardTest : public InputTest {
 protected:
  void Focus(const std::string& markup) { Load(markup + "<script>a.focus()</script>"); }
};

TEST_F(KeyboardTest, TypingFiresItsEventsAndChangeWaitsForTheBlur) {
  Focus("<input id=a><input id=b>");
  Run("for (const type of ['keydown', 'keypress', 'beforeinput', 'input', 'keyup', 'change', 'blur'])"
      "  a.addEventListener(type, () => log(type + a.value))");
  EXPECT_EQ(Press("x"), "keydown|keypress|beforeinput|inputx|keyupx");
  EXPECT_EQ(Press("Tab"), "keydownx|changex|blurx");
  EXPECT_EQ(Eval("document.activeElement.id"), "b");
}

TEST_F(KeyboardTest, KeysMoveSelectAndDelete) {
  Focus("<input id=a maxlength=7>");
  Type("one two three");
  Press("ArrowLeft", kControlKey | kShiftKey);
  EXPECT_EQ(Eval("a.value, a.selectionStart, a.selectionEnd, a.selectionDirection"), "one two 4 7 backward");
  Type("2");
  Press("Home");
  Press("Delete");
  EXPECT_EQ(Eval("a.value"), "ne 2");
}

TEST_F(KeyboardTest, ScriptEditsTheSelection) {
  Focus("<textarea id=a>abcdef</textarea><input id=b type=checkbox>");
  EXPECT_EQ(Run("a.setSelectionRange(1, 3); a.setRangeText('XYZ', 1, 3, 'select'); log(a.value, a.selectionEnd)"),
            "aXYZdef 4");
  EXPECT_EQ(Run("a.value = 'new'; log(a.selectionStart, b.selectionStart)"), "3 null");
  EXPECT_EQ(Thrown("b.setSelectionRange(0, 0)"), "InvalidStateError");
}

TEST_F(KeyboardTest, ACanceledKeyTypesNothing) {
  Focus("<input id=a onkeydown='return event.key != `b`'>");
  Type("abc");
  EXPECT_EQ(Eval("a.value"), "ac");
}

TEST_F(KeyboardTest, TabFollowsTabindexAndSkipsWhatCannotHaveTheFocus) {
  Load(
      "<input id=c><input disabled><input hidden><a tabindex=-1 href=x></a><input id=b tabindex=2><input id=a "
      "tabindex=1>"
      "<script>addEventListener('focusin', e => log(e.target.id))</script>");
  for (const char* id : {"a", "b", "c"}) EXPECT_EQ(Press("Tab"), id);
  EXPECT_EQ(Press("Tab", kShiftKey), "b");
}

TEST_F(KeyboardTest, KeysWorkControls) {
  Focus(
      "<form onsubmit='log(`sent`); return false'><input id=a></form><input id=box type=checkbox>"
      "<select id=list><option>a<option disabled>b<option>c</select><input id=number type=number value=4 step=2>"
      "<dialog id=dialog></dialog>");
  EXPECT_EQ(Press("Enter"), "sent");
  for (const char* key : {"Tab", " ", "Tab", "ArrowDown", "Tab", "ArrowUp"}) Press(key);
  Run("dialog.showModal()");
  Press("Escape");
  EXPECT_EQ(Eval("box.checked, list.value, number.value, dialog.open"), "true c 6 false");
}

TEST_F(KeyboardTest, EditableContentSplitsAndJoinsItsParagraphs) {
  Focus("<div id=a contenteditable><p>one<b>two</b></p></div>");
  Press("End");
  Press("ArrowLeft");
  Press("Enter");
  Type("x");
  EXPECT_EQ(Eval("a.innerHTML"), "<p>one<b>tw</b></p><p><b>xo</b></p>");
  Press("Backspace");
  Press("Backspace");
  Type("y");
  EXPECT_EQ(Eval("a.innerHTML"), "<p>one<b>twy</b><b>o</b></p>");
}

TEST_F(KeyboardTest, TypingReplacesWhatIsSelectedInEditableContent) {
  Focus("<div id=a contenteditable>old <i>text</i></div>");
  Press("a", kControlKey);
  Type("new");
  Press("Enter");
  Type("line");
  EXPECT_EQ(Eval("a.innerHTML"), "new<div>line</div>");
}

TEST_F(KeyboardTest, KeysScrollWhatWasLastClicked) {
  LoadText("<div id=box style='height: 80px; overflow: auto'><p style='height: 900px'></div><p style='height: 900px'>");
  Click(5, 5);
  Press("PageDown");
  Press("ArrowDown");
  EXPECT_EQ(Eval("box.scrollTop, scrollY"), "110 0");
  Press(" ", kShiftKey);
  EXPECT_EQ(Eval("box.scrollTop"), "40");
}

TEST_F(KeyboardTest, OnlyWhatIsTypedCanBeTooShortOrMalformed) {
  Focus("<input id=a minlength=3 value=x><input id=b type=number>");
  EXPECT_EQ(Eval("a.validity.valid"), "true");
  Type("y");
  Press("Tab");
  Type("e");
  EXPECT_EQ(Eval("a.validity.tooShort, b.validity.badInput"), "true true");
}

TEST_F(KeyboardTest, ADateOrATimeIsTypedFieldByField) {
  Focus("<input id=a type=date value=2000-01-01><input id=b type=time>");
  for (const char* date : {"01022024", "01/02/2024", "2024-01-02"}) {
    Type(date);
    EXPECT_EQ(Eval("a.value"), "2024-01-02") << date;
  }
  Press("Tab");
  Type("0230PM");
  EXPECT_EQ(Eval("b.value"), "14:30");
}

TEST_F(KeyboardTest, ScriptCopiesThroughAField) {
  Load("<textarea id=b readonly>text</textarea>");
  EXPECT_EQ(Run("b.select(); log(document.execCommand('copy'))"), "true");
  EXPECT_EQ(clipboard_.items(0).data(), "text");
}

TEST_F(KeyboardTest, FocusScrollsUnlessToldNotTo) {
  LoadText("<p style='height: 900px'></p><input id=b>");
  EXPECT_EQ(Run("b.focus({preventScroll: true}); log(scrollY); b.focus(); log(scrollY)"), "0|310");
}

TEST_F(KeyboardTest, DatesAndTimesAreNumbersThatStep) {
  Focus("<input id=a>");
  Run("function step(type, value) { a.type = type; a.value = value; const n = a.valueAsNumber; a.stepUp(2); log(n, "
      "a.value) }");
  EXPECT_EQ(Run("step('date', '2024-02-28')"), "1709078400000 2024-03-01");
  EXPECT_EQ(Run("step('week', '2020-W53')"), "1609113600000 2021-W02");
  EXPECT_EQ(Run("step('month', '2024-12')"), "659 2025-02");
  EXPECT_EQ(Run("step('time', '00:30')"), "1800000 00:32");
  EXPECT_EQ(Run("a.max = 2; step('number', '1.5')"), "1.5 2");
  EXPECT_EQ(Run("a.type = 'date'; a.valueAsDate = new Date(864e5); log(a.value, +a.valueAsDate)"),
            "1970-01-02 86400000");
}

}  // namespace

}  // namespace bulkhead::testing
