#include "base/ascii.h"
#include "base/key_modifiers.h"
#include "tests/renderer_process/input/input_test.h"

namespace bulkhead::testing {
namespace {

class EditingTest : public InputTest {
 protected:
  // The keys have spaces between them. "^" is Control, "+" is Shift, "_" is the space bar, and "!" starts a command.
  std::string After(const std::string& markup, std::string_view keys) {
    Run("document.body.innerHTML = '<div id=a contenteditable>" + markup + "</div>'; a.focus()");
    for (std::string_view key : Split(keys, ' ')) {
      if (key.starts_with('!')) {
        Run("{ const [name, value] = '" + std::string(key.substr(1)) +
            "'.split('='); document.execCommand(name, false, value) }");
        continue;
      }
      const uint32_t modifiers = (key.contains('^') ? kControlKey : 0) | (key.contains('+') ? kShiftKey : 0);
      key.remove_prefix(key.find_first_not_of("^+"));
      Press(key == "_" ? " " : std::string(key), modifiers);
    }
    return Eval("a.innerHTML");
  }
  std::string Compose(const std::string& text) {
    proto::InputEvent event;
    event.mutable_composition()->set_text(text);
    return Send(event);
  }
  void SetUp() override { LoadText("<input id=a>"); }
};

TEST_F(EditingTest, TypedSpacesAllShow) {
  EXPECT_EQ(After("", "a _ b _ _ c _"), "a b&nbsp; c&nbsp;");
  EXPECT_EQ(After("a b c", "ArrowRight ArrowRight Delete"), "a&nbsp; c");
  EXPECT_EQ(After("<p>  a  </p>", "End b Home c"), "<p>cab</p>");
}

TEST_F(EditingTest, EnterMakesTheParagraphThatFits) {
  EXPECT_EQ(After("", "a Enter Enter b"), "a<div><br></div><div>b</div>");
  EXPECT_EQ(After("<h1>a</h1>", "End Enter b"), "<h1>a</h1><div>b</div>");
  EXPECT_EQ(After("<ul><li>a</li></ul>", "End Enter b Enter Enter c"), "<ul><li>a</li><li>b</li></ul><div>c</div>");
  EXPECT_EQ(After("", "a +Enter"), "a<br><br>");
  EXPECT_EQ(After("", "a +Enter b"), "a<br>b");
}

TEST_F(EditingTest, DeletingJoinsParagraphsAndTakesAnIslandWhole) {
  EXPECT_EQ(After("<p>one</p><p>two</p>", "ArrowRight +ArrowDown Delete"), "<p>owo</p>");
  EXPECT_EQ(After("<p>one</p><p>two</p>", "^a Backspace"), "<p><br></p>");
  EXPECT_EQ(After("a<i contenteditable=false>name</i>b", "End Backspace Backspace"), "a");
}

TEST_F(EditingTest, FormatsToggle) {
  EXPECT_EQ(After("", "a ^b b ^b c"), "a<b>b</b>c");
  EXPECT_EQ(After("<b>one</b>", "ArrowRight +ArrowRight ^b"), "<b>o</b>n<b>e</b>");
  EXPECT_EQ(After("a<div>b</div>", "^a !insertOrderedList"), "<ol><li>a</li><li>b</li></ol>");
  EXPECT_EQ(After("a", "!formatBlock=h2 ^a !createLink=x"), R"(<h2><a href="x">a</a></h2>)");
  EXPECT_EQ(Eval("document.queryCommandValue('formatBlock'), document.execCommand('nonsense')"), "h2 false");
}

TEST_F(EditingTest, UndoPutsTheSameNodesBack) {
  After("<p>one</p><p>two</p>", "End");
  Run("var second = a.lastChild");
  Press("a", kControlKey);
  Type("xy");
  Press("z", kControlKey);
  EXPECT_EQ(Eval("a.innerHTML, a.lastChild == second"), "<p>one</p><p>two</p> true");
  Press("y", kControlKey);
  EXPECT_EQ(Eval("a.innerHTML"), "<p>xy</p>");
}

TEST_F(EditingTest, ARunOfTypingIsUndoneAsOne) {
  Type("ac");
  Press("ArrowLeft");
  Type("bb");
  for (const char* expected : {"[ac]", "[]", "[]"}) {
    Press("z", kControlKey);
    EXPECT_EQ(Eval("`[${a.value}]`"), expected);
  }
}

TEST_F(EditingTest, CutAndPasteKeepTheMarkup) {
  EXPECT_EQ(After("<b>one</b>two", "+ArrowRight ^x End ^v"), "<b>ne</b>two<b>o</b>");
  EXPECT_EQ(After("x", "End ^+v"), "xo");
}

TEST_F(EditingTest, PastedMarkupCannotRunScript) {
  Run("oncopy = e => { e.preventDefault(); e.clipboardData.setData('text/html',"
      "'<i onclick=f()>a</i><script>f()</script><a href=\" java\\nscript:f()\">b</a><svg onload=f() />') }");
  EXPECT_EQ(After("", "^c ^v"), "<i>a</i><a>b</a>");
}

TEST_F(EditingTest, APasswordIsNotCopiedAndScriptCannotPaste) {
  Type("one");
  Press("a", kControlKey);
  Press("c", kControlKey);
  Run("a.type = 'password'; a.value = 'two'; a.select()");
  Press("x", kControlKey);
  EXPECT_EQ(clipboard_.items(0).data(), "one");
  EXPECT_EQ(Eval("document.execCommand('paste'), a.value"), "false two");
}

TEST_F(EditingTest, BeforeInputTellsWhatWouldChangeAndCanStopIt) {
  After("abc", "End");
  Run("a.onbeforeinput = e => { const [r] = e.getTargetRanges(); log(e.inputType, r.startOffset, r.endOffset); return "
      "false }");
  EXPECT_EQ(Press("Backspace"), "deleteContentBackward 2 3");
  EXPECT_EQ(Eval("a.innerHTML"), "abc");
}

TEST_F(EditingTest, AListenerMayEmptyTheHostInMidEdit) {
  Run("onbeforeinput = () => a.replaceChildren()");
  EXPECT_EQ(After("<p>one</p>", "^a Enter Backspace ^z x"), "x");
}

TEST_F(EditingTest, ACompositionReplacesItsOwnText) {
  Run("for (const type of ['compositionstart', 'compositionend', 'input'])"
      "  a.addEventListener(type, e => log(type, a.value))");
  Type("x");
  EXPECT_EQ(Compose("ni"), "compositionstart x|input xni");
  EXPECT_EQ(Compose("nih"), "input xnih");
  proto::InputEvent commit;
  commit.set_inserted_text("日");
  EXPECT_EQ(Send(commit), "input x日|compositionend x日");
  Compose("q");
  EXPECT_EQ(Compose(""), "input x日|compositionend x日");
}

}  // namespace
}  // namespace bulkhead::testing
