#include <algorithm>
#include <deque>
#include <map>
#include <random>

#include "tests/integration/browser_test.h"
#include "tests/integration/example_programs.h"
#include "tests/support/json.h"

namespace bulkhead::testing {
namespace {

// Nests the ways of queueing work at random. Its only tasks are timers with no delay, so it has one possible output.
class ProgramMaker {
 public:
  explicit ProgramMaker(int number) : number_(number), random_(number) {}

  std::string Block(int depth = 0) {
    std::string text = "console.log('" + std::to_string(number_) + ' ' + std::to_string(++lines_) + "');\n";
    for (size_t count = depth == 0 ? 4 : depth > 2 ? 0 : random_() % 3; count > 0; --count) {
      for (const char part : std::string_view(kForms[random_() % kForms.size()])) {
        text += part == '@'   ? '\n' + Block(depth + 1)
                : part == '#' ? kValues[random_() % kValues.size()]
                              : std::string(1, part);
      }
      text += ";\n";
    }
    return text;
  }

 private:
  static constexpr std::array kForms = {
      "setTimeout(() => {@})",
      "clearTimeout(setTimeout(() => {@}, 60000))",
      "queueMicrotask(() => {@})",
      "Promise.resolve(#).then(() => {@ return #}).then(() => {@})",
      "Promise.reject(1).then(() => {}).catch(() => {@}).finally(() => #)",
      "Promise.race([#, #]).then(() => {@})",
      "Promise.allSettled([#, #]).then(() => {@})",
      "(async () => {await #;@ await #; return #})().then(() => {@})",
      "(async () => {for await (const item of (async function* () {yield #; yield 2})()) {@}})()",
      "{const gate = Promise.withResolvers(); gate.promise.then(() => {@}); setTimeout(() => gate.resolve(#))}",
      "{const text = new Text(); new MutationObserver(() => {@}).observe(text, {characterData: true}); text.data = 1}",
      "{const target = new EventTarget(); target.addEventListener('a', () => {@}); target.dispatchEvent(new "
      "Event('a'))}"};
  static constexpr std::array kValues = {"1", "Promise.resolve()", "({then(resolve) { resolve() }})",
                                         "(async () => { await 0 })()"};

  const int number_;
  std::minstd_rand random_;
  int lines_ = 0;
};

class ExplainTest : public BrowserTest {
 protected:
  // The columns of a job's row; see viewer/report.d.ts.
  enum Column { kLoop, kQueue, kLabel, kLine = 4, kOrder = 7, kHasRun, kHeld, kQueued, kLeft };

  Outcome Explain(Arguments arguments) {
    arguments.insert(arguments.begin(), "--explain=" + path_);
    Outcome outcome = RunBrowser(std::move(arguments));
    const std::string page = ReadFile(path_);
    const size_t start = page.find('{', page.find("id=\"report\""));
    report_ = json::parse(page.substr(start, page.find("</script>", start) - start));
    return outcome;
  }
  Outcome ExplainProgram(std::string_view source, Arguments flags = {}) {
    flags.push_back(folder_.Write("program.js", source));
    return Explain(std::move(flags));
  }

  const json::array& List(std::string_view name) const { return report_.at(name).as_array(); }
  std::string Text(const json::value& index) const { return TextOf(List("texts").at(index.as_int64())); }
  std::string Ending() const { return Text(List("steps").back().at(1)); }
  std::string Console() const {
    std::string text;
    for (const json::value& line : List("console")) text += Text(line.at(1)) + '\n';
    return text;
  }

  // Goes through the steps as the viewer shows them. A job that runs must be at the front of the queue that it entered.
  void Replay() const {
    std::map<std::tuple<int64_t, bool, int64_t>, const json::value*> moves;  // By step: those that join, then leave.
    for (const json::value& job : List("jobs")) {
      const int64_t order = job.at(kOrder).as_int64();
      if (job.at(kQueued) == -1) continue;
      moves[{job.at(kQueued).as_int64(), false, order}] = &job;
      if (job.at(kLeft) != -1) moves[{job.at(kLeft).as_int64(), true, order}] = &job;
    }
    ASSERT_FALSE(moves.empty());
    std::map<std::pair<int64_t, std::string>, std::deque<const json::value*>> queues;
    for (const auto& [when, job] : moves) {
      std::deque<const json::value*>& queue = queues[{job->at(kLoop).as_int64(), Text(job->at(kQueue))}];
      if (!std::get<bool>(when)) {
        queue.push_back(job);
        continue;
      }
      ASSERT_TRUE(std::ranges::contains(queue, job)) << "step " << job->at(kLeft);
      ASSERT_TRUE(job->at(kHasRun) == 0 || queue.front() == job) << "step " << job->at(kLeft);
      std::erase(queue, job);
    }
    for (const auto& [name, queue] : queues) EXPECT_TRUE(queue.empty()) << name.second;
    EXPECT_EQ(report_.at("unconfirmedJobs"), 0);
  }

