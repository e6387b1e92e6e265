#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

class ShadowDomTest : public ScriptTest {
 protected:
  // `root` is then the shadow root of #host.
  void Attach(const std::string& page, const std::string& shadow, const std::string& options = "mode: 'open'") {
    Load(page);
    EXPECT_EQ(Run("var root = host.attachShadow({" + options + "}); root.innerHTML = `" + shadow +
                  "`;"
                  "var $ = id => root.getElementById(id), names = list => list.map(n => n.id || n.nodeName).join();"
                  "var top_of = element => getComputedStyle(element).top"),
              "");
  }
};

TEST_F(ShadowDomTest, IdsAndQueriesStayInTheirTree) {
  Attach("<div id=host></div>", "<p id=inner></p>");
  EXPECT_EQ(
      Eval("document.getElementById('inner'), document.querySelector('p'), root.querySelector(':host > #inner').id"),
      "null null inner");
  EXPECT_EQ(
      Eval(
          "$('inner').isConnected, $('inner').getRootNode() === root, root.getRootNode({composed: true}) === document"),
      "true true true");
  EXPECT_EQ(Thrown("host.attachShadow({mode: 'open'})"), "NotSupportedError");
  EXPECT_EQ(Thrown("root.append(host)"), "HierarchyRequestError");
}

TEST_F(ShadowDomTest, SlotsTakeChildrenByNameAndSignalChanges) {
  Attach("<div id=host><i id=a slot=x></i><i id=b></i></div>", "<slot id=x name=x><u></u></slot><slot id=rest></slot>");
  EXPECT_EQ(Eval("names($('x').assignedNodes()), b.assignedSlot.id"), "a rest");
  EXPECT_EQ(Run("root.onslotchange = e => log(e.target.id, names(e.target.assignedNodes({flatten: true})));"
                "a.slot = ''; log('set')"),
            "set|x U|rest a,b");
  EXPECT_EQ(Run("a.remove()"), "rest b");
}

TEST_F(ShadowDomTest, ManualSlotsTakeWhatTheyAreGiven) {
  Attach("<div id=host><i id=a></i><i id=b></i></div>", "<slot id=s></slot>", "mode: 'open', slotAssignment: 'manual'");
  EXPECT_EQ(Run("log(a.assignedSlot); $('s').assign(b, a); log(names($('s').assignedNodes()))"), "null|b,a");
}

TEST_F(ShadowDomTest, EventsAreRetargetedAndOnlyComposedOnesLeave) {
  Attach("<div id=host><i id=light></i></div>", "<p id=p><slot></slot></p>", "mode: 'closed'");
  Run("for (const at of [root, host]) at.addEventListener('x', e => log(e.target.id, e.eventPhase, "
      "e.composedPath().length))");
  EXPECT_EQ(Run("$('p').dispatchEvent(new Event('x', {bubbles: true}))"), "p 3 2");
  EXPECT_EQ(Run("$('p').dispatchEvent(new Event('x', {composed: true}))"), "host 2 5");
  EXPECT_EQ(Run("light.dispatchEvent(new Event('x', {bubbles: true}))"), "light 3 9|light 3 6");
}

TEST_F(ShadowDomTest, FocusMovesInsideAComponentUnseen) {
  Attach("<div id=host></div>", "<input id=a><input id=b>", "mode: 'open', delegatesFocus: true");
  EXPECT_EQ(Run("document.addEventListener('focusin', e => log(e.target.id)); host.focus(); $('b').focus();"
                "log(document.activeElement.id, root.activeElement.id, host.matches(':focus'))"),
            "host|host b true");
}

TEST_F(ShadowDomTest, StylesAreScopedAndTheOuterTreeWins) {
  Attach(
      "<style>p { top: 1px } #host { left: 1px; right: 1px !important } #host::part(x) { bottom: 1px }</style>"
      "<div id=host><p id=light></p><b id=bold></b></div>",
      "<style>:host { top: 2px; left: 2px; right: 2px !important } ::slotted(*) { top: 3px } #p { bottom: 2px }"
      ":host(.on) p { top: 4px } div { top: 9px }</style><p id=p part=x></p><slot></slot>");
  EXPECT_EQ(Eval("[host, $('p'), light, bold].map(top_of).join()"), "2px,auto,1px,3px");
  EXPECT_EQ(Eval("getComputedStyle(host).left, getComputedStyle(host).right, getComputedStyle($('p')).bottom"),
            "1px 2px 1px");
  EXPECT_EQ(
      Run("host.className = 'on'; log(top_of($('p'))); root.firstChild.remove(); log(top_of(host), top_of(bold))"),
      "4px|auto auto");
}

TEST_F(ShadowDomTest, SlottedChildrenInheritFromTheirSlot) {
  Attach("<div id=host><i id=a></i></div>",
         "<slot style='font-size: 7px'></slot><slot name=n style='font-size: 9px'></slot>");
  EXPECT_EQ(Run("for (a.slot of ['', 'n', 'none']) log('<' + getComputedStyle(a).fontSize + '>')"), "<7px>|<9px>|<>");
}

TEST_F(ShadowDomTest, DeclarativeRootsRoundTrip) {
  const std::string inner = R"(<template shadowrootmode="open" shadowrootserializable=""><b>in</b></template>light)";
  Load("<div id=host>" + inner + "</div>");
  EXPECT_EQ(Eval("host.innerHTML, host.shadowRoot.innerHTML"), "light <b>in</b>");
  EXPECT_EQ(Eval("host.getHTML({serializableShadowRoots: true})"), inner);
  EXPECT_EQ(
      Run("const html = '<p>' + host.getHTML({serializableShadowRoots: true}), d = document.createElement('div');"
          "d.innerHTML = html; log(d.firstChild.shadowRoot); d.setHTMLUnsafe(html); log(d.firstChild.shadowRoot.mode)"),
      "null|open");
}

TEST_F(ShadowDomTest, AdoptedSheetsAreSharedAndLive) {
  Attach("<div id=host></div>", "<p id=p></p>");
  EXPECT_EQ(
      Run("const sheet = new CSSStyleSheet; sheet.replaceSync('p { top: 1px }'); root.adoptedStyleSheets.push(sheet);"
          "log(top_of($('p'))); sheet.cssRules[0].style.top = '2px'; log(top_of($('p')));"
          "root.adoptedStyleSheets = []; log(top_of($('p')))"),
      "1px|2px|auto");
  EXPECT_EQ(Thrown("root.adoptedStyleSheets.push({})"), "TypeError");
}

}  // namespace

}  // namespace bulkhead::testing
