#include <algorithm>
#include <thread>
#include <vector>

#include "renderer_process/dom/character_data.h"
#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::bindings {
namespace {

using RealmTest = testing::ScriptTest;

constexpr WorldId kIsolated{1};

TEST_F(RealmTest, TwoFramesHaveTheirOwnGlobals) {
  testing::ScriptPage other("http://b.test/");
  Run("var mine = 1; URL.prototype.extra = 1");
  EXPECT_EQ(other.Run("log(typeof mine, new URL('a:b').extra, location.host)"), "undefined undefined b.test");
}

TEST_F(RealmTest, WorldsShareTheDomButNoScriptObject) {
  Load("<p id=p>text</p>");
  Run("var mine = 1; p.expando = 1; p.onclick = () => {}; Element.prototype.getAttribute = null");
  EXPECT_EQ(page_.Run("console.log(typeof mine, p.expando, p.onclick, p.getAttribute('id'), p === p, "
                      "document.defaultView === window);"
                      "p.textContent = 'changed'",
                      kIsolated),
            "undefined undefined null p true true");
  EXPECT_EQ(Eval("p.textContent, p.expando"), "changed 1");
}

TEST_F(RealmTest, AnEventCarriesOnlyACopyIntoAnotherWorld) {
  page_.Run(
      "addEventListener('ping', (e) => console.log(e.detail, e.detail.constructor === Object, e instanceof Event))",
      kIsolated);
  EXPECT_EQ(Run("dispatchEvent(new CustomEvent('ping', { detail: { n: 1 } }))"), "{n: 1} true true");
}

TEST_F(RealmTest, AWrapperKeepsItsPropertiesWhileItsObjectLives) {
  Load("<p id=p></p>");
  for (const WorldId world : {WorldId::kMain, kIsolated}) {
    page_.Run("p.expando = 1; var map = new WeakMap([[document.body, 2]]); document.head; gc({ type: 'minor' })",
              world);
    engine_.CollectGarbage();
    EXPECT_EQ(page_.Run("console.log(p.expando, map.get(document.body), document.head.localName)", world), "1 2 head");
  }
}

TEST_F(RealmTest, ACycleThroughScriptAndTheDomIsCollected) {
  for (const WorldId world : {WorldId::kMain, kIsolated}) {
    page_.Run(R"(var weak = (() => {
      const node = document.createElement('div');
      node.addEventListener('click', () => node);
      node.self = node;
      return new WeakRef(node);
    })())",
              world);
    // From a task of V8's, so that nothing stale on the stack can hold it.
    page_.Run("gc({ type: 'major', execution: 'async' })", world);
    message_loop_.RunUntilIdle();
    EXPECT_EQ(page_.Run("console.log(weak.deref())", world), "undefined");
  }
}

TEST_F(RealmTest, GarbageThatOwnsMuchTextBringsOnACollection) {
  // Several, since a stale pointer on the stack may keep one alive.
  std::vector<WeakPersistent<dom::Text>> garbage(16);
  for (auto& text : garbage) text = &page_.Window().GetDocument().CreateTextNode("a");
  Run("var text = 'x'.repeat(2 ** 20); for (let round = 0; round < 400; round++) setTimeout(() => new Text(text))");
  EXPECT_TRUE(std::ranges::any_of(garbage, [](const auto& text) { return !text; }));
}

TEST_F(RealmTest, PendingCallbacksSurviveACollection) {
  EXPECT_EQ(Run(R"(
    setTimeout((box) => log(box.n), 5, { n: 1 });
    requestAnimationFrame(() => log('frame'));
    (({ port1, port2 }) => { port1.onmessage = ({ data }) => log(data); port2.postMessage([2]) })(new MessageChannel);
    gc())"),
            "[2]|1|frame");
}

TEST_F(RealmTest, NothingRunsInADetachedWindow) {
  page_.RunClassicScript({.source = "setTimeout(log, 0, 'timer'); postMessage(1); onmessage = log"});
  page_.Window().Detach();
  EXPECT_EQ(Run("log('script')"), "");
}

TEST_F(RealmTest, AnotherThreadCanStopAnEndlessScript) {
  const std::jthread other([this] { engine_.RequestInterrupt([this] { engine_.TerminateScript(); }); });
  EXPECT_EQ(Run("try { for (;;); } finally { log('finally') }"), "");
  EXPECT_EQ(Eval("'alive'"), "alive");
}

TEST_F(RealmTest, StoppingWhenNoScriptRunsSparesTheNext) {
  engine_.TerminateScript();
  EXPECT_EQ(Eval("'alive'"), "alive");
}

TEST_F(RealmTest, AContextThatIsMadeWhileScriptIsBeingStoppedIsWhole) {
  engine_.TerminateScript();
  WindowRealm(page_.Window(), WorldId{1}).RunClassicScript({.source = "for (;;);"});
  EXPECT_EQ(page_.Run("console.log(window === self, document instanceof Node)", WorldId{1}), "true true");
}

TEST_F(RealmTest, WhatIsFirstTouchedWithAFullStackIsWhole) {
  EXPECT_EQ(Run(R"(let name = 'Node', found;
    const touch = () => { found = window[name] }, dive = () => { try { dive() } catch { touch() } };
    touch(); name = 'HTMLTableCellElement'; dive();
    log(Object.getPrototypeOf(found) === HTMLElement))"),
            "true");
}

TEST_F(RealmTest, EndlessRecursionThroughTheBindingsIsAnException) {
  EXPECT_EQ(Thrown("const text = { toString: () => btoa(text) }; btoa(text)"), "RangeError");
  page_.Run("addEventListener('a', () => dispatchEvent(new Event('a'))); dispatchEvent(new Event('a'))");
  EXPECT_FALSE(page_.errors.empty());
  EXPECT_EQ(Eval("'alive'"), "alive");
}

}  // namespace
}  // namespace bulkhead::bindings
