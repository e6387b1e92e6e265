#include "browser_process/cli/node_run.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/files.h"
#include "base/node_arguments.h"
#include "base/process_handle.h"
#include "base/ui_pump.h"
#include "browser_process/cli/quit_on_signal.h"
#include "browser_process/cli/recorded_run.h"
#include "browser_process/process_model/child_launcher.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

class NodeCommand {
 public:
  NodeCommand(const Options& options, const NodeLaunch& launch) {
    words_.push_back(ExecutableFolder() + '/' + std::string(node_arguments::kExecutable));
    if (launch.loop == EventLoopKind::kNode10) words_.emplace_back(node_arguments::kNode10);
    if (launch.sandboxed) words_.emplace_back(node_arguments::kSandbox);
    if (launch.trace_buffer) words_.emplace_back(node_arguments::kRecord);
    words_.push_back(std::string(node_arguments::kJsFlags) + options.settings.js_flags);
    words_.emplace_back("--");
    words_.insert(words_.end(), options.node_arguments.begin(), options.node_arguments.end());
    for (std::string& word : words_) argv_.push_back(word.data());
    argv_.push_back(nullptr);
  }

  const char* Path() const { return argv_.front(); }
  char* const* Argv() const { return argv_.data(); }
  void PrintFailure(int error) const {
    PrintProblem(IncompleteInstallation(words_.front() + ": " + std::strerror(error)));
  }

 private:
  std::vector<std::string> words_;
  std::vector<char*> argv_;
};

// The program runs in a child, so that its steps can be written however it ends.
int WatchNode(const Options& options) {
  MessageLoop loop(PumpType::kUi);
  int signal_number = 0;
  QuitOnSignal(signal_number);
  std::signal(SIGCHLD, SIG_DFL);
  RecordedRun recorded(options);
  NodeLaunch launch = {.loop = options.event_loop, .trace_buffer = recorded.AddProcess("Node")};
  if (options.PrintsSteps()) launch.out = UniqueFd(open("/dev/null", O_WRONLY | O_CLOEXEC));
  const std::optional<pid_t> pid = SpawnNode(options, launch);
  if (!pid) return std::to_underlying(ExitStatus::kPageFailed);

  bool has_exited = false;
  UiPump::Current().AddEventSource(OpenPidFd(*pid), [&](int) {
    has_exited = true;
    loop.Quit();
  });
  if (const std::optional<TimeDelta> limit = options.TimeLimit()) {
    loop.Runner().PostDelayed(*limit, [&] {
      RecordTimeLimit(options);
      loop.Quit();
    });
  }
  loop.Run();
  if (!has_exited) kill(*pid, SIGKILL);
  int status = 0;
  waitpid(*pid, &status, 0);
  int result = signal_number ? 128 + signal_number : 0;
  if (has_exited && WIFSIGNALED(status)) {
    result = 128 + WTERMSIG(status);
    RecordEnding(std::string("The program's process was killed by a signal: ") + strsignal(WTERMSIG(status)) + '.');
  } else if (has_exited) {
    result = WEXITSTATUS(status);
    if (result != 0) RecordEnding("The program exited with status " + std::to_string(result) + '.');
  }
  return recorded.Write(signal_number) ? result : std::to_underlying(ExitStatus::kPageFailed);
}

}  // namespace

std::optional<pid_t> SpawnNode(const Options& options, const NodeLaunch& launch) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  if (launch.sandboxed) posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (launch.out) posix_spawn_file_actions_adddup2(&files, launch.out.Get(), STDOUT_FILENO);
  if (launch.err) posix_spawn_file_actions_adddup2(&files, launch.err.Get(), STDERR_FILENO);
  if (launch.trace_buffer) {
    posix_spawn_file_actions_adddup2(&files, launch.trace_buffer.Get(), node_arguments::kTraceBufferFd);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  const NodeCommand command(options, launch);
  std::vector<char*> environment = EnvironmentOfChild(ChildKind::kRenderer);
  pid_t pid = 0;
  const int error = posix_spawn(&pid, command.Path(), &files, &attributes, command.Argv(),
                                launch.sandboxed ? environment.data() : environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) return pid;
  command.PrintFailure(error);
  return std::nullopt;
}

int RunUnderNode(const Options& options) {
  if (options.IsRecorded() || options.timeout) return WatchNode(options);
  const NodeCommand command(options, {.loop = options.event_loop});
  execv(command.Path(), command.Argv());
  command.PrintFailure(errno);
  return std::to_underlying(ExitStatus::kPageFailed);
}

}  // namespace bulkhead::browser
