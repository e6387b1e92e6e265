#include <csignal>
#include <future>
#include <map>
#include <set>

#include "tests/integration/browser_test.h"
#include "tests/integration/process_tree.h"
#include "tests/support/json.h"

namespace bulkhead::testing {

class ProcessesTest : public BrowserTest {
 protected:
  json::array ListProcesses(Arguments arguments) {
    Page("");
    arguments.emplace_back("--list-processes=json");
    return json::parse(RunBrowser(std::move(arguments)).out).as_array();
  }

  // For each process with tabs, its role and sites, and how many tabs.
  std::multiset<std::string> Placement(const std::string& model, const Arguments& urls) {
    Arguments arguments = urls;
    arguments.push_back(model);
    std::multiset<std::string> summary;
    for (const json::value& row : ListProcesses(arguments)) {
      if (const size_t tabs = row.at("tabs").as_array().size()) {
        summary.insert(TextOf(row.at("role")) + json::serialize(row.at("sites")) + std::to_string(tabs));
      }
    }
    return summary;
  }

  // Holds back the answer to /gate until `opened` is set.
  void AddGate(const std::shared_future<void>& opened, const std::string& reply) {
    server_.Route("/gate", [opened, reply](const ServerRequest&) { return opened.wait(), reply; });
  }

  static pid_t ZygoteOf(const Subprocess& browser) { return ChildrenOf(browser.Pid(), "bulkhead-render").at(0); }
};

TEST_F(ProcessesTest, EachModelPlacesTabsAsDocumented) {
  const Arguments urls = {server_.UrlOf("/"), server_.UrlOf("/", "www.a.test"), server_.UrlOf("/", "b.test")};
  using Summary = std::multiset<std::string>;
  const Summary apart = {R"(renderer["http://a.test"]1)", R"(renderer["http://a.test"]1)",
                         R"(renderer["http://b.test"]1)"};
  EXPECT_EQ(Placement("--headless", urls), apart);
  EXPECT_EQ(Placement("--process-per-tab", urls), apart);
  EXPECT_EQ(Placement("--process-per-site", urls),
            Summary({R"(renderer["http://a.test"]2)", R"(renderer["http://b.test"]1)"}));
  EXPECT_EQ(Placement("--single-process", urls), Summary({R"(browser["http://a.test","http://b.test"]3)"}));
}

TEST_F(ProcessesTest, ACrossSiteNavigationSwapsProcessUnlessPerTab) {
  const Arguments urls = {Page("<script>location = '" + server_.UrlOf("/", "b.test") + "'</script>", "/leave")};
  EXPECT_THAT(Placement("--headless", urls), ::testing::ElementsAre(R"(renderer["http://b.test"]1)"));
  EXPECT_THAT(Placement("--process-per-tab", urls),
              ::testing::ElementsAre(R"(renderer["http://a.test","http://b.test"]1)"));
}

TEST_F(ProcessesTest, ListsEveryRoleWithItsThreads) {
  std::map<std::string, std::string> threads;
  const std::string url = Page("text<script>setTimeout(() => {}, 1e6)</script>", "/timer");
  for (const json::value& row : ListProcesses({url, "--screenshot=" + folder_.PathOf("a.png")})) {
    threads[TextOf(row.at("role"))] = json::serialize(row.at("threads"));
    EXPECT_GT(row.at("memory_kib").as_int64(), 0);
  }
  EXPECT_THAT(threads, ::testing::SizeIs(6));
  for (const char* name : {"timer", "event-trigger", "async-http", "compositor", "raster-1"}) {
    EXPECT_THAT(threads["renderer"], HasSubstr(name));
  }
  // A sanitizer's own thread comes second, and has the program's name.
  if (kIsSanitized && threads["browser"] == R"(["bulkhead","bulkhead","io","launcher","file"])") return;
  EXPECT_EQ(threads["browser"], R"(["bulkhead","io","launcher","file"])");
}

TEST_F(ProcessesTest, TheNetworkServiceCanBeAThreadOfTheBrowser) {
  const Outcome outcome = RunBrowser({"--network-service-in-process", "--list-processes", Page("<p>")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(server_.RequestsFor("/").size(), 1U);
  EXPECT_THAT(outcome.out, Not(::testing::ContainsRegex("\n *[0-9]+ +network")));
}

TEST_F(ProcessesTest, NoTwoRenderersShareARandomSequence) {
  const std::string program = folder_.Write("a.js", "console.log(Math.random())");
  const std::string out = RunBrowser({program, program, program}).out;
  const std::vector<std::string_view> lines = Split(TrimAsciiWhitespace(out), '\n');
  EXPECT_EQ(std::set(lines.begin(), lines.end()).size(), 3u) << out;
}

TEST_F(ProcessesTest, RenderersAndTheNetworkServiceAreUnderSeccomp) {
  const std::string url = Page(R"(<script>
    let sum = 0;
    for (let i = 0; i < 3e7; i++) sum += i % 3;
    new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])));
    console.log(sum.toLocaleString('de'), new Date(0).getHours())</script>)");
  Subprocess browser(Command({"--no-sandbox", url}), {"TZ=Asia/Tokyo", "SECRET=1"});
  EXPECT_EQ(browser.ReadLine(), "30.000.000 9");
  for (const pid_t pid : {ChildrenOf(ZygoteOf(browser)).at(0), ChildrenOf(browser.Pid(), "bulkhead-net").at(0)}) {
    EXPECT_THAT(bulkhead::ReadFile(ProcFolder(pid) / "environ").value(), Not(HasSubstr("SECRET")));
    for (const auto& task : std::filesystem::directory_iterator(ProcFolder(pid) / "task")) {
      EXPECT_GT(std::stoi(StatusField(task, "Seccomp_filters")),
                std::stoi(StatusField("/proc/self", "Seccomp_filters")));
    }
  }
}

TEST_F(ProcessesTest, NoChildOutlivesTheBrowser) {
  for (const int signal : {SIGTERM, SIGKILL}) {
    Subprocess browser(Command({Page("<script>console.log('up'); for (;;);</script>")}));
    ASSERT_EQ(browser.ReadLine(), "up");
    const std::vector<pid_t> children = DescendantsOf(browser.Pid());
    EXPECT_GE(children.size(), 3u);
    browser.Signal(signal);
    EXPECT_EQ(browser.Wait().status, signal == SIGTERM ? 0 : -SIGKILL);
    EXPECT_TRUE(Eventually([&] { return std::ranges::none_of(children, IsRunning); }));
  }
}

TEST_F(ProcessesTest, ADeadRendererFailsOnlyItsOwnTab) {
  std::promise<void> open;
  AddGate(open.get_future().share(), HttpReply("<p>survivor"));
  server_.Route("/stuck", "");
  Subprocess browser(Command({"--dump-dom", Page("<img src=/stuck>"), server_.UrlOf("/gate", "b.test")}));
  EXPECT_TRUE(Eventually([&] { return !server_.RequestsFor("/stuck").empty(); }));
  kill(ChildrenOf(ZygoteOf(browser)).at(0), SIGKILL);
  open.set_value();
  const Outcome outcome = browser.Wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "<html><head></head><body><p>survivor</p></body></html>\n");
  EXPECT_EQ(outcome.err, "bulkhead: " + server_.UrlOf("/") + ": its renderer process has crashed\n");
}

TEST_F(ProcessesTest, ADeadNetworkServiceLosesNoCookie) {
  server_.Route("/stuck", "");
  server_.Route("/echo", [](const ServerRequest& request) { return HttpReply(request.Header("Cookie")); });
  Subprocess browser(Command({Page(R"(<script>
    document.cookie = 'kept=1';
    const retry = () => fetch('/echo').then(r => r.text()).then(text => console.log('cookie ' + text), retry);
    fetch('/stuck').catch(retry)</script>)")}));
  ASSERT_TRUE(Eventually([&] { return !server_.RequestsFor("/stuck").empty(); }));
  kill(ChildrenOf(browser.Pid(), "bulkhead-net").at(0), SIGKILL);
  std::string line;
  while (line != "(end)" && !line.starts_with("cookie")) line = browser.ReadLine();
  EXPECT_EQ(line, "cookie kept=1");
}

TEST_F(ProcessesTest, RenderersOutliveTheirZygoteWhichComesBack) {
  std::promise<void> open;
  AddGate(open.get_future().share(), HttpReply(""));
  Page("<script>console.log('arrived')</script>", "/next");
  Subprocess browser(
      Command({Page("<img src=/gate onerror=\"location = '" + server_.UrlOf("/next", "b.test") + "'\">")}));
  EXPECT_TRUE(Eventually([&] { return !server_.RequestsFor("/gate").empty(); }));
  const pid_t zygote = ZygoteOf(browser);
  kill(zygote, SIGKILL);
  EXPECT_TRUE(Eventually([&] { return !IsRunning(zygote); }));
  open.set_value();
  EXPECT_EQ(browser.ReadLine(), "arrived");
}

TEST_F(ProcessesTest, AnIdleBrowserStopsWakingUp) {
  if (kIsSanitized) GTEST_SKIP() << "a sanitizer may have a thread of its own";
  Subprocess browser(
      Command({Page("<p>idle<script>onload = () => console.log(document.body.offsetHeight > 0)</script>")}));
  ASSERT_EQ(browser.ReadLine(), "true");
  const auto count_switches = [&] {
    std::vector<pid_t> pids = DescendantsOf(browser.Pid());
    pids.push_back(browser.Pid());
    std::string counts;
    for (const pid_t pid : pids) {
      for (const auto& task : std::filesystem::directory_iterator(ProcFolder(pid) / "task")) {
        counts += StatusField(task, "voluntary_ctxt_switches") + ' ';
      }
    }
    return counts;
  };
  bool was_still = false;
  for (int attempt = 0; attempt < 20 && !was_still; ++attempt) {
    const std::string before = count_switches();
    usleep(1'500'000);
    was_still = count_switches() == before;
  }
  EXPECT_TRUE(was_still);
}

}  // namespace bulkhead::testing
