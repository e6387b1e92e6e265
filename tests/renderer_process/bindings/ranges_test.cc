#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

class RangesTest : public ScriptTest {
 protected:
  RangesTest() {
    Load("<div id=d><p id=a>one<b id=b>two</b>three</p><hr><p id=c><i id=i>four</i>five</p></div>");
    Run("var r = new Range; r.setStart(b.firstChild, 1); r.setEnd(i.firstChild, 2);"
        "var html = nodes => new XMLSerializer().serializeToString(nodes).replace(/ (xmlns|id)=\"[^\"]*\"/g, '');"
        "var ends = () => log(r.startContainer.nodeName, r.startOffset, r.endContainer.nodeName, r.endOffset)");
  }
};

TEST_F(RangesTest, ContentsAreCutAlongBothEdges) {
  const std::string inside = "<p><b>wo</b>three</p><hr /><p><i>fo</i></p>";
  EXPECT_EQ(Eval("String(r), html(r.cloneContents())"), "wothreefo " + inside);
  EXPECT_EQ(Run("log(html(r.extractContents())); log(html(d)); ends()"),
            inside + "|<div><p>one<b>t</b></p><p><i>ur</i>five</p></div>|DIV 1 DIV 1");
}

TEST_F(RangesTest, ARangeFollowsChangesToTheTree) {
  EXPECT_EQ(Run("i.firstChild.insertData(0, 'xx'); ends(); i.firstChild.splitText(3); ends(); i.normalize(); ends();"
                "c.remove(); ends(); d.prepend('x'); ends()"),
            "#text 1 #text 4|#text 1 #text 1|#text 1 #text 4|#text 1 DIV 2|#text 1 DIV 3");
}

TEST_F(RangesTest, NodesAreInsertedAndWrappedAround) {
  EXPECT_EQ(Thrown("r.surroundContents(document.createElement('u'))"), "InvalidStateError");
  EXPECT_EQ(Run("r.setEnd(b.firstChild, 2); r.surroundContents(document.createElement('u')); log(html(b), String(r))"),
            "<b>t<u>w</u>o</b> w");
  EXPECT_EQ(Run("r.insertNode(r.createContextualFragment('<script>log(`ran`)</script>'))"), "ran");
  EXPECT_EQ(Thrown("r.setStart(b, 9)"), "IndexSizeError");
}

TEST_F(RangesTest, ASelectionHasADirectionAndReportsChangesOnce) {
  EXPECT_EQ(
      Run("var s = getSelection(); document.onselectionchange = () => log('change'); s.collapse(c, 1); s.extend(a, 2);"
          "log(s.direction, s.anchorNode.id, String(s).split(/\\n+/).join(), s.containsNode(i), s.containsNode(a))"),
      "backward c three,four true false|change");
}

TEST_F(RangesTest, AWalkerSkipsOrRejectsAsItsFilterSays) {
  EXPECT_EQ(Run("const w = document.createTreeWalker(d, NodeFilter.SHOW_ELEMENT, n => n === a ? 3 : n === c ? 2 : 1), "
                "seen = [];"
                "while (w.nextNode()) seen.push(w.currentNode.localName); while (w.previousNode()) "
                "seen.push(w.currentNode.localName);"
                "log(seen.join(), w.firstChild().id, w.nextSibling().localName, w.nextSibling(), w.parentNode().id)"),
            "b,hr,b,div b hr null d");
  EXPECT_EQ(Thrown("document.createTreeWalker(d, -1, {acceptNode() { throw new URIError }}).nextNode()"), "URIError");
}

TEST_F(RangesTest, AnIteratorOutlivesTheRemovalOfItsNode) {
  EXPECT_EQ(Run("const it = document.createNodeIterator(d, NodeFilter.SHOW_ELEMENT);"
                "for (let n; n = it.nextNode();) { log(n.localName); if (n.id === 'a') n.remove() }"),
            "div|p|hr|p|i");
}

}  // namespace

}  // namespace bulkhead::testing
