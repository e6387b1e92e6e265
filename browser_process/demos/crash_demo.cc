// --demo=crash: one of three tabs crashes, with and without separate processes.

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <format>
#include <list>

#include "base/files.h"
#include "browser_process/demos/demo_stage.h"
#include "browser_process/demos/demos.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

class CrashDemo {
 public:
  CrashDemo(Settings settings, TemporarySites& sites) : browser_(std::move(settings)), sites_(sites) {
    for (const char* host : {"a.test", "b.test", "c.test"}) tabs_.emplace_back(browser_, host);
  }

  bool Run() {
    TickingTab& victim = *std::next(tabs_.begin());
    if (!WaitUntil([this] { return std::ranges::all_of(tabs_, &TickingTab::ticks); })) return false;
    PrintLine(std::format("{} tabs have loaded, each with a timer that ticks every 20 ms.", tabs_.size()));
    if (!ShowProcesses(browser_) || !ShowTicks(tabs_) || !victim.tab.MainFrame().Renderer()) return false;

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
    if (!ShowTicks(tabs_)) return false;

    PrintLine(std::format("Reloading {}.", victim.host));
    victim.tab.MainFrame().Reload();
    return WaitUntil([&] { return victim.ticks > 0; }) && ShowTicks(tabs_) && ShowProcesses(browser_);
  }

 private:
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

bool RunCrashDemo(const Settings& wanted) {
  TemporarySites sites;
  const std::optional<Settings> settings = sites.Serve(wanted);
  return settings && CrashDemo(*settings, sites).Run() && RepeatInOneProcess();
}

}  // namespace bulkhead::browser
