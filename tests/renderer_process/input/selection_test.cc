#include "base/key_modifiers.h"
#include "renderer_process/paint/paint_document.h"
#include "tests/renderer_process/input/input_test.h"

namespace bulkhead::testing {
namespace {

class SelectionTest : public InputTest {
 protected:
  std::string Selected() { return Eval("JSON.stringify(getSelection().toString())"); }
  // The bounds of all that painting the selection adds.
  RectF PaintedSelection() {
    dom::Document& document = page_.Window().GetDocument();
    const paint::PaintedDocument without = paint::PaintDocument(document);
    const paint::PaintedDocument with = paint::PaintDocument(document, {.shows_selection = true});
    RectF added;
    for (const auto& item : with.content->items) {
      const auto is_same = [&](const auto& other) { return other.bounds == item.bounds; };
      if (std::ranges::none_of(without.content->items, is_same)) added = added.Union(item.bounds);
    }
    return added;
  }
};

TEST_F(SelectionTest, AClickPutsTheCaretAtTheNearestEdge) {
  LoadText("<input id=a value=abcdef>");
  Click(24, 5);
  Type("1");
  Click(46, 5);
  Type("2");
  EXPECT_EQ(Eval("a.value"), "ab1cd2ef");
}

TEST_F(SelectionTest, DraggingSelectsAcrossElementsAndCollapsedSpace) {
  LoadText("<div>one   <b>two</b></div><div>\n  three</div>");
  Drag(20, 15, 10, 5);
  EXPECT_EQ(Selected(), R"("ne two\nth")");
  EXPECT_EQ(Eval("getSelection().direction, getSelection().anchorOffset"), "backward 5");
  Press("ArrowRight", kShiftKey | kControlKey);
  EXPECT_EQ(Selected(), R"(" two\nth")");
}

TEST_F(SelectionTest, MoreClicksTakeWordsAndParagraphs) {
  LoadText("<div>one t<b>wo</b> three<br>four</div>");
  Click(55, 5, 2);
  EXPECT_EQ(Selected(), R"("two")");
  Drag(55, 5, 15, 5, 2);
  EXPECT_EQ(Selected(), R"("one two")");
  Click(55, 5, 3);
  EXPECT_EQ(Selected(), R"("one two three")");
}

TEST_F(SelectionTest, AButtonOrUnselectableTextLeavesTheSelection) {
  LoadText("<div>one</div><button>two</button><div style='user-select: none'>three</div>");
  Click(15, 5, 2);
  Click(15, 15);
  Click(15, 25, 2);
  EXPECT_EQ(Selected(), R"("one")");
}

TEST_F(SelectionTest, UpAndDownKeepTheirColumnThroughWrappedAndEmptyLines) {
  LoadText("<textarea id=a style='width: 65px; height: 90px'>abcde fghij\n\nk\nlmnop</textarea>");
  Click(30, 5);
  for (const char* expected : {"9", "12", "14", "18", "20"}) {
    Press("ArrowDown");
    EXPECT_EQ(Eval("a.selectionStart"), expected);
  }
}

TEST_F(SelectionTest, AFieldScrollsToItsCaret) {
  LoadText("<input id=a style='width: 30px'>");
  Type("abcdef");
  EXPECT_EQ(Eval("a.scrollLeft"), "30");
  Press("Home");
  EXPECT_EQ(Eval("a.scrollLeft"), "0");
}

TEST_F(SelectionTest, TheCaretAndTheHighlightArePainted) {
  LoadText("<div id=a contenteditable>abcdef</div>");
  Click(20, 5);
  EXPECT_EQ(PaintedSelection(), (RectF{20, 0, 1, 10}));
  Drag(20, 5, 50, 5);
  EXPECT_EQ(PaintedSelection(), (RectF{20, 0, 30, 10}));
  Click(20, 5);
  Run("a.style.caretColor = 'transparent'");
  EXPECT_TRUE(PaintedSelection().IsEmpty());
}

TEST_F(SelectionTest, TheCursorFollowsWhatIsUnderTheMouse) {
  LoadText("<div>text</div><a href=x>link</a>");
  for (const auto& [x, y, cursor] : {std::tuple(5, 5, "text"), {500, 5, "default"}, {5, 15, "pointer"}}) {
    Mouse(proto::MouseInput::MOVE, x, y);
    EXPECT_EQ(outcome_.cursor(), cursor);
  }
}

}  // namespace
}  // namespace bulkhead::testing
