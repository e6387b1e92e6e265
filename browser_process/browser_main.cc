#include "browser_process/browser_main.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "browser_process/cli/compare_loops.h"
#include "browser_process/cli/node_run.h"
#include "browser_process/cli/quit_on_signal.h"
#include "browser_process/cli/recorded_run.h"
#include "browser_process/cli/run_pages.h"
#include "browser_process/cli/run_window.h"
#include "browser_process/demos/demos.h"
#include "browser_process/process_model/child_launcher.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

void PrepareToBeAParent() {
  // If we were started with a standard stream closed, a channel would get its number, and our output with it.
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; ++fd) {
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  // Renderers become our children if their zygote dies. The kernel reaps them all, since channels tell of deaths.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGCHLD, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files is then an error, as a full disk is.
  // libcurl reads the other proxy variables in either case, but this one only in lower.
  if (const char* proxy = std::getenv("HTTP_PROXY")) setenv("http_proxy", proxy, /*overwrite=*/0);
  // Or the font that fontconfig finds for a character would depend on the locale.
  setenv("FC_LANG", "en", /*overwrite=*/1);
  // Each renderer costs a few descriptors, and the usual limit is 1024.
  rlimit descriptors = {};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

ExitStatus Run(const Options& options) {
  if (options.demo) return RunDemo(*options.demo, options.settings);
  if (const std::optional<ExitStatus> status = options.WantsWindow() ? RunWindow(options) : std::nullopt)
    return *status;
  return options.compare_loops ? CompareLoops(options) : RunPages(options);
}

int Refuse(const Refusal& refusal) {
  PrintProblem(refusal.message);
  return std::to_underlying(refusal.status);
}

}  // namespace

int BrowserMain(std::vector<std::string> arguments) {
  PrepareToBeAParent();
  const std::expected<Options, Refusal> options = ParseOptions(std::move(arguments));
  if (!options) return Refuse(options.error());
  if (options->text_to_print) return PrintLine(*options->text_to_print) ? 0 : 1;
  for (const std::string& warning : options->warnings) PrintProblem(warning);
  if (options->event_loop != EventLoopKind::kBrowser) return RunUnderNode(*options);
  if (const auto missing = ChildLauncher::FindMissingChild(options->settings)) {
    return Refuse({ExitStatus::kPageFailed, *missing});
  }

  int signal_number = 0;
  ExitStatus status = ExitStatus::kDone;
  {
    MessageLoop ui_loop(PumpType::kUi);
    QuitOnSignal(signal_number);
    RecordedRun recorded(*options);
    status = Run(*options);
    if (status != ExitStatus::kWrongUsage && !recorded.Write(signal_number)) status = ExitStatus::kPageFailed;
  }
  // Every child has been killed. With SIGCHLD ignored, this returns when the last has gone.
  while (wait(nullptr) >= 0 || errno == EINTR) {
  }
  // A signal is the usual way to close a browser, but it leaves a one-shot run without its result.
  return signal_number && (options->IsOneShot() || options->demo) ? 128 + signal_number : std::to_underlying(status);
}

}  // namespace bulkhead::browser
