#pragma once

#include <pthread.h>

#include <string>

#include "base/message_loop.h"

namespace bulkhead {

// A named thread that runs a MessageLoop.
class Thread {
 public:
  // /proc shows the first 15 characters of `name`. Tasks may be posted at once.
  explicit Thread(const std::string& name, PumpType type = PumpType::kPlain);
  // Runs the tasks that are already posted, drops the delayed ones, and joins.
  ~Thread();
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;

  const TaskRunner& Runner() const { return runner_; }

 private:
  TaskRunner runner_;
  pthread_t handle_;
};

// Starts a named thread that runs `main` and is never joined, for code that brings its own loop.
void StartDetachedThread(const std::string& name, Task main);

// How many threads of this process can run at once. Unlike std::thread, it opens no file, so it works in the sandbox.
size_t UsableCores();

}  // namespace bulkhead
