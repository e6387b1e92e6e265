// What Web IDL asks of every interface.
#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::bindings {
namespace {

using MembersTest = testing::ScriptTest;

TEST_F(MembersTest, EveryInterfaceCanBeMadeAndRefusesAForeignReceiver) {
  EXPECT_EQ(Run(R"(
    for (const name of Object.getOwnPropertyNames(window)) {
      const prototype = /^[A-Z]/.test(name) && window[name].prototype;
      if (!prototype || !(prototype instanceof EventTarget)) continue;
      for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
        try { get && (get.call(new URL('a:b')), log(name, key)) } catch (error) { console.assert(error instanceof TypeError) }
      }
    })"),
            "");
}

TEST_F(MembersTest, InterfaceObjectsInheritAsTheirPrototypesDo) {
  EXPECT_EQ(Eval("Object.getPrototypeOf(XMLHttpRequest).name, Object.getPrototypeOf(Window).name"),
            "XMLHttpRequestEventTarget EventTarget");
  EXPECT_EQ(Eval("window instanceof EventTarget, String(window), String(new Headers), String(console)"),
            "true [object Window] [object Headers] [object console]");
  EXPECT_EQ(Eval("XMLHttpRequest.DONE, new XMLHttpRequest().DONE, URL.length, URL.parse.name"), "4 4 1 parse");
}

TEST_F(MembersTest, InterfaceNamesAreHiddenButReplaceable) {
  EXPECT_EQ(Eval("Object.keys(window).includes('URL'), 'WindowProperties' in window"), "false false");
  EXPECT_EQ(Run("var Request = 1; function Response() {} delete window.Headers; log(Request, Response.length, "
                "'Headers' in window)"),
            "1 0 false");
  EXPECT_EQ(Run("class Blob {}; log(typeof window.Blob, Blob === window.Blob)"), "function false");
}

TEST_F(MembersTest, ErrorsNameTheMemberAndTheArgument) {
  EXPECT_EQ(
      Run("dispatchEvent({})"),
      "Uncaught TypeError: Failed to execute 'dispatchEvent' on 'EventTarget': parameter 1 is not of type 'Event'.");
  EXPECT_EQ(Run("new Headers().set('a')"),
            "Uncaught TypeError: Failed to execute 'set' on 'Headers': 2 arguments required, but only 1 present.");
  EXPECT_EQ(Run("new URL('a:b').href = '?'"),
            "Uncaught TypeError: Failed to set the 'href' property on 'URL': Invalid URL");
  EXPECT_EQ(Thrown("new Location"), "TypeError");
  EXPECT_EQ(Thrown("URL('a:b')"), "TypeError");
}

TEST_F(MembersTest, AnArgumentOfAnotherInterfaceIsRefused) {
  for (const char* value : {"new Headers", "new ArrayBuffer(8)", "new Uint8Array(8)", "Event.prototype", "window",
                            "Object.create(new Event('a'))", "new Proxy(new Event('a'), {})", "console", "null"}) {
    EXPECT_EQ(Thrown(std::string("dispatchEvent(") + value + ")"), "TypeError") << value;
  }
}

TEST_F(MembersTest, AnExceptionDuringConversionReachesTheScript) {
  EXPECT_EQ(Thrown("btoa({ toString() { throw new RangeError } })"), "RangeError");
  EXPECT_EQ(Thrown("new Event('a', { get bubbles() { throw new RangeError } })"), "RangeError");
  EXPECT_EQ(Thrown("new Headers({ get [Symbol.iterator]() { throw new RangeError } })"), "RangeError");
  EXPECT_EQ(Thrown("btoa(Symbol())"), "TypeError");
}

TEST_F(MembersTest, AnOperationThatReturnsAPromiseRejectsInsteadOfThrowing) {
  EXPECT_EQ(Run("fetch().catch((error) => log(error.name))"), "TypeError");
}

TEST_F(MembersTest, ScriptCanSubclassAnInterface) {
  EXPECT_EQ(Run(R"(
    class Ping extends Event { count = 3 }
    const target = new (class extends EventTarget {});
    target.addEventListener('ping', (event) => log(event instanceof Ping, event.count, event.target === target));
    target.dispatchEvent(new Ping('ping')))"),
            "true 3 true");
}

TEST_F(MembersTest, DomExceptionIsAnError) {
  EXPECT_EQ(Run("try { atob('*') } catch (e) { log(e instanceof DOMException, e instanceof Error, e.code, "
                "/test.js/.test(e.stack)) }"),
            "true true 5 true");
  EXPECT_EQ(
      Eval("String(new DOMException('m', 'AbortError')), new DOMException().name, new DOMException('', 'X').code"),
      "AbortError: m Error 0");
}

TEST_F(MembersTest, StringsOfBothWidthsSurviveTheRoundTrip) {
  EXPECT_EQ(Run(R"(for (const text of ['', 'é', '\ud800', 'é'.repeat(9000), '漢'.repeat(9000)]) {
    name = text;
    console.assert(name === text);
  })"),
            "");
}

TEST_F(MembersTest, AccessorsAreNamedAndSomeThingsCannotChange) {
  Load("<form name=f></form>");
  EXPECT_EQ(Eval("Object.getOwnPropertyDescriptor(URL.prototype, 'href').set.name"), "set href");
  EXPECT_EQ(Eval("navigator.languages === navigator.languages, Object.isFrozen(navigator.languages)"), "true true");
  EXPECT_EQ(Run("document.forms.f = 1; log(document.forms.f, delete document.forms[0])"), "form false");
  EXPECT_EQ(Thrown("Object.setPrototypeOf(Window.prototype, {})"), "TypeError");
}

TEST_F(MembersTest, ListsAreIndexedAndIterable) {
  Load("<p id=a></p><p id=b></p>");
  EXPECT_EQ(Run(R"(const list = document.querySelectorAll('p');
    list[0] = 1;
    log(list[0].id, list[2], 1 in list, Object.keys(list), [...list].length, [...list.keys()]))"),
            "a undefined true ['0', '1'] 2 [0, 1]");
}

}  // namespace
}  // namespace bulkhead::bindings
