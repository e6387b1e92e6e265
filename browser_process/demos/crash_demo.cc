// --demo=crash. It reports only what it observes: the ticks are console messages from the pages' own timers, and the
// processes are read from /proc.

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <format>
#include <list>

#include "base/files.h"
#include "browser_process/cli/process_table_format.h"
#include "browser_process/cli/terminal.h"
#include "browser_process/demos/demos.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {
namespace {

constexpr std::array<const char*, 3> kDemoHosts = {"a.test", "b.test", "c.test"};
constexpr std::string_view kTickingPage =
#include "browser_process/demos/ticking_page.html.inc"
    ;

// A folder for --site-root, so that the demo needs no network and no files of its own.
class TemporarySites {
 public:
  TemporarySites() {
    std::error_code error;
    std::string pattern = std::filesystem::temp_directory_path(error) / "bulkhead-demo-XXXXXX";
    if (!mkdtemp(pattern.data())) return;
    root_ = pattern;
    for (const char* host : kDemoHosts) {
      std::filesystem::create_directory(root_ / host, error);
      if (!WriteFileAtomically(root_ / host / "index.html", kTickingPage)) {
        Remove();
        return;
      }
    }
  }
  ~TemporarySites() { Remove(); }

  const std::filesystem::path& Root() const { return root_; }  // Empty if it could not be made.
  void Remove() {
    std::error_code error;
    std::filesystem::remove_all(std::exchange(root_, {}), error);
  }

 private:
  std::filesystem::path root_;
};

struct TickingTab final : TabObserver {
  TickingTab(Browser& browser, std::string site) : host(std::move(site)), tab(browser.OpenTab()) {
    tab.AddObserver(*this);
    tab.MainFrame().Navigate({.url = *Url::Parse("http://" + host)});
  }

  void OnLoadFinished(const LoadOutcome& outcome) override {
    if (!outcome.error.empty()) PrintProblem(outcome.error);
  }
  void OnCrashed(const std::string& reason) override { crash = reason; }
  void OnConsoleMessage(std::string_view) override { ++ticks; }

  const std::string host;
  std::string crash;
  int ticks = 0;
  Tab& tab;
};

class CrashDemo {
 public:
  CrashDemo(Settings settings, TemporarySites& sites) : browser_(std::move(settings)), sites_(sites) {
    for (const char* host : kDemoHosts) tabs_.emplace_back(browser_, host);
  }

  bool Run() {
    TickingTab& victim = *std::next(tabs_.begin());
    if (!WaitUntil([this] { return std::ranges::all_of(tabs_, &TickingTab::ticks); })) return false;
    PrintLine(std::format("{} tabs have loaded, each with a timer that ticks every 20 ms.", tabs_.size()));
    if (!ShowProcesses() || !ShowTicks() || !victim.tab.MainFrame().Renderer()) return false;

    RendererHost& renderer = *victim.tab.MainFrame().Renderer();
    const bool is_our_process = !renderer.Process();
    PrintLine(std::format("Crashing the renderer of {}, in process {}.", victim.host,
                          is_our_process ? getpid() : renderer.Process()->Pid()));
    if (is_our_process) sites_.Remove();  // There will be no later chance.
    renderer.Crash();
    if (!WaitUntil([&] { return !victim.crash.empty(); })) return false;
    for (const TickingTab& tab : tabs_) {
      if (!tab.crash.empty()) PrintLine(std::format("The browser reports of {}: {}.", tab.host, tab.crash));
    }
    if (!ShowTicks()) return false;

    PrintLine(std::format("Reloading {}.", victim.host));
    victim.tab.MainFrame().Reload();
    return WaitUntil([&] { return victim.ticks > 0; }) && ShowTicks() && ShowProcesses();
  }

 private:
  // Runs the loop until `is_done`. Returns false if that takes too long, or a signal quits the loop.
  bool WaitUntil(const std::function<bool()>& is_done) {
    for (const TimeTicks deadline = Clock::now() + std::chrono::seconds(20); !is_done();) {
      if (Clock::now() > deadline) return PrintProblem("the demo has stalled"), false;
      const auto woke = std::make_shared<bool>(false);
      MessageLoop::Current().Runner().PostDelayed(std::chrono::milliseconds(5), [woke] {
        *woke = true;
        MessageLoop::Current().Quit();
      });
      MessageLoop::Current().Run();
      if (!*woke) return false;
    }
    return true;
  }

  bool ShowProcesses() {
    const auto table = std::make_shared<ProcessTable>();
    CollectProcessTable(browser_, [table](ProcessTable rows) { *table = std::move(rows); });
    return WaitUntil([&] { return !table->empty(); }) && PrintLine('\n' + FormatProcessesAsText(*table) + '\n');
  }

  bool ShowTicks() {
    for (TickingTab& tab : tabs_) tab.ticks = 0;
    if (!WaitUntil([end = Clock::now() + std::chrono::milliseconds(300)] { return Clock::now() >= end; })) return false;
    std::string line = "Ticks in 300 ms:";
    for (const TickingTab& tab : tabs_) line += std::format("  {} {}", tab.host, tab.ticks);
    return PrintLine(line);
  }

  Browser browser_;
  TemporarySites& sites_;
  std::list<TickingTab> tabs_;
};

// In a child, so that somebody is left to tell.
bool RepeatInOneProcess() {
  PrintLine("Now the same under --single-process, in a browser of its own.\n");
  std::signal(SIGCHLD, SIG_DFL);
  std::string program = ExecutableFolder() + "/bulkhead";
  const std::array<const char*, 4> arguments = {program.c_str(), "--demo=crash", "--single-process", nullptr};
  pid_t pid = 0;
  int status = 0;
  if (posix_spawn(&pid, program.c_str(), nullptr, nullptr, const_cast<char**>(arguments.data()), environ) != 0 ||
      waitpid(pid, &status, 0) != pid || !WIFSIGNALED(status)) {
    return PrintProblem("the single-process browser did not end as a crash does"), false;
  }
  return PrintLine(std::format("Process {} was killed by signal {} ({}): the browser and all its tabs are gone.", pid,
                               WTERMSIG(status), strsignal(WTERMSIG(status))));
}

}  // namespace

ExitStatus RunCrashDemo(Settings settings) {
  TemporarySites sites;
  if (sites.Root().empty()) {
    PrintProblem("cannot make a temporary folder for the demo's sites");
    return ExitStatus::kPageFailed;
  }
  settings.site_root = sites.Root();
  settings.virtual_time_budget_ms.reset();
  settings.keeps_spare = true;
  if (!CrashDemo(std::move(settings), sites).Run()) return ExitStatus::kPageFailed;
  return RepeatInOneProcess() ? ExitStatus::kDone : ExitStatus::kPageFailed;
}

}  // namespace bulkhead::browser
