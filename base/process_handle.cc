#include "base/process_handle.h"

#include <unistd.h>

#include <csignal>

namespace bulkhead {
namespace {

// These system calls are newer than the C library that we build with.
constexpr long kPidFdSendSignal = 424;
constexpr long kPidFdOpen = 434;

}  // namespace

UniqueFd OpenPidFd(pid_t pid) { return UniqueFd(static_cast<int>(syscall(kPidFdOpen, pid, 0))); }

void ProcessHandle::Kill() const {
  if (pidfd_) syscall(kPidFdSendSignal, pidfd_.Get(), SIGKILL, nullptr, 0);
}

}  // namespace bulkhead
