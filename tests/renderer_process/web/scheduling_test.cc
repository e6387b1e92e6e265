#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

using SchedulingTest = ScriptTest;

TEST_F(SchedulingTest, PrioritiesGoAroundOrdinaryTasks) {
  EXPECT_EQ(Run(R"(
    requestIdleCallback(() => log('idle'));
    scheduler.postTask(() => log('background'), {priority: 'background'});
    setTimeout(() => log('timer'));
    scheduler.postTask(() => log('visible'));
    scheduler.postTask(() => log('blocking'), {priority: 'user-blocking'});
    scheduler.yield().then(() => log('continuation')))"),
            "blocking|continuation|timer|visible|background|idle");
}

TEST_F(SchedulingTest, TheResultSettlesBeforeLaterMicrotasks) {
  EXPECT_EQ(Run(R"(
    scheduler.postTask(() => { Promise.resolve().then(() => 0).then(() => log('second tick')); return 4 }).then(log);
    scheduler.postTask(() => { throw 'thrown' }).catch(log))"),
            "4|second tick|thrown");
}

TEST_F(SchedulingTest, BadArgumentsReject) {
  EXPECT_EQ(Run(R"(
    for (const options of [{priority: 'now'}, {delay: -1}, {signal: null}])
      scheduler.postTask(() => {}, options).catch(error => log(error.name)))"),
            "TypeError|TypeError|TypeError");
}

TEST_F(SchedulingTest, ATaskKeepsItsAgeWhenItsPriorityChanges) {
  EXPECT_EQ(Run(R"(
    const controller = new TaskController({priority: 'background'});
    const {signal} = controller;
    scheduler.postTask(() => log(1));
    scheduler.postTask(() => log(2), {signal});
    scheduler.postTask(() => log('fixed'), {signal, priority: 'background'});
    scheduler.postTask(() => log(3));
    controller.setPriority('user-visible'))"),
            "1|2|3|fixed");
}

TEST_F(SchedulingTest, ADependentSignalFollowsAndAChangeCannotNest) {
  EXPECT_EQ(Run(R"(
    const controller = new TaskController();
    const follower = TaskSignal.any([], {priority: TaskSignal.any([], {priority: controller.signal})});
    follower.onprioritychange = event => log(event.previousPriority, follower.priority);
    controller.signal.onprioritychange = () => {
      try { controller.setPriority('background') } catch (error) { log(error.name) }
    };
    controller.setPriority('user-blocking'))"),
            "NotAllowedError|user-visible user-blocking");
}

TEST_F(SchedulingTest, AbortingRejectsWaitingDelayedAndRunningTasks) {
  EXPECT_EQ(Run(R"(
    const controller = new AbortController();
    const {signal} = controller;
    scheduler.postTask(() => controller.abort('stop'), {signal}).catch(reason => log('running', reason));
    scheduler.postTask(() => log('ran'), {signal}).catch(reason => log('waiting', reason));
    scheduler.postTask(() => log('ran'), {signal, delay: 9}).catch(reason => log('delayed', reason));
    scheduler.postTask(() => log('late'), {delay: 20});
    setTimeout(() => { gc(); log('timer') }, 10))"),
            "running stop|waiting stop|delayed stop|timer|late");
}

TEST_F(SchedulingTest, YieldInheritsThroughAwaitButNotThroughATimer) {
  EXPECT_EQ(Run(R"(
    scheduler.postTask(async () => {
      await new Promise(resolve => setTimeout(() => {
        scheduler.postTask(() => log('visible'));
        scheduler.yield().then(() => log('from the timer'));
        resolve();
      }));
      await scheduler.yield();
      log('inherited');
    }, {priority: 'background'}))"),
            "from the timer|visible|inherited");
}

TEST_F(SchedulingTest, AnIdlePeriodFollowsTheFrameAndEndsAtTheNextTimer) {
  EXPECT_EQ(Run(R"(
    setTimeout(() => log('timer'), 30);
    requestIdleCallback(deadline => {
      log('idle', deadline.didTimeout, deadline.timeRemaining() <= 30);
      requestIdleCallback(() => log('next period'));
    });
    cancelIdleCallback(requestIdleCallback(() => log('cancelled'), {timeout: 1}));
    requestAnimationFrame(() => log('frame')))"),
            "frame|idle false true|timer|next period");
}

TEST_F(SchedulingTest, AnIdleCallbackTimesOutOnABusyThread) {
  EXPECT_EQ(Run(R"(
    let done = false;
    requestIdleCallback(deadline => { done = true; log(deadline.didTimeout, deadline.timeRemaining()) }, {timeout: 5});
    (function spin() { if (!done) scheduler.postTask(spin) })())"),
            "true 0");
}

}  // namespace
}  // namespace bulkhead::testing
