#include "browser_process/process_model/child_launcher.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <format>
#include <vector>

#include "base/ascii.h"
#include "base/child_process.h"
#include "base/files.h"
#include "browser_process/terminal.h"
#include "ipc/socket_pair.h"

namespace bulkhead::browser {
namespace {

constexpr std::array<const char*, 3> kChildNames = {"renderer", "gpu", "network"};

bool RunsAsThread(ChildKind kind, const Settings& settings) {
  return settings.process_model == ProcessModel::kSingleProcess ||
         (kind == ChildKind::kNetwork && settings.network_in_process);
}

std::string PathOfChild(ChildKind kind, bool as_library) {
  const std::string name = std::string("bulkhead-") + kChildNames[std::to_underlying(kind)];
  return ExecutableFolder() + (as_library ? "/../lib/" + name + ".so" : "/" + name);
}

std::optional<ProcessHandle> SpawnChild(ChildKind kind, const std::string& path, const UniqueFd& channel,
                                        const UniqueFd& start_errors, const Settings& settings) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  // Either of ours may have one of the numbers that the child expects, so both go by way of low ones.
  posix_spawn_file_actions_adddup2(&files, channel.Get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, start_errors.Get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, STDIN_FILENO, kChildChannelFd);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, kChildErrorFd);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_adddup2(&files, STDIN_FILENO, STDOUT_FILENO);
  // The browser blocks the signals that its UI thread reads.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  const std::array<const char*, 4> arguments = {
      path.c_str(), settings.sandboxed ? kChildWithSandbox : kChildWithoutSandbox, settings.js_flags.c_str()};
  pid_t pid = 0;
  const int error = posix_spawn(&pid, path.c_str(), &files, &attributes, const_cast<char**>(arguments.data()),
                                EnvironmentOfChild(kind).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) return ProcessHandle(pid, OpenPidFd(pid));
  WriteAll(start_errors.Get(), path + ": " + std::strerror(error));
  return std::nullopt;
}

// The library is loaded only now, so that an ordinary run never pays for V8, Cairo or curl in this process.
void StartChildThread(ChildKind kind, UniqueFd channel, const std::string& js_flags) {
  StartDetachedThread(kChildNames[std::to_underlying(kind)], [kind, js_flags, channel = std::move(channel)] mutable {
    void* library = dlopen(PathOfChild(kind, true).c_str(), RTLD_NOW | RTLD_LOCAL);
    void* entry = library ? dlsym(library, kChildThreadEntry) : nullptr;
    if (entry) return reinterpret_cast<decltype(&BulkheadChildMain)>(entry)(channel.Release(), js_flags.c_str());
    PrintProblem(IncompleteInstallation(dlerror()));
  });
}

}  // namespace

std::string IncompleteInstallation(std::string_view cause) {
  return std::format("the installation is incomplete ({}): install Bulkhead again", cause);
}

std::vector<char*> EnvironmentOfChild(ChildKind kind) {
  std::vector<char*> kept;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "="));
    const bool is_for_all = name == "TZ" || name.starts_with("LD_");
    const bool is_for_network = name.starts_with("SSL_CERT_") || name.ends_with("_proxy") || name.ends_with("_PROXY");
    if (is_for_all || (is_for_network && kind == ChildKind::kNetwork)) kept.push_back(*entry);
  }
  // A layout frees and takes thousands of small blocks at once, and by default malloc() keeps seven of a size at hand.
  // glibc reads these settings only at a program's start.
  static std::string tunables = "GLIBC_TUNABLES=glibc.malloc.tcache_count=512:glibc.malloc.mxfast=0";
  if (kind == ChildKind::kRenderer) kept.push_back(tunables.data());
  kept.push_back(nullptr);
  return kept;
}

