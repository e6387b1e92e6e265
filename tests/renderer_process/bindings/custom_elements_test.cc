#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

class CustomElementsTest : public ScriptTest {
 protected:
  CustomElementsTest() {
    Run(R"(var Logging = Base => class extends Base {
      static observedAttributes = ['id', 'data-n', 'style'];
      constructor() { super(); log('new', this.attributes.length, this.isConnected) }
      connectedCallback() { log('in') }
      disconnectedCallback() { log('out') }
      adoptedCallback(from, to) { log('adopted', from === document) }
      attributeChangedCallback(name, from, to) { log(name, from, to) }
    }; var A = Logging(HTMLElement); customElements.define('x-a', A))");
  }
};

TEST_F(CustomElementsTest, TheParserConstructsBeforeItAddsAttributes) {
  EXPECT_EQ(Load("<x-a id=p title=t></x-a><script>log(p instanceof A)</script>"), "new 0 false|id null p|in|true");
}

TEST_F(CustomElementsTest, ReactionsRunBeforeEachCallReturns) {
  Load("");
  EXPECT_EQ(Run("const a = new A; a.id = 'x'; log(1); a.dataset.n = 2; log(2); a.style.top = 0; log(3);"
                "document.body.append(a); log(4); new Document().append(a); log(5)"),
            "new 0 false|id null x|1|data-n null 2|2|style null top: 0px;|3|in|4|out|adopted true|in|5");
}

TEST_F(CustomElementsTest, FragmentsAndClonesAreUpgradedButTemplatesAreNot) {
  Load("<template id=t><x-a id=i></x-a></template>");
  EXPECT_EQ(Run("log(t.content.firstChild instanceof A); document.importNode(t.content, true); log('imported');"
                "document.body.innerHTML = '<x-a></x-a>'"),
            "false|new 1 false|id null i|imported|new 0 true|in");
}

TEST_F(CustomElementsTest, DefiningUpgradesInPlaceAndRestyles) {
  Load("<style>:not(:defined) { display: none }</style><x-b id=b></x-b>");
  EXPECT_EQ(Run("const before = b; log(getComputedStyle(b).display); customElements.whenDefined('x-b').then(c => "
                "log(c.name));"
                "class B extends HTMLElement {}; customElements.define('x-b', B); gc();"
                "log(before instanceof B, getComputedStyle(b).display, customElements.getName(B))"),
            "none|true inline x-b|B");
}

TEST_F(CustomElementsTest, BuiltInElementsCanBeCustomized) {
  Load("");
  EXPECT_EQ(Run("customElements.define('x-p', Logging(HTMLParagraphElement), {extends: 'p'});"
                "log(document.createElement('p', {is: 'x-p'}).cloneNode().outerHTML)"),
            "new 0 false|new 0 false|<p is=\"x-p\"></p>");
}

TEST_F(CustomElementsTest, AConstructorThatFailsIsReportedAndItsElementIsNeverDefined) {
  Load("<x-f id=f></x-f>");
  EXPECT_EQ(Run("customElements.define('x-f', class extends HTMLElement { constructor() { super(); throw 1 }"
                "connectedCallback() { log('in') } }); log(f.matches(':defined'))"),
            "Uncaught 1|false");
  EXPECT_TRUE(Run("customElements.define('x-g', class extends HTMLElement { constructor() { super(); this.id = 1 } });"
                  "document.createElement('x-g')")
                  .contains("must not have attributes"));
}

TEST_F(CustomElementsTest, BadDefinitionsAreRefused) {
  EXPECT_EQ(Thrown("customElements.define('plain', class extends HTMLElement {})"), "SyntaxError");
  EXPECT_EQ(Thrown("customElements.define('x-a', class extends HTMLElement {})"), "NotSupportedError");
  EXPECT_EQ(Thrown("customElements.define('x-b', A)"), "NotSupportedError");
  EXPECT_EQ(Thrown("customElements.define('x-b', () => {})"), "TypeError");
  EXPECT_EQ(Thrown("new (class extends HTMLElement {})"), "TypeError");
}

TEST_F(CustomElementsTest, AConstructorCannotWriteIntoTheParser) {
  EXPECT_EQ(Load("<script>customElements.define('x-w', class extends HTMLElement { constructor() { super();"
                 "try { document.write('<p>') } catch (e) { log(e.name) } } })</script><x-w></x-w>"),
            "InvalidStateError");
}

}  // namespace

}  // namespace bulkhead::testing
