#include "tests/integration/frames_test.h"

namespace bulkhead::testing {

TEST_F(FramesTest, ABlankFrameIsThereAtOnceWithItsParentsOriginAndBase) {
  EXPECT_EQ(InPage(R"(let loads = 0;
    const {contentWindow: w, contentDocument: d} = add({name: 'inner', onload: () => loads++});
    return [loads, d.readyState, d.URL, d.baseURI === location.href, w.origin === origin, w === inner, w === frames[0],
            d instanceof w.Document, d.body instanceof HTMLElement, w.frameElement instanceof HTMLElement].join())"),
            "1,complete,about:blank,true,true,true,true,true,false,true");
}

TEST_F(FramesTest, SrcdocBlobAndDataFramesHaveTheOriginsThatTheStandardGives) {
  EXPECT_EQ(InPage(R"(const tell = '<script>parent.postMessage(origin === "null", "*")<\/script>';
    const blob = URL.createObjectURL(new Blob([tell], {type: 'text/html'}));
    return [await ask({srcdoc: tell}), await ask({src: blob}), await ask({src: 'data:text/html,' + tell})].join())"),
            "false,false,true");
}

TEST_F(FramesTest, AFrameCanBeWrittenTo) {
  EXPECT_EQ(InPage(R"(const element = add({}), d = element.contentDocument;
    d.open(); d.write('<p>written'); d.close();
    await next(element, 'load');
    return d.body.textContent)"),
            "written");
}

TEST_F(FramesTest, AnotherOriginShowsOnlyTheShortListWhetherOrNotItSharesTheRenderer) {
  for (const std::string host : {"www.a.test", "b.test"}) {
    EXPECT_EQ(InPage("const element = await frame({src: '" + server_.UrlOf("/plain", host) + R"('});
      const w = element.contentWindow, getter = Object.getOwnPropertyDescriptor(window, 'document').get;
      const refused = [() => w.document, () => w.x = 1, () => w.location.href, () => w[0], () => delete w.close,
                       () => getter.call(w), () => addEventListener.call(w, 'x', null), () => setTimeout.call(w, '1'),
                       () => Object.defineProperty(w, 'x', {value: 1}), () => w.location.assign, () => 'x' in w,
                       () => Object.getOwnPropertyDescriptor(w, 'document'), () => Object.getOwnPropertyDescriptor(w, 0),
                       () => Object.getOwnPropertyDescriptor(w.location, 'hash')];
      return [refused.map(thrown).includes('nothing'), thrown(refused[0]), element.contentDocument, w.closed, w.length,
              w.parent === window, w.self === w, w.location === w.location, w.postMessage === w.postMessage,
              w.postMessage instanceof Function, await Promise.resolve(w) === w, Object.getPrototypeOf(w)].join())"),
              "false,SecurityError,,false,0,true,true,true,true,true,true,")
        << host;
  }
}

TEST_F(FramesTest, TheTreeIsVisibleAcrossRenderersInBothDirections) {
  EXPECT_EQ(InPage(R"(window.secret = 7;
    const grandchild = run(origin, 'top.postMessage([top.secret, name, parent.length, top[0].deep === window].join(), "*")');
    const child = run(other, `onload = () => document.body.innerHTML = '<iframe name=deep src="${grandchild}"></iframe>'`);
    return await ask({src: child}) + ',' + (frames[0][0].parent === frames[0]))"),
            "7,deep,1,true,true");
}

TEST_F(FramesTest, AProxyFollowsItsFrameThroughRenderers) {
  EXPECT_EQ(InPage(R"(const element = await frame({src: '/plain'}), w = element.contentWindow, seen = [];
    for (const url of [other + '/plain', '/plain?2', other + '/echo', 'about:blank']) {
      w.location = url;
      await next(element, 'load');
      seen.push(w === element.contentWindow && thrown(() => w.document.body));
    }
    return seen.join())"),
            "SecurityError,nothing,SecurityError,nothing");
}

TEST_F(FramesTest, LargeMessagesAndPortsCrossRenderersAndReturn) {
  EXPECT_EQ(
      InPage(R"(const w = (await frame({src: other + '/echo'})).contentWindow, {port1, port2} = new MessageChannel;
    w.postMessage('lost', 'http://c.test');
    w.postMessage({text: 'x'.repeat(3e7), when: new Date(5)}, other, [port2]);
    const {data, ports, origin: from, source} = await next();
    ports[0].postMessage('round'); port1.start();
    return [data.text.length, +data.when, from === other, source === w, (await next(port1)).data].join())"),
      "30000000,5,true,true,round");
}

TEST_F(FramesTest, TheSandboxAttributeTakesAwayWhatItDoesNotGiveBack) {
  EXPECT_EQ(InPage(R"(const src = run(origin, `let storage = 'yes'; try { localStorage } catch { storage = 'no' }
      const popup = open(); top.location = '/plain';
      parent.postMessage([origin === 'null', storage, document.cookie, popup].join(), '*')`);
    document.cookie = 'a=1';
    const silent = await frame({sandbox: 'allow-same-origin', srcdoc: '<script>parent.ran = true<\/script>'});
    return [window.ran, !!silent.contentDocument, await ask({sandbox: 'allow-scripts', src})].join())"),
            ",true,true,no,,");
  EXPECT_THAT(server_.RequestsFor("/plain"), ::testing::IsEmpty());
}

TEST_F(FramesTest, APageThatForbidsFramingOrFailsLooksLikeAnyOtherOrigin) {
  const std::string page = "<script>parent.shown = true</script>";
  server_.Route("/deny", HttpReply(page, {"Content-Type: text/html", "X-Frame-Options: DENY"}));
  server_.Route("/none",
                HttpReply(page, {"Content-Type: text/html", "Content-Security-Policy: frame-ancestors b.test"}));
  server_.Route("/self", HttpReply("", {"Content-Type: text/html", "X-Frame-Options: DENY",
                                        "Content-Security-Policy: frame-ancestors 'self'"}));
  EXPECT_EQ(InPage(R"(const seen = [];
    for (const src of ['/deny', '/none', '/self', 'http://nowhere.invalid/']) seen.push(!!(await frame({src})).contentDocument);
    return seen + ' ' + window.shown)"),
            "false,false,true,false undefined");
}

TEST_F(FramesTest, AnotherSitesFrameGetsNoLaxCookiesAndStorageOfItsOwn) {
  EXPECT_EQ(InPage(R"(document.cookie = 'lax=1; SameSite=Lax'; localStorage.mine = 1;
    const inner = run(origin, 'top.postMessage([document.cookie, localStorage.length].join(), "*")');
    const outer = run(other, `onload = () => document.body.innerHTML = '<iframe src="${inner}"></iframe>'`);
    return await ask({src: inner}) + ' ' + await ask({src: outer}))"),
            "lax=1,1 ,0");
  EXPECT_EQ(server_.RequestsFor("/run").back().Header("Cookie"), "(none)");
}

TEST_F(FramesTest, AFrameHasTheSizeOfItsElementsContentBox) {
  EXPECT_EQ(InPage(R"(const style = 'width: 123px; height: 45px; padding: 5px';
    const local = add({style}).contentWindow;
    const tell = 'onresize = () => parent.postMessage(innerWidth + "x" + innerHeight, "*"); onresize()';
    const first = await ask({style, src: run(other, tell)});
    document.body.lastChild.style.width = '200px';
    return [local.innerWidth, local.matchMedia('(height: 45px)').matches, first, (await next()).data].join())"),
            "123,true,123x45,200x45");
}

TEST_F(FramesTest, AFrameMayRemoveItselfWhileItsScriptRuns) {
  EXPECT_EQ(InPage(R"(return await ask({srcdoc: `<script>const p = parent; frameElement.remove();
    setTimeout(() => p.postMessage('timer')); fetch('/plain').catch(() => {});
    p.report = [closed, parent, p.length].join(); p.eval('postMessage(report)')<\/script><p>more`}))"),
            "true,,0");
}

TEST_F(FramesTest, DepthAndCountHaveLimits) {
  EXPECT_EQ(InPage(R"(let depth = 0;
    for (let d = document; d; d = d.body.appendChild(d.createElement('iframe')).contentDocument) depth++;
    document.body.replaceChildren();
    for (let i = 0; i < 1000; i++) add({});
    return [depth - 1, length].join())"),
            "32,999");
}

TEST_F(FramesTest, UnloadListenersRunAndTheirWritesAreKeptWhenTheRendererChanges) {
  Page(
      "<script>onpagehide = () => localStorage.left = 'hide'; onunload = () => localStorage.left += ' unload';"
      "onload = () => localStorage.left ? console.log(localStorage.left) : location = '" +
      server_.UrlOf("/back", "b.test") + "'</script>");
  Page("<script>setTimeout(() => location = '" + server_.UrlOf("/") + "', 200)</script>", "/back");
  EXPECT_EQ(Subprocess(Command({server_.UrlOf("/")})).ReadLine(), "hide unload");
}

TEST_F(FramesTest, APopupKnowsItsOpenerAndKeepsWhatWasSetOnItsFirstWindow) {
  EXPECT_EQ(InPage(R"(sessionStorage.copied = 1;
    const popup = open(run(origin, 'opener.postMessage([name, given, sessionStorage.copied].join(), "*")'), 'side');
    popup.given = 'given';
    const {data} = await next();
    const again = open('', 'side') === popup;
    popup.close();
    return [data, again, popup.closed, open('', 'side') === popup].join())"),
            "side,given,1,true,true,false");
}

TEST_F(FramesTest, APopupOfAnotherSiteCanCloseItself) {
  EXPECT_EQ(InPage(R"(const popup = open(run(other, 'opener.postMessage(1, "*"); close()'));
    await next();
    while (!popup.closed) await new Promise(resolve => setTimeout(resolve));
    return popup.length)"),
            "0");
}

TEST_F(FramesTest, LinksAndFormsGoToTheFrameThatTheyName) {
  EXPECT_EQ(InPage(R"(const element = add({name: 'there'});
    document.body.insertAdjacentHTML('beforeend', '<a href=/plain?a target=there></a><form action=/plain target=there><input name=f></form>');
    document.links[0].click(); await next(element, 'load');
    const first = there.location.search;
    document.forms[0].submit(); await next(element, 'load');
    return first + there.location.search)"),
            "?a?f=");
}

TEST_F(FramesTest, ABroadcastReachesTheOriginsOtherChannelsOnly) {
  EXPECT_EQ(InPage(R"(const channel = new BroadcastChannel('c'), twin = new BroadcastChannel('c'), heard = [];
    channel.onmessage = ({data}) => heard.push(data);
    await frame({src: run(other, 'new BroadcastChannel("c").postMessage("foreign")')});
    channel.postMessage('own'); await next(twin);
    new BroadcastChannel('d').postMessage('other name');
    const result = open(run(origin, 'new BroadcastChannel("c").postMessage(`opener ${opener}`)'), '', 'noopener');
    await next(channel);
    channel.close();
    return [result, heard, thrown(() => channel.postMessage(1))].join())"),
            ",opener null,InvalidStateError");
}

TEST_F(FramesTest, AReferrerPolicyHoldsWhereverItIsGiven) {
  server_.Route("/private", HttpReply("<script>fetch('/by-header').then(() => parent.postMessage(1))</script>",
                                      {"Content-Type: text/html", "Referrer-Policy: no-referrer"}));
  Page("<meta name=referrer content=origin><img src=/by-meta><img src=/by-attribute referrerpolicy=no-referrer>",
       "/meta");
  InPage(R"(await ask({src: '/private'}); await frame({src: '/meta'});
    await frame({src: '/by-frame', referrerPolicy: 'no-referrer'});
    await fetch('/by-option', {referrerPolicy: 'no-referrer'});
    history.pushState(null, '', '/pushed'); await fetch('/by-default'))");
  for (const char* path : {"/by-header", "/by-attribute", "/by-frame", "/by-option"}) {
    EXPECT_EQ(server_.RequestsFor(path).at(0).Header("Referer"), "(none)") << path;
  }
  EXPECT_EQ(server_.RequestsFor("/by-meta").at(0).Header("Referer"), server_.UrlOf("/"));
  EXPECT_EQ(server_.RequestsFor("/by-default").at(0).Header("Referer"), server_.UrlOf("/pushed"));
}

}  // namespace bulkhead::testing
