#include "browser_process/browser_main.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "base/ui_pump.h"
#include "browser_process/cli/run_pages.h"
#include "browser_process/cli/terminal.h"
#include "browser_process/demos/demos.h"
#include "browser_process/process_model/child_launcher.h"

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
  // Each renderer costs a few descriptors, and the usual limit is 1024.
  rlimit descriptors = {};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

// Call it before any thread starts, so that they all leave these signals to the UI thread.
void QuitOnSignal(int& received) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);  // As nohup asks.
  }
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  UiPump::Current().AddEventSource(UniqueFd(signalfd(-1, &signals, SFD_CLOEXEC)), [&received](int fd) {
    if (signalfd_siginfo info = {}; read(fd, &info, sizeof info) > 0) received = static_cast<int>(info.ssi_signo);
    MessageLoop::Current().Quit();
  });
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
  if (const auto missing = ChildLauncher::FindMissingChild(options->settings)) {
    return Refuse({ExitStatus::kPageFailed, "the installation is incomplete: " + *missing});
  }

  int signal_number = 0;
  ExitStatus status = ExitStatus::kDone;
  {
    MessageLoop ui_loop(PumpType::kUi);
    QuitOnSignal(signal_number);
    status = options->demo ? RunDemo(*options->demo, options->settings) : RunPages(*options);
  }
  // Every child has been killed. With SIGCHLD ignored, this returns when the last has gone.
  while (wait(nullptr) >= 0 || errno == EINTR) {
  }
  // A signal is the usual way to close a browser, but it leaves a one-shot run without its result.
  return signal_number && (options->IsOneShot() || options->demo) ? 128 + signal_number : std::to_underlying(status);
}

}  // namespace bulkhead::browser
