#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

using FetchTimingTest = BrowserTest;

TEST_F(FetchTimingTest, ANavigationsMilestonesComeInOrder) {
  EXPECT_EQ(Evaluate(R"(const [entry] = performance.getEntriesByType('navigation'), {timing} = performance;
    const early = [entry.loadEventEnd, timing.loadEventEnd, entry.responseStart > 0];
    await new Promise(done => new PerformanceObserver(done).observe({type: 'navigation', buffered: true}));
    const names = ['fetchStart', 'connectEnd', 'requestStart', 'responseStart', 'responseEnd', 'domInteractive',
                   'domContentLoadedEventEnd', 'domComplete', 'loadEventEnd'];
    const rise = json => names.every((name, i) => json[name] > 0 && json[name] >= (json[names[i - 1]] ?? 0));
    return [early, rise(entry.toJSON()), rise(timing.toJSON()), timing.navigationStart == Math.floor(performance.timeOrigin),
            performance.measure('load', 'navigationStart', 'loadEventEnd').duration == entry.duration, entry.type,
            performance.navigation.type, entry.responseStatus, entry.decodedBodySize > 100].join())"),
            "0,0,true,true,true,true,true,navigate,0,200,true");
}

TEST_F(FetchTimingTest, AnotherOriginKeepsItsPhasesAndSizesUnlessItShares) {
  server_.Route("/own", HttpReply("12345"));
  server_.Route("/closed", HttpReply("12345"));
  server_.Route("/open", HttpReply("12345", {"Timing-Allow-Origin: *", "Access-Control-Allow-Origin: *"}));
  EXPECT_EQ(Evaluate(R"(await (await fetch('/own')).text();
    await new Promise(done => document.head.append(Object.assign(document.createElement('script'), {src: other + '/closed', onload: done})));
    await (await fetch(other + '/open')).text();
    return performance.getEntriesByType('resource').map(e => [e.initiatorType, e.responseStatus, e.responseStart > 0, e.transferSize, e.decodedBodySize]).join(' '))"),
            "fetch,200,true,305,5 script,0,false,0,0 fetch,200,true,305,5");
}

TEST_F(FetchTimingTest, AFullBufferAsksForRoom) {
  EXPECT_EQ(Evaluate(R"(performance.setResourceTimingBufferSize(1);
    const full = new Promise(done => performance.onresourcetimingbufferfull = () => done(performance.clearResourceTimings()));
    for (const path of ['/1', '/2']) await (await fetch(path)).text();
    await full;
    await new Promise(done => setTimeout(done));
    return performance.getEntriesByType('resource').map(e => e.name.at(-1)).join())"),
            "2");
}

}  // namespace bulkhead::testing
