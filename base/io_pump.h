#pragma once

#include <functional>
#include <memory>

#include "base/message_pump.h"

// Asio stays behind this header, because its own take seconds to compile.
namespace bulkhead {

std::unique_ptr<MessagePump> CreateIoPump();

// Watches a descriptor that it does not own, on the current thread, whose loop must be of PumpType::kIo.
// A callback runs for as long as its condition holds, and may destroy the watcher.
class FdWatcher {
 public:
  explicit FdWatcher(int fd);
  ~FdWatcher();
  FdWatcher(const FdWatcher&) = delete;
  FdWatcher& operator=(const FdWatcher&) = delete;

  // An empty callback stops that kind of watching.
  void OnReadable(std::function<void()> callback);
  void OnWritable(std::function<void()> callback);

 private:
  class Watch;

  std::shared_ptr<Watch> watch_;
};

}  // namespace bulkhead
