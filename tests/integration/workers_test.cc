#include "tests/integration/browser_test.h"

namespace bulkhead::testing {
namespace {

constexpr std::string_view kWorkerHelpers = R"(
  const next = (target, type = 'message') => new Promise((resolve) => {
    target.addEventListener(type, (event) => { event.preventDefault(); resolve(event) }, {once: true});
    target.start?.();
  });
  const data = async (target) => (await next(target)).data;
  const urlOf = (source) => URL.createObjectURL(new Blob([source], {type: 'text/javascript'}));
  const spawn = (source, options) => new Worker(urlOf(source), options);
)";

class WorkersTest : public BrowserTest {
 protected:
  void Script(const std::string& path, std::string_view source) {
    server_.Route(path, HttpReply(source, {"Content-Type: text/javascript"}));
  }
  // What the body of an async function returns, in a secure context. The lines before that are in `console_`.
  std::string Result(const std::string& body, Arguments arguments = {}) {
    Page("<script>" + std::string(kWorkerHelpers) + "(async () => {" + body +
         "})().catch(e => 'threw ' + e.name).then(r => console.log('= ' + r))</script>");
    arguments.push_back(server_.UrlOf("/", "localhost"));
    arguments.insert(
        arguments.begin(),
        {BrowserPath(), "--host-resolver-rules=MAP localhost 127.0.0.1, MAP *.test 127.0.0.1, MAP * ~NOTFOUND"});
    Subprocess browser(arguments);
    for (std::string line = browser.ReadLine(); line != "(end)"; line = browser.ReadLine()) {
      if (line.starts_with("= ")) return line.substr(2);
      console_ += line + '\n';
    }
    return "no result";
  }

