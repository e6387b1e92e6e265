#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

class StreamsTest : public ScriptTest {
 protected:
  std::string Async(const std::string& body) {
    return Run(
        R"(var of = (...chunks) => new ReadableStream({start(c) { chunks.forEach((x) => c.enqueue(x)); c.close() }});
                  var all = async (stream) => { const seen = []; for await (const x of stream) seen.push(x); return seen };
                  (async () => {)" +
        body + "})().catch((error) => log('threw', error.name ?? error))");
  }
};

TEST_F(StreamsTest, PullsOnlyWhileTheQueueHasRoom) {
  EXPECT_EQ(Async(R"(
    let next = 0;
    const stream = new ReadableStream({pull(c) { c.enqueue(++next) }}, new CountQueuingStrategy({highWaterMark: 3}));
    await new Promise((resolve) => setTimeout(resolve));
    log(next);
    log((await stream.getReader().read()).value, stream.locked);
    await new Promise((resolve) => setTimeout(resolve));
    log(next);)"),
            "3|1 true|4");
}

TEST_F(StreamsTest, ErrorsAndReleasesRejectPendingReads) {
  EXPECT_EQ(Async(R"(
    let controller;
    const stream = new ReadableStream({start(c) { controller = c }});
    let reader = stream.getReader();
    const first = reader.read();
    reader.releaseLock();
    await first.catch((error) => log(error.name));
    const second = (reader = stream.getReader()).read();
    controller.error('bad');
    await second.catch(log);
    await reader.closed.catch(log);
    log(controller.desiredSize);)"),
            "TypeError|bad|bad|null");
}

TEST_F(StreamsTest, RefusesBadArguments) {
  EXPECT_EQ(Thrown("new ReadableStream({}, {highWaterMark: -1})"), "RangeError");
  EXPECT_EQ(Thrown("new ReadableStream({type: 'text'})"), "TypeError");
  EXPECT_EQ(Thrown("new ReadableStream({pull: 1})"), "TypeError");
  EXPECT_EQ(Thrown("new ReadableStream({start() { throw new URIError }})"), "URIError");
  EXPECT_EQ(Thrown("new ReadableStream({start(c) { c.enqueue(1) }}, {size: () => NaN})"), "RangeError");
  EXPECT_EQ(Thrown("new ReadableStream().getReader({mode: 'byob'})"), "TypeError");
  EXPECT_EQ(Thrown("new WritableStream({type: 'bytes'})"), "RangeError");
}

TEST_F(StreamsTest, LeavingALoopCancels) {
  EXPECT_EQ(Async(R"(
    const stream = new ReadableStream({pull(c) { c.enqueue(1) }, cancel() { log('cancelled') }});
    for await (const chunk of stream) break;
    log(stream.locked);)"),
            "cancelled|false");
}

TEST_F(StreamsTest, TeeFeedsBothAndCancelsWithBothReasons) {
  EXPECT_EQ(Async(R"(
    log((await Promise.all(of(1, 2).tee().map(all))).join(';'));
    const [a, b] = new ReadableStream({cancel(reasons) { log(reasons.join()) }}).tee();
    await Promise.all([b.cancel('b'), a.cancel('a')]);)"),
            "1,2;1,2|a,b");
}

TEST_F(StreamsTest, WritesWaitForTheSink) {
  EXPECT_EQ(Async(R"(
    const writer = new WritableStream({
      write: (chunk) => new Promise((resolve) => setTimeout(() => resolve(log('wrote', chunk)), 5)),
      close() { log('closed') },
    }).getWriter();
    writer.write(1);
    writer.write(2);
    log(writer.desiredSize);
    await writer.ready;
    log('ready');
    await writer.close();
    await writer.write(3);)"),
            "-1|wrote 1|wrote 2|ready|closed|threw TypeError");
}

TEST_F(StreamsTest, AbortWaitsForTheWriteInFlight) {
  EXPECT_EQ(Async(R"(
    const writer = new WritableStream({
      write: (chunk, c) => new Promise((resolve) => c.signal.onabort = () => setTimeout(resolve, 5)),
      abort(reason) { log('abort', reason) },
    }).getWriter();
    await new Promise((resolve) => setTimeout(resolve));
    writer.write(1).then(() => log('first'));
    writer.write(2).catch((error) => log('second', error));
    await writer.abort('why');)"),
            "abort why|first|second why");
}

TEST_F(StreamsTest, PipesThroughTransforms) {
  EXPECT_EQ(Async(R"(
    const twice = new TransformStream({transform(x, c) { c.enqueue(x * 2) }, flush(c) { c.enqueue('end') }});
    await of(1, 2, 3).pipeThrough(twice).pipeThrough(new TransformStream)
        .pipeTo(new WritableStream({write(x) { log(x) }, close() { log('closed') }}));
    log(twice.readable.locked);)"),
            "2|4|6|end|closed|false");
}

TEST_F(StreamsTest, APipePassesErrorsBothWays) {
  EXPECT_EQ(Async(R"(
    await new ReadableStream({pull(c) { c.error('up') }}).pipeTo(new WritableStream({abort: log})).catch(log);
    await new ReadableStream({pull(c) { c.enqueue(1) }, cancel: log})
        .pipeTo(new WritableStream({write() { throw 'down' }})).catch(log);
    await new ReadableStream({cancel: (e) => log(e.name)}).pipeTo(new WritableStream, {signal: AbortSignal.timeout(5)});)"),
            "up|up|down|down|TimeoutError|threw TimeoutError");
}

TEST_F(StreamsTest, AByobReaderGetsWholeElements) {
  EXPECT_EQ(Async(R"(
    const reader = new ReadableStream({type: 'bytes', pull(c) {
      c.byobRequest.view.set([1, 0, 2]);
      c.byobRequest.respond(3);
    }}).getReader({mode: 'byob'});
    const given = new Uint16Array(4);
    const {value} = await reader.read(given);
    log(value.constructor.name, value.join(), given.length);
    log((await reader.read(new Uint8Array(4), {min: 4})).value.join());)"),
            "Uint16Array 1 0|2,1,0,2");
}

TEST_F(StreamsTest, TextCodecsJoinWhatIsSplit) {
  EXPECT_EQ(Async(R"(
    log((await all(of('a\ud83d', '\ude00').pipeThrough(new TextEncoderStream))).join(';'));
    log((await all(of(Uint8Array.of(0xc3), Uint8Array.of(0xa9, 0xc3)).pipeThrough(new TextDecoderStream))).join(''));)"),
            "97;240,159,152,128|é\uFFFD");
}

TEST_F(StreamsTest, BodiesAreStreams) {
  page_.fetcher.Serve("/text", {"ab", "cd"});
  EXPECT_EQ(Async(R"(
    const response = await fetch('/text');
    const copy = response.clone();
    log((await all(response.body.pipeThrough(new TextDecoderStream))).join(''), response.bodyUsed, await copy.text());
    const made = new Response(of('x', 'y').pipeThrough(new TextEncoderStream));
    log(await made.clone().text(), await made.text(), made.body.locked, new Response().body);
    log(await new Response(new Blob(['blob']).stream()).text());
    await fetch('/text', {method: 'POST', body: of(Uint8Array.of(65)), duplex: 'half'});
    await new Response(of('not bytes')).text();)"),
            "abcd true abcd|xy xy true null|blob|threw TypeError");
  EXPECT_EQ(page_.fetcher.requests.back().body, "A");
}

TEST_F(StreamsTest, CancellingABodyEndsItsFetch) {
  page_.fetcher.Serve("/endless", {}).ends = false;
  EXPECT_EQ(Async("await (await fetch('/endless')).body.cancel(); log('done')"), "done");
  EXPECT_EQ(*page_.fetcher.live_handles, 0);
}

TEST_F(StreamsTest, SurvivesCollectionWhileWaiting) {
  EXPECT_EQ(Async(R"(
    const slow = new TransformStream({transform: (x, c) => new Promise((r) => setTimeout(() => { gc(); r(c.enqueue(x)) }))});
    log((await all(of({n: 1}, {n: 2}).pipeThrough(slow))).map((x) => x.n).join());)"),
            "1,2");
}

}  // namespace
}  // namespace bulkhead::testing
