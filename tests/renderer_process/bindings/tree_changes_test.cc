#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

using TreeChangesTest = ScriptTest;

TEST_F(TreeChangesTest, LiveCollectionsEqualFreshQueriesAfterRandomChanges) {
  Load(R"(<div id=box></div><table id=table></table><select id=menu></select>)");
  EXPECT_EQ(Run(R"(let seed = 1, wrong = 0;
    const pick = list => list[(seed = seed * 48271 % 2147483647) % list.length];
    const lists = [[document.getElementsByTagName('b'), 'b'], [box.getElementsByClassName('x'), '#box .x'],
                   [box.children, '#box > *'], [table.rows, 'tr'], [menu.options, 'option']];
    const some = () => pick([box, ...box.querySelectorAll('*')]), any = selector => pick(document.querySelectorAll(selector));
    const changes = [
      () => some().insertAdjacentHTML(pick(['afterbegin', 'beforeend']), '<b class=x><i></i><b></b></b>'),
      () => { const one = some(); if (one !== box) one.remove() },
      () => some().classList.toggle('x'),
      () => { const one = some(); if (one !== box) box.moveBefore(one, pick(box.children)) },
      () => table.insertRow(pick([0, -1])), () => any('tr')?.remove(),
      () => menu.add(new Option, any('option')), () => any('option')?.remove(),
    ];
    for (let round = 0; round < 400; ++round) {
      pick(changes)();
      for (const [list, selector] of lists) {
        const fresh = [...document.querySelectorAll(selector)], at = pick([...fresh.keys()]);
        wrong += list[at] !== fresh[at] || list.length !== fresh.length || (round % 9 == 0 && fresh.some((one, i) => list[i] !== one));
      }
    }
    log(wrong))"),
            "0");
}

TEST_F(TreeChangesTest, MoveBeforeKeepsStateAndReportsTheMove) {
  Load(R"(<div><x-a id=part><input id=field><style id=rules></style></x-a></div><p id=to></p>)");
  EXPECT_EQ(
      Run(R"(customElements.define('x-a', class extends HTMLElement { connectedMoveCallback() { log('moved') } disconnectedCallback() { log('gone') } });
    field.focus();
    new MutationObserver(records => log(records.length)).observe(document.body, {childList: true, subtree: true});
    const sheet = rules.sheet;
    to.moveBefore(part, null);
    log(document.activeElement.id, to.firstChild.id, rules.sheet === sheet))"),
      "moved|field part true|2");
  EXPECT_EQ(Run(R"(to.attachShadow({mode: 'open'}).moveBefore(part, null); log(document.getElementById('field')))"),
            "moved|null|1");
  EXPECT_EQ(Thrown(R"(to.moveBefore(document.createElement('p'), null))"), "HierarchyRequestError");
}

TEST_F(TreeChangesTest, ARangeFollowsItsNodesToAnotherDocument) {
  EXPECT_EQ(Run(R"(const box = document.createElement('p'), range = new Range;
    box.append('a');
    range.selectNodeContents(box);
    new Document().adoptNode(box).firstChild.remove();
    log(range.endOffset))"),
            "0");
}

TEST_F(TreeChangesTest, LongListsOfAttributesAndListenersWorkLikeShortOnes) {
  EXPECT_EQ(Run(R"(const p = document.createElement('p');
    for (let i = 0; i < 200; ++i) p.setAttribute('a' + i % 100, i);
    p.removeAttribute('a3');
    log(p.attributes.length, p.getAttribute('a3'), p.getAttribute('a4'), p.getAttribute('a99')))"),
            "99 null 104 199");
  EXPECT_EQ(Run(R"(const heard = [], all = Array.from({length: 200}, (_, i) => () => heard.push(i));
    for (const one of [...all, ...all]) p.addEventListener('a', one);
    for (const one of all.slice(1, -1)) p.removeEventListener('a', one);
    p.addEventListener('a', all[7]);
    p.dispatchEvent(new Event('a'));
    log(heard.join()))"),
            "0,199,7");
}