  std::string console_;
};

TEST_F(WorkersTest, HasAGlobalOfItsOwnOnItsOwnThread) {
  Script("/w.js",
         "postMessage([self.constructor.name, name, location.pathname, typeof document, typeof Node, typeof "
         "fetch].join())");
  for (const Arguments& flags : {Arguments{}, Arguments{"--single-process"}}) {
    EXPECT_EQ(Result("return data(new Worker('/w.js', {name: 'n'}))", flags),
              "DedicatedWorkerGlobalScope,n,/w.js,undefined,undefined,function");
  }
}

TEST_F(WorkersTest, NestedWorkersPassPortsBuffersAndBlobs) {
  Script("/outer.js",
         "onmessage = ({data, ports}) => new Worker('inner.js').postMessage(data, [...ports, data.buffer])");
  Script("/inner.js",
         "onmessage = async ({data, ports}) => ports[0].postMessage(data.buffer.byteLength + await data.blob.text())");
  EXPECT_EQ(Result(R"(
    const {port1, port2} = new MessageChannel, buffer = new ArrayBuffer(7);
    new Worker('/outer.js').postMessage({buffer, blob: new Blob(['x'])}, [port2, buffer]);
    return await data(port1) + buffer.byteLength)"),
            "7x0");
}

TEST_F(WorkersTest, ModulesImportAndAwait) {
  Script("/m.js", "import a from './a.js'; postMessage(a + (await import('./a.js')).default)");
  Script("/a.js", "export default 2");
  EXPECT_EQ(Result("return data(new Worker('/m.js', {type: 'module'}))"), "4");
}

TEST_F(WorkersTest, ImportScriptsRunsInOrderAndRethrows) {
  Script("/one.js", "var seen = [1]");
  Script("/bad.js", "seen.push(2); throw new URIError");
  server_.Route("/text.js", HttpReply("seen.push('ran')", {"Content-Type: text/plain"}));
  Script("/w.js",
         "for (const urls of [['one.js', 'bad.js'], ['text.js']]) try { importScripts(...urls) } catch (e) { "
         "seen.push(e.name) };"
         "postMessage(seen.join())");
  EXPECT_EQ(Result("return data(new Worker('/w.js'))"), "1,2,URIError,NetworkError");
}

TEST_F(WorkersTest, ErrorsNameTheirFileAndLine) {
  Script("/throws.js", "\nthrow new Error('broken')");
  Script("/nests.js", "new Worker('throws.js')");
  Script("/syntax.js", "\n\nlet let");
  EXPECT_EQ(Result(R"(
    const describe = (e) => [e.constructor.name, e.filename?.split('/').pop(), e.lineno].join(':');
    const seen = [];
    for (const [url, type] of [['/nests.js'], ['/syntax.js'], ['/syntax.js', 'module'], ['/missing.js'], ['http://b.test/w.js']]) {
      seen.push(describe(await next(new Worker(url, {type}), 'error')));
    }
    return seen.join(' '))"),
            "ErrorEvent:throws.js:2 ErrorEvent:syntax.js:3 Event:: Event:: Event::");
  EXPECT_THAT(console_, HasSubstr("/syntax.js:3:"));
  EXPECT_THAT(console_, HasSubstr("/missing.js could not be loaded: the status is 404"));
}

TEST_F(WorkersTest, TerminateStopsABusyWorker) {
  EXPECT_EQ(Result(R"(
    for (const loop of ['for (;;);', '(function again() { queueMicrotask(again) })()', 'setInterval(() => { for (;;); }); for (;;);']) {
      const worker = spawn('postMessage(0);' + loop);
      await next(worker);
      worker.terminate();
    }
    return data(spawn('postMessage("alive")')))"),
            "alive");
}

TEST_F(WorkersTest, ABusyWorkerDoesNotKeepASingleProcessFromExiting) {
  const std::string url = Page("<script>" + std::string(kWorkerHelpers) + "spawn('for (;;);')</script>");
  EXPECT_EQ(RunBrowser({"--single-process", "--dump-dom", url}).status, 0);
}

TEST_F(WorkersTest, AProgramRunsUntilItsWorkersAreIdle) {
  const std::string program = std::string(kWorkerHelpers) +
                              "spawn('console.log(\"inside\"); setTimeout(() => postMessage(\"late\"), 30)').onmessage "
                              "= (e) => console.log(e.data)";
  const Outcome outcome = RunBrowser({folder_.Write("program.js", program)});
  EXPECT_EQ(outcome.out, "inside\nlate\n");
  EXPECT_EQ(outcome.status, 0);
}

TEST_F(WorkersTest, TheirNumberIsLimited) {
  EXPECT_EQ(Result(R"(
    const workers = [];
    try { for (;;) workers.push(new Worker('data:,')) } catch (error) {
      workers.forEach((worker) => worker.terminate());
      return [workers.length, error.name, await data(spawn('postMessage(1)'))].join();
    })"),
            "512,QuotaExceededError,1");
}

TEST_F(WorkersTest, AnObjectUrlWorksUntilItIsRevoked) {
  EXPECT_EQ(Result(R"(
    const url = urlOf('postMessage("ran")'), worker = new Worker(url), early = fetch(url);
    const fromWorker = data(spawn(`fetch('${urlOf('shared')}').then((r) => r.text()).then(postMessage)`));
    URL.revokeObjectURL(url);
    return [await data(worker), (await early).headers.get('content-type'), await fromWorker, await fetch(url).catch((e) => e.name)].join())"),
            "ran,text/javascript,shared,TypeError");
}

TEST_F(WorkersTest, ABodyStreamsBeforeItHasEnded) {
  server_.Route("/endless", "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: 100\r\n\r\nfirst");
  server_.Route("/large", HttpReply(std::string(20 << 20, 'x'), {"Content-Type: text/plain"}));
  EXPECT_EQ(Result(R"(
    const {value} = await (await fetch('/endless')).body.pipeThrough(new TextDecoderStream).getReader().read();
    const large = (await fetch('/large')).body;
    await new Promise((resolve) => setTimeout(resolve, 100));
    let size = 0;
    for await (const chunk of large) size += chunk.length;
    return value + size)"),
            "first20971520");
}

constexpr std::string_view kCountingWorker = R"(
  let clients = 0;
  onconnect = ({ports: [port]}) => {
    port.postMessage(++clients);
    port.onmessage = ({data, ports}) => data === 'close' ? (port.postMessage('bye'), close()) : ports.forEach((p, i) => p.postMessage(data.length + i));
  })";

