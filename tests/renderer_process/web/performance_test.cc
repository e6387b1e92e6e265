#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

using PerformanceObserverTest = ScriptTest;

TEST_F(PerformanceObserverTest, GetsItsTypesInOneLaterTask) {
  EXPECT_EQ(Run(R"(
    new PerformanceObserver((list) => log(list.getEntries().map((entry) => entry.name).join())).observe({entryTypes: ['mark', 'other']});
    performance.mark('b', {startTime: 2});
    performance.mark('a', {startTime: 1});
    performance.measure('m');
    queueMicrotask(() => log('microtask'));)"),
            "microtask|a,b");
}

TEST_F(PerformanceObserverTest, BufferedTakeRecordsAndDisconnect) {
  EXPECT_EQ(Run(R"(
    performance.mark('early');
    const observer = new PerformanceObserver(() => log('called'));
    observer.observe({type: 'mark', buffered: true});
    log(observer.takeRecords()[0].name);
    performance.mark('late');
    observer.disconnect();)"),
            "early");
  EXPECT_EQ(Thrown("new PerformanceObserver(() => {}).observe({})"), "TypeError");
  EXPECT_EQ(Eval("PerformanceObserver.supportedEntryTypes.join()"), "mark,measure,navigation,resource");
}

TEST_F(PerformanceObserverTest, AnEntryKeepsACopyOfItsDetail) {
  EXPECT_EQ(Run("const detail = {n: 1}; const mark = new PerformanceMark('x', {detail}); detail.n = 2;"
                "log(mark.detail.n, performance.getEntriesByType('mark').length)"),
            "1 0");
  EXPECT_EQ(Thrown("performance.mark('x', {detail: () => {}})"), "DataCloneError");
}

}  // namespace
}  // namespace bulkhead::testing
