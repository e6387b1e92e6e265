#pragma once

#include <sys/types.h>

#include "base/unique_fd.h"

namespace bulkhead {

// Invalid if there is no such process. Unlike a pid, a pidfd can never come to mean another process.
UniqueFd OpenPidFd(pid_t pid);

// Owns a child process, and kills it when destroyed.
class ProcessHandle {
 public:
  ProcessHandle(pid_t pid, UniqueFd pidfd) : pid_(pid), pidfd_(std::move(pidfd)) {}
  ProcessHandle(ProcessHandle&&) noexcept = default;
  ProcessHandle& operator=(ProcessHandle&&) = delete;
  ~ProcessHandle() { Kill(); }

  pid_t Pid() const { return pid_; }
  void Kill() const;

 private:
  pid_t pid_;
  UniqueFd pidfd_;
};

}  // namespace bulkhead
