#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::web {
namespace {

using TimersTest = testing::ScriptTest;

TEST_F(TimersTest, FireInOrderOfDeadlineThenOfCreation) {
  EXPECT_EQ(Run("for (const [delay, name] of [[20, 'd'], [-1, 'a'], [2 ** 32 + 10, 'c'], ['x', 'b'], [20, 'e']])"
                "  setTimeout(log, delay, name)"),
            "a|b|c|d|e");
}

TEST_F(TimersTest, PassArgumentsAndRunStrings) {
  EXPECT_EQ(
      Run("setTimeout(function (a, b) { 'use strict'; log(this === window, [a, b]) }, 0, 1, 2); setTimeout('log(3)')"),
      "true [1, 2]|3");
}

TEST_F(TimersTest, AClearedTimerNeverFiresEvenWhenDue) {
  EXPECT_EQ(Run("setTimeout(() => clearInterval(second)); const second = setTimeout(log, 0, 'no'); setTimeout(log, 0, "
                "'yes')"),
            "yes");
}

TEST_F(TimersTest, AreClampedOnlyPastNestingLevelFive) {
  EXPECT_EQ(Run(R"(
    const waits = [];
    (function chain() {
      const start = performance.now();
      setTimeout(() => (waits.push(Math.round(performance.now() - start)) < 8 ? chain() : log(waits)));
    })())"),
            "[0, 0, 0, 0, 0, 0, 4, 4]");
}

TEST_F(TimersTest, AMicrotaskDoesNotInheritTheNestingLevel) {
  EXPECT_EQ(Run(R"((async () => {
      const start = performance.now();
      for (let round = 0; round < 20; round++) await new Promise((resolve) => setTimeout(resolve));
      log(Math.round(performance.now() - start));
    })())"),
            "0");
}

TEST_F(TimersTest, AnIntervalDoesNotMakeUpMissedTicks) {
  EXPECT_EQ(Run(R"(
    const start = performance.now();
    const ticks = [];
    const id = setInterval(() => ticks.push(Math.round(performance.now() - start)) < 3 || (clearInterval(id), log(ticks)), 10);
    while (performance.now() < start + 55);)"),
            "[55, 65, 75]");
}

TEST_F(TimersTest, DateFollowsVirtualTime) {
  EXPECT_EQ(Run("const start = Date.now(); setTimeout(() => log(Math.round((Date.now() - start) / 1000)), 30000)"),
            "30");
}

TEST_F(TimersTest, AFrameRunsItsCallbacksInOrderWithOneTimestamp) {
  EXPECT_EQ(Run(R"(
    let first;
    requestAnimationFrame((time) => {
      first = time;
      cancelAnimationFrame(cancelled);
      queueMicrotask(() => log('microtask'));
      requestAnimationFrame((next) => log(Math.round(next - first)));
    });
    const cancelled = requestAnimationFrame(log);
    requestAnimationFrame((time) => log(time === first)))"),
            "microtask|true|17");
}

}  // namespace
}  // namespace bulkhead::web
