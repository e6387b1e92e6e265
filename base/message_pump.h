#pragma once

#include <memory>
#include <optional>

#include "base/time.h"

namespace bulkhead {

enum class PumpType : unsigned char {
  kPlain,  // Waits for tasks alone.
  kIo,     // Also waits for any number of descriptors, on Asio.
  kUi,     // Also waits for the few descriptors that bring a user's requests, such as signals.
};

// How a MessageLoop sleeps, and what else can wake it.
class MessagePump {
 public:
  static std::unique_ptr<MessagePump> Create(PumpType type);
  virtual ~MessagePump() = default;

  // Ends the current or the next Wait(). Any thread may call it.
  virtual void Wake() = 0;

  // Sleeps until it is woken, `deadline` passes, or it has handled an event of its own.
  virtual void Wait(std::optional<TimeTicks> deadline) = 0;

  // Handles the events that are ready, so that a stream of tasks cannot starve them.
  virtual void Poll() {}
};

}  // namespace bulkhead