TEST_F(TreeChangesTest, SmallRulesOfTheDom) {
  Load(R"(<p dir=auto translate=no><b id=inner>1 &#x5D0;</b></p><table id=table><caption></caption><tr></table>)");
  EXPECT_EQ(Eval(R"(new Document().constructor.name, new Document().createCDATASection('ab').splitText(1).nodeName)"),
            "Document #cdata-section");
  EXPECT_EQ(Thrown(R"(document.createCDATASection(''))"), "NotSupportedError");
  EXPECT_EQ(Thrown(R"(document.createProcessingInstruction('\xB7a', ''))"), "InvalidCharacterError");
  EXPECT_EQ(Eval(R"(document.implementation.createDocument(null, undefined).documentElement.tagName)"), "undefined");
  EXPECT_EQ(Eval(R"(document.createTreeWalker(document, -1, node => node.id == 'inner').firstChild())"), "null");
  EXPECT_EQ(Eval(R"(document.createEvent('HashChangeEvent').constructor.name)"), "HashChangeEvent");
  EXPECT_EQ(Thrown(R"(document.createEvent('Nonsense'))"), "NotSupportedError");
  EXPECT_EQ(Thrown(R"(addEventListener('a', () => {}, {signal: null}))"), "TypeError");
  EXPECT_EQ(Eval(R"(inner.matches(':dir(rtl)'), inner.translate)"), "true false");
  EXPECT_EQ(Run(R"(table.tHead = document.createElement('thead'); log(table.lastChild.previousSibling.tagName))"),
            "THEAD");
  EXPECT_EQ(
      Run(R"(inner.ariaLabel = 'a'; inner.ariaOwnsElements = [table]; log(inner.getAttribute('aria-label'), inner.ariaOwnsElements[0].id))"),
      "a table");
  EXPECT_EQ(Run(R"(inner.setAttribute('aria-owns', 'inner'); log(inner.ariaOwnsElements[0].id))"), "inner");
}

TEST_F(TreeChangesTest, TheParserReopensFormattingAsItWasWritten) {
  Load(R"(<p><b id=old><script>old.id = 'new'</script></p>text)");
  EXPECT_EQ(Eval(R"(document.querySelectorAll('b')[1].id)"), "old");
}

TEST_F(TreeChangesTest, TheParserFindsEndTagsBelowManyOpenElements) {
  EXPECT_EQ(Run(R"(const spans = '<span>'.repeat(99), box = document.createElement('div');
    box.innerHTML = `<x-a><div>${spans}</x-a></x-a></div>a${spans}</li></x-a>b<ul><li>${spans}</h1><li>c`;
    log(box.childNodes.length, box.firstChild.childNodes[1].data, box.lastChild.children.length))"),
            "3 a 2");
}

TEST_F(TreeChangesTest, PagesCanAskWhatIsSupported) {
  EXPECT_EQ(Run(R"(var make = tag => document.createElement(tag))"), "");
  EXPECT_EQ(
      Eval(
          R"(make('link').relList.supports('modulePreload'), make('link').relList.supports('prefetch'), make('iframe').sandbox.supports('allow-forms'))"),
      "true false true");
  EXPECT_EQ(Thrown(R"(make('p').classList.supports('a'))"), "TypeError");
  EXPECT_EQ(Run(R"(make('img').decode().catch(error => log(error.name)))"), "EncodingError");
}

TEST_F(TreeChangesTest, ASlotHearsOfAChildThatCameAndWent) {
  Load("<p id=host><template shadowrootmode=open><slot></slot></template></p>");
  EXPECT_EQ(Run(R"(host.shadowRoot.onslotchange = () => log('change'); host.appendChild(new Text).remove())"),
            "change");
  EXPECT_EQ(Run(R"(host.appendChild(document.createElement('b')).slot = 'other')"), "change");
}

}  // namespace
}  // namespace bulkhead::testing
