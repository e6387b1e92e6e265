#include "tests/support/subprocess.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "base/check.h"

namespace bulkhead::testing {
namespace {

constexpr int kPatienceInMilliseconds = 60'000;

std::vector<char*> PointersTo(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size());
  for (const std::string& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  return pointers;
}

}  // namespace

Subprocess::Subprocess(const std::vector<std::string>& command, const std::vector<std::string>& variables) {
  std::array<int, 2> out{};
  std::array<int, 2> err{};
  CHECK(pipe2(out.data(), O_CLOEXEC) == 0 && pipe2(err.data(), O_CLOEXEC) == 0);
  out_.Reset(out[0]);
  err_.Reset(err[0]);
  const std::array<UniqueFd, 2> their_ends = {UniqueFd(out[1]), UniqueFd(err[1])};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, out[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, err[1], STDERR_FILENO);
  std::vector<char*> arguments = PointersTo(command);
  arguments.push_back(nullptr);
  std::vector<char*> environment = PointersTo(variables);
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view name(*entry, std::string_view(*entry).find('=') + 1);
    const bool is_replaced =
        std::ranges::any_of(variables, [name](const auto& ours) { return ours.starts_with(name); });
    // No test opens a window on the desktop of whoever runs it.
    if (!is_replaced && name != "DISPLAY=" && name != "WAYLAND_DISPLAY=") environment.push_back(*entry);
  }
  environment.push_back(nullptr);
  CHECK(posix_spawnp(&pid_, arguments[0], &files, nullptr, arguments.data(), environment.data()) == 0);
  posix_spawn_file_actions_destroy(&files);
}

Subprocess::~Subprocess() {
  // A sanitizer's report from any of the browser's children fails the test, even one that expects a crash.
  pollfd errors = {err_.Get(), POLLIN, 0};
  for (int reads = 0; reads < 100 && poll(&errors, 1, 0) > 0 && err_; ++reads) ReadSome();
  EXPECT_FALSE(outcome_.err.contains("Sanitizer") || outcome_.err.contains("runtime error:")) << outcome_.err;
  if (pid_ == 0) return;
  Signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Subprocess::Signal(int number) const {
  if (pid_ > 0) kill(pid_, number);
}

bool Subprocess::ReadSome() {
  std::array<pollfd, 2> pipes = {{{out_.Get(), POLLIN, 0}, {err_.Get(), POLLIN, 0}}};
  if (!out_ && !err_) return false;
  if (poll(pipes.data(), pipes.size(), kPatienceInMilliseconds) == 0) {
    outcome_.err += "(the test gave up waiting)";
    Signal(SIGKILL);
    return false;
  }
  for (const bool is_out : {true, false}) {
    if (!pipes[is_out ? 0 : 1].revents) continue;
    UniqueFd& pipe = is_out ? out_ : err_;
    std::array<char, 65536> bytes;
    const ssize_t count = read(pipe.Get(), bytes.data(), bytes.size());
    if (count <= 0) {
      pipe.Reset();
    } else {
      (is_out ? outcome_.out : outcome_.err).append(bytes.data(), count);
    }
  }
  return true;
}

std::string Subprocess::ReadLine() {
  while (!outcome_.out.contains('\n')) {
    if (!ReadSome()) return "(end)";
  }
  const std::string line = outcome_.out.substr(0, outcome_.out.find('\n'));
  outcome_.out.erase(0, line.size() + 1);
  return line;
}

Outcome Subprocess::Wait() {
  while (ReadSome()) {
  }
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  outcome_.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  return outcome_;
}

bool IsInstalled(const std::string& program) {
  return Subprocess({"sh", "-c", "command -v \"$0\"", program}).Wait().status == 0;
}

bool Eventually(const std::function<bool()>& condition) {
  for (int waited = 0; waited < kPatienceInMilliseconds; waited += 5) {
    if (condition()) return true;
    usleep(5000);
  }
  return false;
}

}  // namespace bulkhead::testing
