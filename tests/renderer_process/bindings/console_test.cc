#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::bindings {
namespace {

using ConsoleTest = testing::ScriptTest;

TEST_F(ConsoleTest, ShowsPrimitives) {
  EXPECT_EQ(Eval("'text', 1.5, -0, 2n, true, null, undefined, Symbol('s'), 1e21"),
            "text 1.5 -0 2n true null undefined Symbol(s) 1e+21");
}

TEST_F(ConsoleTest, ShowsObjectsOnOneLine) {
  EXPECT_EQ(Eval(R"({ a: [1, , , 'it\'s'], b: { c: null }, f() {} })"),
            "{a: [1, empty × 2, \"it's\"], b: {c: null}, f: ƒ f()}");
  EXPECT_EQ(Eval("new (class Point { x = 1 }), new Map([[1, 'a']]), new Set([2]), new Uint8Array(2), /a/g"),
            "Point {x: 1} Map(1) {1 => 'a'} Set(1) {2} Uint8Array(2) [0, 0] /a/g");
  EXPECT_EQ(Eval("Promise.resolve(1), new Promise(() => {}), Object.create(null), new Number(1)"),
            "Promise {<fulfilled>: 1} Promise {<pending>} {} Number {1}");
  EXPECT_EQ(Eval("new DOMRect(1, 2, 3, 4)"), "DOMRect {x: 1, y: 2, width: 3, height: 4}");
}

TEST_F(ConsoleTest, ShowsNodesAsSelectors) {
  Load("<p id=a class='b c'>text</p>");
  EXPECT_EQ(Eval("a, a.childNodes, document"), "p#a.b.c NodeList(1) [#text 'text'] #document");
}

TEST_F(ConsoleTest, ShowsAnErrorWithItsStack) {
  EXPECT_EQ(Eval("new TypeError('bad'), [new Error('inner')]"),
            "TypeError: bad\n    at http://a.test/test.js:1:5 [Error: inner]");
}

TEST_F(ConsoleTest, IsBoundedAndRunsNoGetter) {
  EXPECT_EQ(Run("const a = { get b() { log('ran') } }; a.a = a; log(a, new Proxy({}, { ownKeys: log }))"),
            "{b: (...), a: [Circular]} {}");
  EXPECT_EQ(Eval("[[[[[1]]]]]"), "[[[[Array(1)]]]]");
  EXPECT_TRUE(Eval("Array(1e6).fill(1)").ends_with("1, … 999900 more]"));
}

TEST_F(ConsoleTest, AppliesFormatSpecifiers) {
  EXPECT_EQ(Eval("'%s is %d%% %f %o %cend', 'x', '4.7px', '1.5e1', ['a'], 'color: red', 'more'"),
            "x is 4% 15 ['a'] end more");
  EXPECT_EQ(Eval("'%s %s %z %', 'a'"), "a %s %z %");
  EXPECT_EQ(Eval("'100%%'"), "100%%");
}

TEST_F(ConsoleTest, CountsGroupsAssertsAndTimes) {
  EXPECT_EQ(Run(R"(
    console.group('g'); console.count(); console.count(); log('a\nb'); console.groupEnd();
    console.assert(true, 'quiet'); console.assert(0, 'n=%d', 1);
    console.time('t'); setTimeout(() => { console.timeEnd('t'); console.timeEnd('t') }, 20))"),
            "g|  default: 1|  default: 2|  a\n  b|Assertion failed: n=1|t: 20.000 ms|Timer 't' does not exist");
}

TEST_F(ConsoleTest, DrawsATable) {
  EXPECT_EQ(Run("console.table([{ a: 1 }, { a: 'é', bb: 2 }])"), "(index)  a    bb\n0        1\n1        'é'  2");
}

}  // namespace
}  // namespace bulkhead::bindings
