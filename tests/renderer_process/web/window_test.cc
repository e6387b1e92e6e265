#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::web {
namespace {

using WindowTest = testing::ScriptTest;

TEST_F(WindowTest, IsItsOwnTopAndTheGlobalObject) {
  EXPECT_EQ(Eval("[self, top, parent, frames, this, globalThis, document.defaultView].every((w) => w === window)"),
            "true");
  EXPECT_EQ(
      Run("var self = 1, length = 2; window = 3; document = 4; log(self, length, typeof window, typeof document)"),
      "1 2 object object");
}

TEST_F(WindowTest, ElementsAreNamedOnItUnlessSomethingElseIs) {
  Load("<p id=one></p><p id=two></p><p id=two></p><p id=location></p><p id=taken></p>");
  EXPECT_EQ(Run("var taken = 1; log(one, two.length, location instanceof Location, taken, 'one' in window)"),
            "p#one 2 true 1 true");
  EXPECT_EQ(Run("one.remove(); two = 5; log(typeof one, two)"), "undefined 5");
}

TEST_F(WindowTest, LocationShowsTheUrlAndNavigates) {
  EXPECT_EQ(Run("location = 'early'"), "replace http://a.test/dir/early");
  Load("");
  EXPECT_EQ(Eval("`${location}`, location.origin, location.pathname, location === document.location"),
            "http://a.test/dir/page.html http://a.test /dir/page.html true");
  EXPECT_EQ(Run("location.hash = ''; location.hash = 'a b'; location.search = 'q'; location.replace('/r')"),
            "push http://a.test/dir/page.html#a%20b|push http://a.test/dir/page.html?q|replace http://a.test/r");
  EXPECT_EQ(Thrown("location.href = 'http://['"), "SyntaxError");
}

TEST_F(WindowTest, HashchangeHasBothUrls) {
  Run("onhashchange = (event) => log(event.oldURL, event.newURL)");
  page_.Window().FireHashChangeSoon(*Url::Parse("http://a.test/#a"), *Url::Parse("http://a.test/#b"));
  EXPECT_EQ(page_.Settle(), "http://a.test/#a http://a.test/#b");
}

TEST_F(WindowTest, NavigatorHasTheFramesUserAgent) {
  EXPECT_EQ(Eval("navigator.userAgent, navigator.appVersion"), "Mozilla/5.0 Test 5.0 Test");
}

TEST_F(WindowTest, OnlyHttpsAndLoopbackAreSecureContexts) {
  EXPECT_EQ(Eval("isSecureContext"), "false");
  EXPECT_EQ(testing::ScriptPage("http://127.0.0.1:8/").Run("log(isSecureContext)"), "true");
  EXPECT_EQ(testing::ScriptPage("http://127.a1/").Run("log(isSecureContext)"), "false");
}

TEST_F(WindowTest, DialogsAreDismissed) { EXPECT_EQ(Eval("confirm('Sure?'), prompt('Name?')"), "false null"); }

TEST_F(WindowTest, MarksAndMeasuresAreKeptInOrderOfTime) {
  EXPECT_EQ(Run(R"(
    performance.mark('b', { startTime: 30 });
    performance.mark('a', { startTime: 10 });
    log(performance.measure('ab', 'a', 'b').duration, performance.measure('c', { end: 'b', duration: 5 }).startTime);
    log(performance.getEntries().slice(1).map((entry) => entry.name));
    performance.clearMarks('a');
    log(performance.getEntriesByType('mark').length))"),
            "20 25|['a', 'ab', 'c', 'b']|1");
  EXPECT_EQ(Thrown("performance.measure('m', 'a')"), "SyntaxError");
}

TEST_F(WindowTest, CryptoGivesRandomBytesWithinItsLimit) {
  EXPECT_EQ(Eval("crypto.getRandomValues(new Uint32Array(8)).some(Boolean), "
                 "/^[\\da-f]{8}-.{4}-4.{3}-[89ab].{3}-.{12}$/.test(crypto.randomUUID())"),
            "true true");
  EXPECT_EQ(Thrown("crypto.getRandomValues(new Uint8Array(65537))"), "QuotaExceededError");
}

TEST_F(WindowTest, AbortTellsListenersBeforeDependentSignals) {
  EXPECT_EQ(Run(R"(
    const controller = new AbortController;
    const any = AbortSignal.any([AbortSignal.any([controller.signal])]);
    any.onabort = () => log('dependent', any.reason);
    controller.signal.onabort = () => log('source', any.aborted);
    controller.abort(null);
    controller.abort('again');
    AbortSignal.timeout(5).onabort = ({ target }) => log(target.reason.name))"),
            "source true|dependent null|TimeoutError");
  EXPECT_EQ(Thrown("AbortSignal.abort().throwIfAborted()"), "AbortError");
}

}  // namespace
}  // namespace bulkhead::web