  const std::string path_ = folder_.PathOf("report.html");
  json::value report_;
};

// The first frame may fall due between the start of that task and the start of the script.
TEST_F(ExplainTest, TheTaskThatRunsTheProgramIsNamedAfterIt) {
  for (int run = 0; run < 20; ++run) {
    ExplainProgram("console.log(1)");
    EXPECT_THAT(json::serialize(List("texts")), HasSubstr(R"("script program.js")"));
    EXPECT_THAT(json::serialize(List("texts")), Not(HasSubstr("networking task")));
  }
}

TEST_F(ExplainTest, ReplaysEveryExample) {
  for (const auto& [arguments, output] : ExamplePrograms("examples/event-loop")) {
    SCOPED_TRACE(arguments.back());
    EXPECT_EQ(Explain(arguments).out, output);
    EXPECT_EQ(Console(), output);
    Replay();
  }
}

TEST_F(ExplainTest, ReplaysTwoHundredGeneratedPrograms) {
  // Ten run at once, each in a tab, so only the lines of one program have an order.
  const auto by_program = [](const std::string& output) {
    std::map<std::string, std::string> outputs;
    for (const std::string_view line : Split(output, '\n'))
      outputs[std::string(line.substr(0, line.find(' ')))] += line;
    return outputs;
  };
  for (int first = 1; first <= 200; first += 10) {
    SCOPED_TRACE(first);
    Arguments programs;
    for (int number = first; number < first + 10; ++number) {
      programs.push_back(folder_.Write(std::to_string(number) + ".js", ProgramMaker(number).Block()));
    }
    const Outcome plain = RunBrowser(programs);
    ASSERT_EQ(plain.err, "");
    Explain(programs);
    EXPECT_EQ(List("loops").size(), 10u);
    EXPECT_EQ(by_program(Console()), by_program(plain.out));
    Replay();
  }
}

TEST_F(ExplainTest, LabelsMicrotasksByTheirKindAndLine) {
  ExplainProgram(R"((async function wait() { await 0 })();
    Promise.resolve().then(() => {});
    new MutationObserver(() => {}).observe(document.body, {childList: true}); document.body.append('a');
    queueMicrotask(function named() {}))");
  std::vector<std::string> labels;
  for (const json::value& job : List("jobs")) {
    if (Text(job.at(kQueue)) == "microtask")
      labels.push_back(Text(job.at(kLabel)) + ' ' + json::serialize(job.at(kLine)));
  }
  EXPECT_THAT(labels, ::testing::ElementsAre("rest of wait() after await 1", "promise reaction 2",
                                             "mutation observer microtask 3", "queueMicrotask callback named() 4"));
}

TEST_F(ExplainTest, TheTextHasTheSameStepsNumbered) {
  const std::string program = folder_.Write("a.js", "\nsetImmediate(() => console.log('\\x1b[2J'))");
  EXPECT_EQ(RunBrowser({"--explain", "--event-loop=node", program}).out,
            "1. Outside the loop, Node runs the script a.js.\n"
            "2.     [line 2] setImmediate puts its callback (line 2) in the check queue.\n"
            "3. In the check phase, Node runs the setImmediate callback (line 2).\n"
            "4.     [line 2] console.log prints “\\x1B[2J”.\n"
            "5. The run has ended, with nothing left to do.\n");
  Explain({"--event-loop=node", program});
  EXPECT_EQ(List("steps").size(), 5u);
}

TEST_F(ExplainTest, APageIsFollowedUntilItIsIdle) {
  server_.Route("/data", HttpReply("late"));
  Explain(
      {Page("\n\n<script>onload = () => setTimeout(async () => console.log(await (await fetch('/data')).text()), "
            "30)</script>")});
  EXPECT_EQ(Console(), "late\n");
  EXPECT_EQ(List("scripts").at(0).at("firstLine"), 3);
  EXPECT_THAT(List("texts"), ::testing::Contains("fetch(/data)"));
  Replay();
}

TEST_F(ExplainTest, SaysWhyItEnds) {
  for (const std::string loop : {"--event-loop=browser", "--event-loop=node"}) {
    EXPECT_EQ(ExplainProgram("let let = 1", {loop}).status, 1);
    EXPECT_THAT(Ending(), HasSubstr("SyntaxError"));
    EXPECT_EQ(List("scripts").at(0).at("text"), "let let = 1");
    EXPECT_EQ(ExplainProgram("console.log('before'); null.x", {loop}).status, 1);
    EXPECT_THAT(Ending(), HasSubstr("TypeError"));
    EXPECT_THAT(Console(), ::testing::StartsWith("before\n"));
    EXPECT_EQ(ExplainProgram("setInterval(() => {}, 10)", {loop, "--timeout=300"}).status, 0);
    EXPECT_THAT(Ending(), HasSubstr("time limit of 300 ms"));
    EXPECT_EQ(ExplainProgram("(async () => { for (;;) await 0 })()", {loop, "--timeout=500"}).status, 0);
    EXPECT_THAT(Ending(), HasSubstr("limit"));
  }
  EXPECT_EQ(
      ExplainProgram("for (const all = [];;) all.push([all.length])", {"--js-flags=--max-old-space-size=16"}).status,
      1);
  EXPECT_THAT(Ending(), HasSubstr("crashed"));
}

}  // namespace
}  // namespace bulkhead::testing
