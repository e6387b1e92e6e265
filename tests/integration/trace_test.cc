#include <map>
#include <set>

#include "tests/integration/browser_test.h"
#include "tests/support/json.h"

namespace bulkhead::testing {
namespace {

using ::testing::Contains;
using ::testing::IsSupersetOf;

class TraceTest : public BrowserTest {
 protected:
  Outcome Trace(Arguments arguments) {
    arguments.insert(arguments.begin(), "--trace=" + path_);
    Outcome outcome = RunBrowser(std::move(arguments));
    file_ = ReadJson(path_);
    return outcome;
  }

  const json::array& Events() const { return file_.at("traceEvents").as_array(); }

  std::set<std::string> Names(std::string_view category) const {
    std::set<std::string> names;
    for (const json::value& event : Events()) {
      if (event.at("cat").as_string() == category) names.insert(TextOf(event.at("name")));
    }
    return names;
  }

  std::set<std::string> Metadata(std::string_view kind) const {
    std::set<std::string> names;
    for (const json::value& event : Events()) {
      if (event.at("name").as_string() == kind) names.insert(TextOf(event.at("args").at("name")));
    }
    return names;
  }

  std::string BusyPage() {
    server_.Route("/data", HttpReply("data"));
    return Page(R"(<h1>Title</h1><script>
      performance.mark('begun');
      performance.measure('span', 'begun');
      clearTimeout(setTimeout(() => {}, 1000));
      const request = new XMLHttpRequest();
      request.open('GET', '/data', false);
      request.send();
      setTimeout(() => {});
    </script><script src=/data></script>)");
  }

  const std::string path_ = folder_.PathOf("trace.json");
  json::value file_;
};

TEST_F(TraceTest, EveryFlowHasBothEndsAndNothingArrivesBeforeItIsSent) {
  for (const std::string model : {"--site-per-process", "--single-process"}) {
    ASSERT_EQ(Trace({model, BusyPage()}).status, 0);
    std::map<int64_t, std::map<std::string, const json::value*>> flows;
    for (const json::value& event : Events()) {
      const std::string phase = TextOf(event.at("ph"));
      if (phase != "s" && phase != "f") continue;
      EXPECT_TRUE(flows[event.at("id").as_int64()].emplace(phase, &event).second);
    }
    size_t messages = 0;
    for (const auto& [id, ends] : flows) {
      ASSERT_EQ(ends.size(), 2u) << id;
      EXPECT_LE(ends.at("s")->at("ts").as_double(), ends.at("f")->at("ts").as_double());
      messages += ends.at("s")->at("cat") == "ipc.flow";
    }
    EXPECT_GT(messages, 10u);
    EXPECT_GT(flows.size(), messages);
  }
}

TEST_F(TraceTest, FollowsAPageThroughEveryProcess) {
  server_.Route("/old", HttpReply("", {"Location: " + BusyPage()}, 302));
  ASSERT_EQ(Trace({server_.UrlOf("/old")}).status, 0);
  EXPECT_THAT(Metadata("process_name"),
              IsSupersetOf({"Browser", "Network service", "Renderer 1 (a.test)", "GPU process"}));
  EXPECT_THAT(Metadata("thread_name"), IsSupersetOf({"UI", "io", "main", "event-trigger", "async-http", "compositor"}));
  EXPECT_THAT(Names("navigation"), IsSupersetOf({"start", "redirect", "response", "process chosen", "commit"}));
  EXPECT_THAT(Names("rendering"), IsSupersetOf({"style", "layout", "paint", "raster", "composite"}));
  EXPECT_THAT(Names("blink.user_timing"), IsSupersetOf({"begun", "span"}));
  EXPECT_THAT(Names("task"), Contains("microtask checkpoint"));
  const auto* timer =
      std::ranges::find_if(Events(), [](const json::value& event) { return event.at("name") == "timer task"; });
  ASSERT_NE(timer, Events().end());
  EXPECT_EQ(timer->at("ph"), "X");
  EXPECT_THAT(TextOf(timer->at("args").at("posted_from")), ::testing::StartsWith("renderer_process/web/timers.cc:"));
  EXPECT_GE(timer->at("args").at("waited_us").as_int64(), 0);
}

TEST_F(TraceTest, KeepsTheLastEventsOfACrashedRenderer) {
  const std::string program =
      folder_.Write("a.js", "performance.mark('last'); for (const all = [];;) all.push([all.length])");
  EXPECT_EQ(Trace({"--js-flags=--max-old-space-size=16", program}).status, 1);
  EXPECT_THAT(Names("blink.user_timing"), Contains("last"));
  EXPECT_THAT(Names("process"), Contains("renderer gone"));
  EXPECT_THAT(ReadFile(path_), HasSubstr(R"("unfinished":true)"));
}

TEST_F(TraceTest, RecordsNoSecrets) {
  server_.Route("/post", HttpReply("SECRET body", {"Set-Cookie: c=SECRET", "X-Token: SECRET"}));
  std::string url = Page(R"(<p>SECRET</p><script>
    const word = document.querySelector('p').textContent;
    document.cookie = 'a=' + word;
    localStorage.setItem(word, word);
    fetch('data:,' + word);
    const request = new XMLHttpRequest();
    request.open('POST', `http://user:${word}@${location.host}/post`, false);
    request.setRequestHeader('Authorization', word);
    request.send(word);
  </script>)");
  url.insert(url.find("//") + 2, "user:SECRET@");
  const std::string report = folder_.PathOf("report.html");
  ASSERT_EQ(Trace({"--explain=" + report, url}).status, 0);
  ASSERT_EQ(server_.RequestsFor("/post").size(), 1u);
  for (const std::string& path : {path_, report}) {
    EXPECT_THAT(ReadFile(path), HasSubstr("/post"));
    EXPECT_EQ(ReadFile(path).find("SECRET"), std::string::npos) << path;
  }
  EXPECT_THAT(ReadFile(path_), Not(HasSubstr("querySelector")));
}

TEST_F(TraceTest, CoversNodesLoop) {
  EXPECT_EQ(Trace({"--event-loop=node", folder_.Write("a.js", "setImmediate(() => process.exit(3))")}).status, 3);
  EXPECT_THAT(Names("task"), Contains("check task"));
}

TEST_F(TraceTest, NeverOverwritesItsInput) {
  const std::string page = folder_.Write("page.html", "<p>kept");
  ExpectRefusal(RunBrowser({"--trace", folder_.Write("a.js", ""), page}), 2, "would overwrite");
  ExpectRefusal(RunBrowser({"--explain=" + page, page}), 2, "would overwrite");
  ExpectRefusal(RunBrowser({"--trace=" + folder_.PathOf("absent/t.json"), page}), 2, "cannot write");
  EXPECT_EQ(ReadFile(page), "<p>kept");
}

}  // namespace
}  // namespace bulkhead::testing
