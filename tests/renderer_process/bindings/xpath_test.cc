#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

class XPathTest : public ScriptTest {
 protected:
  XPathTest() {
    Load(
        "<ul id=u><li id=a class=x> one <b id=b>1</b></li><li id=c>2</li></ul><ol id=o><li id=d>3</li></ol><svg "
        "id=s></svg>");
    Run("var x = (text, resolver) => { const r = document.evaluate(text, u, resolver), found = [];"
        "if (r.resultType < 4) return r[['numberValue', 'stringValue', 'booleanValue'][r.resultType - 1]];"
        "for (let n; n = r.iterateNext();) found.push(n.id ?? n.nodeValue); return found.join() }");
  }
  std::string X(const std::string& text) { return Eval("x(`" + text + "`)"); }
};

TEST_F(XPathTest, PathsGiveNodesInDocumentOrder) {
  EXPECT_EQ(X("//LI"), "a,c,d");
  EXPECT_EQ(X("//li[1] | ./li[last()]"), "a,c,d");
  EXPECT_EQ(X("(//li)[2]/text()"), "2");
  EXPECT_EQ(X("//b/ancestor::*[2]/following::li"), "d");
  EXPECT_EQ(X("//*[@id='d']/preceding::*[@id]"), "u,a,b,c");
  EXPECT_EQ(X("li[contains(@class, 'x') and normalize-space() = 'one 1']/@class/.."), "a");
}

TEST_F(XPathTest, ValuesConvertAndCompare) {
  EXPECT_EQ(X("sum(//b | //ol) * 2 + count(li) div 4 - -1"), "9.5");
  EXPECT_EQ(X("concat(substring('12345', 1.5, 2.6), translate('abc', 'ab', 'B'), 7 mod 4, name())"), "234Bc3ul");
  EXPECT_EQ(X("//li > 2 and //li != '2' and not(//none = false() = false())"), "true");
}

TEST_F(XPathTest, OtherNamespacesNeedAPrefix) {
  EXPECT_EQ(Eval("x('count(//svg)'), x('//v:svg', () => s.namespaceURI)"), "0 s");
  EXPECT_EQ(Thrown("x('//v:svg')"), "NamespaceError");
}

TEST_F(XPathTest, BadExpressionsAndRequestsAreRefused) {
  for (const std::string text : {"''", "'//li['", "'nope()'", "'1 +'", "'('.repeat(1e5)", "'1' + '-1'.repeat(1e5)"}) {
    EXPECT_EQ(Thrown("x(" + text + ")"), "SyntaxError") << text;
  }
  EXPECT_EQ(Thrown("document.evaluate('1', u, null, XPathResult.FIRST_ORDERED_NODE_TYPE)"), "TypeError");
  EXPECT_EQ(Thrown("const r = document.evaluate('li', u); c.remove(); r.iterateNext()"), "InvalidStateError");
}

TEST_F(XPathTest, TheSerializerDeclaresWhatIsUsed) {
  EXPECT_EQ(Run("s.setAttributeNS('urn:n', 'a', '<\"'); s.append(b, new Comment('c'), '&'); log(new "
                "XMLSerializer().serializeToString(s))"),
            R"(<svg xmlns="http://www.w3.org/2000/svg" id="s" xmlns:ns1="urn:n" ns1:a="&lt;&quot;">)"
            R"(<b xmlns="http://www.w3.org/1999/xhtml" id="b">1</b><!--c-->&amp;</svg>)");
}

}  // namespace

}  // namespace bulkhead::testing
