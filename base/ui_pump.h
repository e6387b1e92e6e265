#pragma once

#include <functional>
#include <vector>

#include "base/message_pump.h"
#include "base/unique_fd.h"

namespace bulkhead {

// The pump of the browser's UI thread. Besides tasks it serves event sources.
class UiPump final : public MessagePump {
 public:
  UiPump();

  // The pump of this thread's loop, which must be of PumpType::kUi.
  static UiPump& Current();

  // `dispatch` runs whenever `fd` is readable, and must drain it.
  void AddEventSource(UniqueFd fd, std::move_only_function<void(int fd)> dispatch);

  // Closes it. Its `dispatch` may call this.
  void RemoveEventSource(int fd);

  void Wake() override;
  void Wait(std::optional<TimeTicks> deadline) override;
  void Poll() override { Wait(TimeTicks{}); }

 private:
  struct EventSource {
    UniqueFd fd;
    std::move_only_function<void(int fd)> dispatch;
  };

  int wake_fd_;
  std::vector<EventSource> sources_;
};

}  // namespace bulkhead
