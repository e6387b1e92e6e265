#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::bindings {
namespace {

using EventListenersTest = testing::ScriptTest;

TEST_F(EventListenersTest, AListenerIsAFunctionOrAnObjectAndIsAddedOnce) {
  EXPECT_EQ(Run(R"(
    const object = { handleEvent() { log('object', this === object) } };
    function plain() { 'use strict'; log('function', this === window, event.type) }
    for (const listener of [object, plain, object, plain, null]) addEventListener('a', listener);
    dispatchEvent(new Event('a'));
    removeEventListener('a', plain);
    removeEventListener('a', object, { capture: true });
    dispatchEvent(new Event('a'));
    log(window.event))"),
            "object true|function true a|object true|undefined");
}

TEST_F(EventListenersTest, OnceAndSignalRemoveAListener) {
  EXPECT_EQ(Run(R"(
    const controller = new AbortController;
    addEventListener('a', () => log('once'), { once: true });
    addEventListener('a', () => log('signal'), { signal: controller.signal });
    addEventListener('a', () => log('never'), { signal: AbortSignal.abort() });
    dispatchEvent(new Event('a'));
    controller.abort();
    dispatchEvent(new Event('a')))"),
            "once|signal");
}

TEST_F(EventListenersTest, ASignalSparesAListenerThatWasAddedAgainWithoutIt) {
  EXPECT_EQ(Run(R"(
    const controller = new AbortController;
    const listener = () => log('heard');
    addEventListener('a', listener, { signal: controller.signal });
    removeEventListener('a', listener);
    addEventListener('a', listener);
    controller.abort();
    dispatchEvent(new Event('a')))"),
            "heard");
}

TEST_F(EventListenersTest, MicrotasksRunAfterEachListenerOnlyWhenNoScriptIsBelow) {
  Run("for (const name of 'ab') addEventListener('message', () => { log(name); queueMicrotask(() => log(name + '!')) "
      "})");
  EXPECT_EQ(Run("postMessage(0)"), "a|a!|b|b!");
  EXPECT_EQ(Run("dispatchEvent(new Event('message'))"), "a|b|a!|b!");
}

TEST_F(EventListenersTest, AHandlerAttributeSeesItsElementFormAndDocument) {
  Load(
      "<form action=/go><input id=i value=v onclick=\"log(value, action, nodeName, URL, event.type); return "
      "false\"></form>");
  EXPECT_EQ(Eval("i.dispatchEvent(new Event('click', { cancelable: true })), i.onclick.name"),
            "v http://a.test/go INPUT http://a.test/dir/page.html click|false onclick");
}

TEST_F(EventListenersTest, AHandlerThatDoesNotCompileIsReportedAndNull) {
  Load("<p id=p onclick='}, function() {'>");
  EXPECT_TRUE(Eval("p.onclick").ends_with("|null"));
  EXPECT_EQ(page_.errors.size(), 1u);
}

TEST_F(EventListenersTest, TheBodysOnloadIsTheWindows) {
  EXPECT_EQ(Load("<body onload='log(this === window)'>"), "true");
  EXPECT_EQ(Run("document.body.onmessage = log; log(onload === document.body.onload, onmessage === log)"), "true true");
}

}  // namespace
}  // namespace bulkhead::bindings
