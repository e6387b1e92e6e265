#include "tests/integration/frames_test.h"

namespace bulkhead::testing {

using HistoryTest = FramesTest;

TEST_F(HistoryTest, PushedEntriesComeBackWithTheirState) {
  EXPECT_EQ(InPage(R"(history.replaceState({n: 0}, '');
    history.pushState({n: 1}, '', '/one'); history.pushState({n: 2}, '', '?two');
    const seen = [history.length, history.state === history.state];
    history.go(-2);
    const {state} = await next(window, 'popstate');
    seen.push(state.n, state === history.state, location.pathname);
    history.pushState(null, '', '/three');
    return [...seen, history.length].join())"),
            "3,true,0,true,/,2");
}

TEST_F(HistoryTest, RefusesOtherOriginsAndStatesThatCannotBeKept) {
  EXPECT_EQ(InPage(R"(return [() => history.pushState(1, '', other), () => history.pushState(window, ''),
    () => history.pushState('x'.repeat(5e6), '')].map(thrown) + history.length)"),
            "SecurityError,DataCloneError,DataCloneError1");
}

TEST_F(HistoryTest, AFramesNavigationsAreStepsOfTheWholeTab) {
  EXPECT_EQ(InPage(R"(const element = await frame({src: '/plain?1'}), seen = [history.length];
    await new Promise(resolve => setTimeout(resolve));
    element.src = other + '/plain'; await next(element, 'load');
    seen.push(history.length);
    history.back(); await next(element, 'load');
    return [...seen, frames[0].location.search].join())"),
            "1,2,?1");
}

TEST_F(HistoryTest, AFirstDocumentAndOneThatIsStillLoadingKeepNoPlace) {
  EXPECT_EQ(
      InPage(R"(const element = add({src: 'about:blank?first'}), w = element.contentWindow, seen = [w.location.search];
    w.location.hash = 'a'; w.history.pushState(1, '', 'about:blank?first#b');
    w.location = run(origin, `onload = () => document.body.appendChild(Object.assign(document.createElement('form'),
      {action: '/run#parent.postMessage(1)'})).submit(); location.hash = ''; history.replaceState(1, '', '/form')`);
    await next();
    return [...seen, history.length].join())"),
      "?first,1");
}

TEST_F(HistoryTest, GoingBackToAPageRestoresWhereItsFramesWere) {
  Page("<iframe src=/plain?1></iframe>", "/frameset");
  EXPECT_EQ(InPage(R"(const element = await frame({src: '/frameset'}), w = element.contentWindow;
    w[0].location = '/plain?2'; await next(w[0].frameElement, 'load');
    w.history.scrollRestoration = 'manual';
    w.location = '/plain'; await next(element, 'load');
    const seen = [history.length, w.history.scrollRestoration];
    history.back(); await next(element, 'load');
    seen.push(w[0].location.search, w.history.scrollRestoration);
    history.back(); await next(w[0].frameElement, 'load');
    return [...seen, w[0].location.search].join())"),
            "3,auto,?2,manual,?1");
}

TEST_F(HistoryTest, EachEntryKeepsItsScrollPosition) {
  EXPECT_EQ(InPage(R"(document.body.style.height = '5000px';
    history.pushState(1, ''); scrollTo(0, 300); history.pushState(2, ''); scrollTo(0, 700);
    const seen = [], settle = async () => { await next(window, 'popstate'); await new Promise(r => setTimeout(r)); };
    for (const delta of [-1, -1, 2]) { history.go(delta); await settle(); seen.push(scrollY); }
    location.hash = 'top';
    return [...seen, scrollY].join())"),
            "300,0,700,0");
}

TEST_F(HistoryTest, GoingBackToAnotherSiteLoadsItsPageAgainWithItsState) {
  Page(
      "<script>onload = () => setTimeout(() => { if (history.state) return console.log(history.state, history.length);"
      "history.replaceState('kept', ''); location = '" +
      server_.UrlOf("/away", "b.test") + "' })</script>");
  Page("<script>history.back()</script>", "/away");
  EXPECT_EQ(Subprocess(Command({server_.UrlOf("/")})).ReadLine(), "kept 2");
}

}  // namespace bulkhead::testing