TEST_F(WorkersTest, ASharedWorkerIsOneForEachUrlAndName) {
  Script("/s.js", kCountingWorker);
  for (const Arguments& flags : {Arguments{}, Arguments{"--single-process"}}) {
    EXPECT_EQ(Result(R"(
      const seen = [];
      for (const name of ['', '', 'other']) seen.push(await data(new SharedWorker('/s.js', name).port));
      return seen.join())",
                     flags),
              "1,2,1");
  }
}

TEST_F(WorkersTest, ManyPortsAndLargeMessagesCrossToASharedWorker) {
  Script("/s.js", kCountingWorker);
  EXPECT_EQ(Result(R"(
    const channels = Array.from({length: 20}, () => new MessageChannel);
    new SharedWorker('/s.js').port.postMessage('x'.repeat(2e7), channels.map((channel) => channel.port2));
    return data(channels[19].port1))"),
            "20000019");
}

TEST_F(WorkersTest, ASharedWorkerThatClosesIsHeardToTheEnd) {
  Script("/s.js", kCountingWorker);
  EXPECT_EQ(
      Result(
          "const {port} = new SharedWorker('/s.js'); await data(port); port.postMessage('close'); return data(port)"),
      "bye");
}

TEST_F(WorkersTest, ASharedWorkerThatCannotStartSaysWhy) {
  Script("/s.js", kCountingWorker);
  EXPECT_EQ(Result(R"(
    await data(new SharedWorker('/s.js').port);
    for (const [url, options] of [['/missing.js'], ['http://b.test/s.js'], ['/s.js', {type: 'module'}]]) {
      await next(new SharedWorker(url, options), 'error');
    }
    return 'done')"),
            "done");
  EXPECT_THAT(console_, ::testing::AllOf(HasSubstr("404"), HasSubstr("not of this document's origin"),
                                         HasSubstr("another `type`")));
}

TEST_F(WorkersTest, AWorkletRendersItsSamples) {
  Script("/p.js", R"(
    registerProcessor('ramp', class extends AudioWorkletProcessor {
      constructor({processorOptions}) { super(); this.step = processorOptions.step }
      process(inputs, [[out]]) { out.forEach((x, i) => out[i] = (currentFrame + i) * this.step); return true }
    });
    registerProcessor('gain', class extends AudioWorkletProcessor {
      static parameterDescriptors = [{name: 'gain', defaultValue: 1}];
      process([[input]], [[out]], {gain}) { out.forEach((x, i) => out[i] = input[i] * gain[i % gain.length]) }
    });
    registerProcessor('bad', class extends AudioWorkletProcessor { process() { throw 'silent' } });)");
  EXPECT_EQ(Result(R"(
    const context = new OfflineAudioContext(2, 300, 8000);
    await context.audioWorklet.addModule('/p.js');
    const gain = new AudioWorkletNode(context, 'gain', {parameterData: {gain: 2}}), bad = new AudioWorkletNode(context, 'bad');
    gain.parameters.get('gain').setValueAtTime(4, 200 / 8000);
    new AudioWorkletNode(context, 'ramp', {numberOfInputs: 0, processorOptions: {step: 0.5}}).connect(gain).connect(context.destination);
    bad.connect(context.destination);
    const [buffer, error] = await Promise.all([context.startRendering(), next(bad, 'processorerror')]);
    const right = buffer.getChannelData(1);
    return [right.length, right[1], right[199], right[299], context.state, error.type].join())"),
            "300,1,199,598,closed,processorerror");
}

TEST_F(WorkersTest, AWorkletRefusesBadInput) {
  Script("/syntax.js", "let let");
  EXPECT_EQ(Result(R"(
    const context = new OfflineAudioContext({length: 1, sampleRate: 8000}), seen = [];
    for (const attempt of [() => context.audioWorklet.addModule('/missing.js'), () => context.audioWorklet.addModule('/syntax.js'),
                           () => new AudioWorkletNode(context, 'none'), () => new OfflineAudioContext(32, 2 ** 31, 8000)]) {
      try { await attempt() } catch (error) { seen.push(error.name) }
    }
    return seen.join())"),
            "AbortError,SyntaxError,InvalidStateError,NotSupportedError");
}

}  // namespace
}  // namespace bulkhead::testing
