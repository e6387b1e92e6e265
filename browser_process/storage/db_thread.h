#pragma once

#include <memory>

#include "base/thread.h"

namespace bulkhead::browser {

// The `db` thread, which runs all SQLite. It starts on first need, and ends with its last user. For the UI thread.
inline std::shared_ptr<Thread> AcquireDbThread() {
  static std::weak_ptr<Thread> running;
  std::shared_ptr<Thread> thread = running.lock();
  if (!thread) running = thread = std::make_shared<Thread>("db", PumpType::kIo);
  return thread;
}

}  // namespace bulkhead::browser
