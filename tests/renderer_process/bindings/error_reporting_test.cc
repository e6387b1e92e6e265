#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::bindings {
namespace {

using ErrorReportingTest = testing::ScriptTest;

TEST_F(ErrorReportingTest, AnUncaughtErrorHasItsPlace) {
  EXPECT_EQ(Run("\n  null.x"), "Uncaught TypeError: Cannot read properties of null (reading 'x')");
  EXPECT_EQ(Run("\n\nlet let"), "Uncaught SyntaxError: let is disallowed as a lexically bound name");
  ASSERT_EQ(page_.errors.size(), 2u);
  EXPECT_EQ(page_.errors[0].url, "http://a.test/test.js");
  EXPECT_EQ(page_.errors[0].line, 2);
  EXPECT_EQ(page_.errors[0].column, 8);
  EXPECT_EQ(page_.errors[1].line, 3);
}

TEST_F(ErrorReportingTest, EveryKindOfCallbackReportsAndTheLoopGoesOn) {
  EXPECT_EQ(Run(R"(
    addEventListener('error', (event) => { log(event.error); event.preventDefault() });
    const fail = (place) => () => { throw place };
    requestAnimationFrame(fail('frame'));
    setTimeout(fail('timer'));
    queueMicrotask(fail('microtask'));
    addEventListener('ping', fail('listener'));
    dispatchEvent(new Event('ping'));
    reportError('reported');
    fail('script')())"),
            "listener|reported|script|microtask|timer|frame");
}

TEST_F(ErrorReportingTest, OnerrorGetsThePartsAndCancelsWithTrue) {
  EXPECT_EQ(Run("onerror = (...parts) => (log(parts), true); throw 7"),
            "['Uncaught 7', 'http://a.test/test.js', 1, 45, 7]");
}

TEST_F(ErrorReportingTest, AnErrorInAnErrorListenerGoesToTheConsole) {
  EXPECT_EQ(Run("onerror = () => { throw 'second' }; throw 'first'"), "Uncaught second|Uncaught first");
}

TEST_F(ErrorReportingTest, ThePageLearnsNothingOfAnotherOriginsError) {
  Run("onerror = (...parts) => log(parts); onunhandledrejection = () => log('rejection')");
  page_.RunClassicScript({.source = "Promise.reject('b'); throw 'a'", .url = "http://b.test/", .muted_errors = true});
  EXPECT_EQ(page_.Settle(), "['Script error.', '', 0, 0, null]|Uncaught a|Uncaught (in promise) b");
}

TEST_F(ErrorReportingTest, ARejectionIsReportedUnlessHandledByTheCheckpoint) {
  EXPECT_EQ(Run(R"(
    const handled = Promise.reject('handled');
    queueMicrotask(() => handled.catch(() => {}));
    (async () => { throw new RangeError('late') })())"),
            "Uncaught (in promise) RangeError: late");
  EXPECT_EQ(page_.errors.at(0).line, 4);
}

// Otherwise the longest string, with our own words around it, would fit no string.
TEST_F(ErrorReportingTest, AMessageThatQuotesThePageIsCutOff) {
  EXPECT_EQ(Run("const long = 'x'.repeat(1e6); onerror = message => { log(message.length < 1e5); return true };"
                "try { document.querySelector(long + '!') } catch (error) { log(error.message.length < 1e5) }"
                "throw long"),
            "true|true");
}

TEST_F(ErrorReportingTest, ALateHandlerFiresRejectionhandled) {
  EXPECT_EQ(Run(R"(
    const promise = Promise.reject(1);
    onunhandledrejection = (event) => { log('unhandled', event.reason); setTimeout(() => promise.catch(() => {})); return false };
    onrejectionhandled = (event) => log('handled', event.promise === promise))"),
            "unhandled 1|handled true");
}

}  // namespace
}  // namespace bulkhead::bindings
