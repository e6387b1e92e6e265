#include <set>

#include "tests/integration/browser_test.h"
#include "tests/integration/example_programs.h"

namespace bulkhead::testing {
namespace {

class EventLoopsTest : public BrowserTest {
 protected:
  Outcome RunNode(std::string_view source, const std::string& loop = "node", const Arguments& more = {}) {
    Arguments arguments = {"--event-loop=" + loop, folder_.Write("my program.js", source)};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return RunBrowser(arguments);
  }

  static void ExpectOutputs(const std::string& folder, size_t at_least) {
    const std::vector<ExampleProgram> programs = ExamplePrograms(folder);
    EXPECT_GE(programs.size(), at_least);
    for (const auto& [arguments, output] : programs) {
      const Outcome outcome = RunBrowser(arguments);
      EXPECT_EQ(outcome.out + outcome.err, output) << arguments.back();
      EXPECT_EQ(outcome.status, 0) << arguments.back();
    }
  }
};

TEST_F(EventLoopsTest, EachExamplePrintsWhatItSays) { ExpectOutputs("examples/event-loop", 12); }

TEST_F(EventLoopsTest, MixedProgramsPrintWhatChromiumAndNodeDo) { ExpectOutputs("tests/integration/ordering", 20); }

TEST_F(EventLoopsTest, Node10DrainsOnlyAfterAllImmediates) {
  const std::string source = R"(
    for (const name of 'AB') setImmediate(() => {
      console.log(name);
      Promise.resolve().then(() => console.log('promise'));
      process.nextTick(() => console.log('tick'));
    }))";
  EXPECT_EQ(RunNode(source).out, "A\ntick\npromise\nB\ntick\npromise\n");
  EXPECT_EQ(RunNode(source, "node10").out, "A\nB\ntick\ntick\npromise\npromise\n");
}

TEST_F(EventLoopsTest, NodeGivesArgumentsAndExitCodes) {
  EXPECT_EQ(
      RunNode("console.log(process.argv.slice(2), process.argv[1] === __filename)", "node", {"a b", "--help"}).out,
      "[ 'a b', '--help' ] true\n");
  EXPECT_EQ(RunNode("process.exitCode = 3").status, 3);
  const Outcome outcome =
      RunNode("process.on('exit', console.log); setTimeout(console.log, 1, 'late'); process.exit(4)");
  EXPECT_EQ(outcome.status, 4);
  EXPECT_EQ(outcome.out, "4\n");
}

TEST_F(EventLoopsTest, NodeRequiresLocalFilesAsPeopleSaveThem) {
  folder_.Write("lib/index.js",
                "\xEF\xBB\xBF"
                "exports.early = 1;\r\nexports.other = require('./other');\r\n");
  folder_.Write("lib/other.js", "module.exports = [{...require('.')}, require('../data.json')]");
  folder_.Write("data.json", "\xEF\xBB\xBF[2]");
  EXPECT_EQ(RunNode("#!/usr/bin/env node\nconsole.log(require('./lib').other, require.main === module)").out,
            "[ { early: 1 }, [ 2 ] ] true\n");
}

TEST_F(EventLoopsTest, NodeErrorsNameTheirCauseAndPlace) {
  for (const auto& [source, cause] :
       {std::pair("require('node:http')", "'node:http'. The supported ones are buffer, events, fs"),
        std::pair("require('./absent')", "Cannot find module './absent'"),
        std::pair("\nlet let = 1", "my program.js:2:5: Uncaught SyntaxError"),
        std::pair("setTimeout(() => { throw 5 })", "my program.js:1:20: Uncaught 5"),
        std::pair("queueMicrotask(() => null.x)", "Uncaught TypeError"),
        std::pair("Promise.reject(Error('no'))", "Uncaught (in promise) Error: no")}) {
    const Outcome outcome = RunNode(source);
    EXPECT_EQ(outcome.status, 1) << source;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_EQ(RunNode("Promise.reject(1)", "node10").status, 0);
}

TEST_F(EventLoopsTest, NodeReadsFilesAndSocketsOfAnySize) {
  folder_.Write("large", std::string(5'000'000, 'x'));
  EXPECT_EQ(RunNode(R"(
    const {fs, net} = {fs: require('fs'), net: require('net')};
    const server = net.createServer(socket => socket.end(fs.readFileSync(__dirname + '/large')));
    server.listen(0, '127.0.0.1', () => {
      let count = 0;
      net.connect(server.address().port).on('data', chunk => count += chunk.length).on('close', async () => {
        console.log(count, (await fs.promises.readFile(__dirname + '/large', 'utf8')).length);
        fs.readFile(__dirname, error => console.log(error.code));
        server.close();
      });
    }))")
                .out,
            "5000000 5000000\nEISDIR\n");
}

TEST_F(EventLoopsTest, WrongUsageIsRefused) {
  const std::string program = folder_.Write("a.js", "");
  ExpectRefusal(RunBrowser({"--event-loop=deno", program}), 2, "browser, node or node10");
  ExpectRefusal(RunBrowser({"--event-loop=node", Page("")}), 2, "local file");
  ExpectRefusal(RunBrowser({"--dump-dom", "--event-loop=node", program}), 2, "--dump-dom");
  ExpectRefusal(RunBrowser({"--compare-loops"}), 2, "one program");
  ExpectRefusal(RunBrowser({"--shuffle-tasks=x", program}), 2, "seed");
}

TEST_F(EventLoopsTest, ComparingMarksWhereTheLoopsPart) {
  EXPECT_EQ(RunBrowser({"--compare-loops", SourcePath("examples/event-loop/12-between-timers.js")}).out,
            "     browser        | node           | node10\n"
            "     -------------- | -------------- | --------------\n"
            "  1  first timer    | first timer    | first timer\n"
            "* 2  first promise  | first promise  | second timer\n"
            "* 3  second timer   | second timer   | first promise\n"
            "  4  second promise | second promise | second promise\n\n"
            "browser and node agree.\nnode and node10 part at line 2.\n");
}

TEST_F(EventLoopsTest, ComparedRunsHaveNoFilesOrSockets) {
  const std::string secret = folder_.Write("secret.js", "console.log('LEAKED')");
  const std::string port = std::to_string(server_.Port());
  const Outcome outcome =
      RunBrowser({"--compare-loops", folder_.Write("a.js", "const secret = '" + secret + "', port = " + port + R"(;
    if (typeof require === 'function') {
      require('fs').readFile(secret, 'utf8', (error, text) => console.log(error?.code ?? text));
      require('net').connect(port, '127.0.0.1', () => console.log('LEAKED')).on('error', error => console.log(error.code));
    } else {
      document.body.append(Object.assign(document.createElement('script'), {src: 'file://' + secret}));
      fetch(`http://127.0.0.1:${port}/reached`, {mode: 'no-cors'}).catch(() => console.log('refused'));
    })")});
  EXPECT_THAT(outcome.out, ::testing::AllOf(HasSubstr("refused"), HasSubstr("EPERM"), Not(HasSubstr("LEAKED"))));
  EXPECT_TRUE(server_.RequestsFor("/reached").empty());
}

TEST_F(EventLoopsTest, ComparingStopsAnEndlessProgram) {
  const Outcome outcome = RunBrowser({"--compare-loops", "--timeout=300", folder_.Write("a.js", "for (;;);")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("(stopped after 300 ms)"));
}

TEST_F(EventLoopsTest, ShufflingRepeatsWithItsSeedAndKeepsEachSourceInOrder) {
  const std::string program = folder_.Write("a.js", R"(
    const {port1, port2} = new MessageChannel();
    let order = '';
    const note = letter => (order += letter).length === 6 && console.log(order);
    port1.onmessage = ({data}) => note(data);
    // The tasks of loading come when they happen to, so this waits until they are over.
    setTimeout(() => {
      for (const letter of 'abc') setTimeout(note, 0, letter);
      for (const letter of 'XYZ') port2.postMessage(letter);
    }, 100))");
  std::set<std::string> orders;
  for (const std::string seed : {"1", "2", "3", "4", "5"}) {
    const Arguments arguments = {"--shuffle-tasks=" + seed, "--virtual-time-budget=1000", program};
    const std::string order = RunBrowser(arguments).out;
    EXPECT_EQ(RunBrowser(arguments).out, order);
    EXPECT_THAT(order, ::testing::AllOf(::testing::ContainsRegex("a.*b.*c"), ::testing::ContainsRegex("X.*Y.*Z")));
    orders.insert(order);
  }
  EXPECT_GT(orders.size(), 1u);
}

}  // namespace
}  // namespace bulkhead::testing
