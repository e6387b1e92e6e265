#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

namespace bulkhead::loader {

// One BroadcastChannel's line to the browser, which knows all the others. Destroying it leaves the channel.
class BroadcastLine {
 public:
  virtual ~BroadcastLine() = default;
  // Counts as scheduler::PendingWork until the browser has passed it on.
  virtual void Post(const std::string& bytes) = 0;
};

class BroadcastHub {
 public:
  // `on_message` runs in a task of the calling thread's event loop, and not after the line has gone.
  virtual std::unique_ptr<BroadcastLine> Join(const std::string& name, std::function<void(std::string)> on_message) = 0;

 protected:
  ~BroadcastHub() = default;
};

}  // namespace bulkhead::loader