std::optional<std::string> ChildLauncher::FindMissingChild(const Settings& settings) {
  for (const ChildKind kind : {ChildKind::kRenderer, ChildKind::kGpu, ChildKind::kNetwork}) {
    const bool as_library = RunsAsThread(kind, settings);
    const std::string path = PathOfChild(kind, as_library);
    if (access(path.c_str(), as_library ? R_OK : X_OK) != 0)
      return IncompleteInstallation(path + ": " + std::strerror(errno));
  }
  return std::nullopt;
}

std::optional<std::string> ChildLauncher::WhyItCannotStart(ChildKind kind) {
  std::array<char, 1024> bytes = {};
  const ssize_t size = pread(start_errors_[kind].Get(), bytes.data(), bytes.size(), 0);
  if (size <= 0) return std::nullopt;
  std::string_view text(bytes.data(), size);
  return IncompleteInstallation(TakeUntil(text, "\n"));
}

// The first few may just have been killed before they had anything to say.
TimeDelta ChildLauncher::BackOffAfter(int silent_starts) {
  constexpr int kFreeStarts = 3;
  if (silent_starts < kFreeStarts) return {};
  return std::chrono::milliseconds(50) * (1 << std::min(silent_starts - kFreeStarts, 6));
}

ChildSlot ChildLauncher::Launch(ChildKind kind, UniqueFd channel) {
  if (RunsAsThread(kind, settings_)) {
    StartChildThread(kind, std::move(channel), settings_.js_flags);
    return std::make_shared<std::optional<ProcessHandle>>();
  }
  return Spawn(kind, PathOfChild(kind, false), std::move(channel),
               BackOffAfter(silent_starts_[std::to_underlying(kind)]++));
}

ChildSlot ChildLauncher::LaunchPlugin(std::string program, UniqueFd channel) {
  return Spawn(ChildKind::kPlugin, std::move(program), std::move(channel), {});
}

ChildSlot ChildLauncher::Spawn(ChildKind kind, std::string program, UniqueFd channel, TimeDelta wait) {
  ChildSlot slot = std::make_shared<std::optional<ProcessHandle>>();
  if (players_.contains(kind)) {
    players_[kind](std::move(channel));
    return slot;
  }
  start_errors_[kind].Reset(memfd_create("start-errors", MFD_CLOEXEC));
  Task spawn = [kind, program = std::move(program), channel = std::move(channel),
                start_errors = start_errors_[kind].Duplicate(), &settings = settings_, slot,
                ui = MessageLoop::Current().Runner()] mutable {
    if (std::optional<ProcessHandle> handle = SpawnChild(kind, program, channel, start_errors, settings)) {
      ui.Post([slot = std::move(slot), handle = std::move(*handle)] mutable { slot->emplace(std::move(handle)); });
    }
  };
  // Meanwhile, what is sent to the child waits in its channel.
  wait == TimeDelta() ? thread_.Runner().Post(std::move(spawn)) : thread_.Runner().PostDelayed(wait, std::move(spawn));
  return slot;
}

void ChildLauncher::LaunchRenderer(UniqueFd channel) {
  if (players_.contains(ChildKind::kRenderer)) return players_[ChildKind::kRenderer](std::move(channel));
  if (settings_.process_model == ProcessModel::kSingleProcess) {
    Launch(ChildKind::kRenderer, std::move(channel));
    return;
  }
  const ipc::Descriptors order = ipc::MakeDescriptors(std::move(channel));
  const auto send_order = [&] { return ipc::SendWithDescriptors(zygote_socket_.Get(), "F", order, MSG_DONTWAIT) > 0; };
  if (!order[0] || send_order()) return;
  // The order waits in the socket until the new zygote is ready for it.
  auto [ours, theirs] = ipc::CreateSocketPair();
  zygote_socket_ = std::move(ours);
  zygote_ = Launch(ChildKind::kRenderer, std::move(theirs));
  send_order();
}

void ChildLauncher::WhenLaunched(Task callback) {
  thread_.Runner().Post(
      [callback = std::move(callback), ui = MessageLoop::Current().Runner()] mutable { ui.Post(std::move(callback)); });
}

}  // namespace bulkhead::browser
