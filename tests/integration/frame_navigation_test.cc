// How a frame's documents come and go: document.open(), javascript: URLs, unloading, and document.domain.
#include "tests/integration/frames_test.h"

namespace bulkhead::testing {

using FrameNavigationTest = FramesTest;

TEST_F(FrameNavigationTest, OpeningADocumentStopsItsNavigationAndGivesItTheWritersUrl) {
  server_.Route("/never", HttpReply("", {}, 204));
  EXPECT_EQ(InPage(R"(const element = add({src: '/never'}), d = element.contentDocument, seen = [];
    element.onload = () => seen.push('load');
    d.write('<p>first');
    await frame({src: '/plain'});
    seen.push(d.URL === location.href, d.readyState);
    d.write(' second'); d.close();
    await next(element, 'load');
    return [...seen, element.contentDocument.body.textContent, d.open('', 'side', '').opener === frames[0]].join())"),
            "true,loading,load,first second,true");
}

TEST_F(FrameNavigationTest, APagesLoadWaitsForAFrameThatItHasWrittenTo) {
  server_.Route("/late.js", HttpReply("parent.ran = true", {"Content-Type: text/javascript"}));
  EXPECT_EQ(InPage(R"(return await ask({srcdoc: `<iframe></iframe><script>
    frames[0].document.write('<script src=/late.js><\\/script>'); frames[0].document.close();
    onload = () => parent.postMessage(window.ran)<\/script>`}))"),
            "true");
}

TEST_F(FrameNavigationTest, AJavaScriptUrlsStringBecomesTheDocument) {
  EXPECT_EQ(InPage(R"(const blank = await frame({src: 'javascript:void (parent.ran = true)'});
    const element = await frame({src: '/plain'}), w = element.contentWindow, before = history.length;
    w.onbeforeunload = () => { window.asked = true };
    w.location = 'javascript:"<p>made"'; await next(element, 'load');
    const seen = [ran, window.asked, w.document.body.textContent, w.location.pathname, history.length - before];
    w.location.reload(); await next(element, 'load');
    return [...seen, w.document.body.textContent].join())"),
            "true,,made,/plain,0,plain");
}

TEST_F(FrameNavigationTest, WhatIsWrittenToAFrameOutlastsItsJavaScriptUrl) {
  EXPECT_EQ(InPage(R"(const element = add({src: 'javascript:"lost"'});
    element.contentDocument.write('kept'); element.contentDocument.close();
    await frame({src: '/plain'});
    return element.contentDocument.body.textContent)"),
            "kept");
}

TEST_F(FrameNavigationTest, ADocumentThatIsGoingHearsOfItInOrderAndCanStartNothing) {
  EXPECT_EQ(InPage(R"(const element = await frame({srcdoc: '<iframe></iframe>'}), w = element.contentWindow, seen = [];
    w[0].onbeforeunload = () => { seen.push('inner') };
    w.onbeforeunload = () => 'stay';
    w.addEventListener('beforeunload', event => { seen.push(event.returnValue); w.location = '/run' });
    w.onpagehide = () => { w.document.open(); seen.push(!!w.document.body, w.open()) };
    w.document.onvisibilitychange = () => seen.push(w.document.visibilityState);
    w.location = '/plain'; await next(element, 'load');
    return [...seen, w.location.pathname].join())"),
            "stay,inner,true,,hidden,/plain");
}

TEST_F(FrameNavigationTest, ABlankFramesLoadEventComesBeforeTheParsersNextScript) {
  EXPECT_EQ(InPage(R"(return await ask({srcdoc: `<iframe name=first onload="window.loaded = true"></iframe><script>
    first.frameElement.name = 'second'; parent.postMessage([window.loaded, frames[0].name].join())<\/script>`}))"),
            "true,first");
}

TEST_F(FrameNavigationTest, APopupHasItsFeaturesAndKeepsItsLastWindow) {
  EXPECT_EQ(InPage(R"(const popup = open('/plain', '', 'WIDTH = 321.5, innerHeight=5,screenx=40');
    await next(popup, 'load');
    const seen = [popup.innerWidth, popup.innerHeight, popup.screenX, popup.menubar.visible, menubar.visible,
                  popup.menubar === popup.menubar, navigator.plugins.length];
    popup.close();
    await next(popup, 'pagehide'); await frame({src: '/plain'});
    return [...seen, popup.document.body.textContent].join())"),
            "321,100,40,false,true,true,0,plain");
}

TEST_F(FrameNavigationTest, ATargetIsChosenFromTheWindowWhoseMethodItIs) {
  EXPECT_EQ(InPage(R"(const element = add({}), w = element.contentWindow;
    const same = w.open('/plain', '_self', 'noopener') === w;
    await next(element, 'load');
    document.body.innerHTML = '<a href="' + run(origin, 'opener.postMessage(name)') + '" rel=opener target="\n<secret>"></a>';
    document.links[0].click();
    return [same, (await next()).data].join())"),
            "true,");
}

TEST_F(FrameNavigationTest, AFunctionOfAReplacedDocumentReachesTheNextWindowOnlyIfThatIsOfItsOrigin) {
  EXPECT_EQ(InPage("const sibling = '" + server_.UrlOf("", "www.a.test") + R"(', seen = [];
    const element = await frame({src: run(origin, `parent.uses = [() => navigator, () => localStorage, () => origin,
      () => setTimeout('1'), () => location.href, () => addEventListener('x', null), () => window.document.URL,
      () => self.document.URL]`)});
    for (const host of [origin, sibling, other]) {
      element.src = host + '/plain'; await next(element, 'load');
      seen.push([...new Set(uses.map(thrown))]);
    }
    return seen.join(' '))"),
            "nothing SecurityError SecurityError");
}

TEST_F(FrameNavigationTest, ACallbackBelongsToTheWindowThatMadeIt) {
  EXPECT_EQ(InPage(R"(const a = add({}).contentWindow, b = add({}).contentWindow, fail = new b.Function('throw 1');
    let count = 0;
    b.onerror = () => ++count > 0;
    a.addEventListener('x', fail); a.dispatchEvent(new Event('x'));
    a.queueMicrotask(fail); a.setTimeout(fail); a.requestAnimationFrame(fail);
    await new Promise(resolve => a.requestAnimationFrame(() => a.setTimeout(resolve)));
    return count)"),
            "4");
}

TEST_F(FrameNavigationTest, DocumentDomainJoinsOnlyThoseOfOneSiteThatBothSetIt) {
  EXPECT_EQ(InPage("const sibling = '" + server_.UrlOf("", "www.a.test") + R"(', blank = add({}).contentWindow;
    const joined = (await frame({src: run(sibling, 'document.domain = "a.test"')})).contentWindow;
    const apart = (await frame({src: sibling + '/plain'})).contentWindow, own = (await frame({src: '/plain'})).contentWindow;
    const reach = () => [joined, apart, own, blank].map(w => thrown(() => w.document) === 'nothing');
    const seen = [reach(), ...['test', 'b.test', 'www.a.test', 'a.test:1'].map(d => thrown(() => document.domain = d))];
    document.domain = 'a.test';
    return [...seen, reach(), thrown(() => joined.document.open())].join(' '))"),
            "false,false,true,true SecurityError SecurityError SecurityError SecurityError true,false,false,true "
            "SecurityError");
}

TEST_F(FrameNavigationTest, ASecurePageIsKeyedByItsOriginUnlessItSaysOtherwise) {
  const std::string tell = "<script>console.log(originAgentCluster)</script>";
  Page(tell);
  server_.Route("/site", HttpReply(tell, {"Content-Type: text/html", "Origin-Agent-Cluster: ?0"}));
  const auto answer_at = [this](const char* path) {
    return Subprocess({BrowserPath(), "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
                       server_.UrlOf(path, "localhost")})
        .ReadLine();
  };
  EXPECT_EQ(answer_at("/") + answer_at("/site"), "truefalse");
}

TEST_F(FrameNavigationTest, AnotherOriginsWindowDescribesItsShortList) {
  EXPECT_EQ(InPage(R"(const w = (await frame({src: other + '/plain'})).contentWindow;
    const {get, set, enumerable} = Object.getOwnPropertyDescriptor(w, 'location');
    return [get.name, set.length, enumerable, get.call(w) === w.location, w.postMessage.name, w.postMessage.length,
            Object.getOwnPropertyNames(w.location)].join())"),
            "get location,1,false,true,postMessage,1,href,replace,then");
}

TEST_F(FrameNavigationTest, ALocationCannotBeDisguisedAndIsBlankOnceItsFrameHasGone) {
  EXPECT_EQ(
      InPage(R"(const element = await frame({src: '/plain'}), {location: place, history: past} = element.contentWindow;
    const seen = [() => Object.defineProperty(place, 'valueOf', {value: 1}), () => Object.setPrototypeOf(place, {}),
                  () => place.protocol = '1', () => Object.defineProperty(window, 0, {value: 1})].map(thrown);
    element.remove();
    return [...seen, place.href, thrown(() => past.state)].join())"),
      "TypeError,TypeError,SyntaxError,TypeError,about:blank,SecurityError");
}

}  // namespace bulkhead::testing
