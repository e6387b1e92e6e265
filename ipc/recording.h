#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/trace_buffer.h"
#include "ipc/shared_memory.h"

namespace bulkhead::ipc {

class Channel;

// The browser's side of a recording. While it lives, this process and every child write their events to buffers that
// it has made. A child gets its buffer down its channel, so it records every message that is sent after that. There
// is one at a time, on the thread that makes the channels to the children.
class Recording {
 public:
  struct Process {
    std::string role;  // As its envelope has it: "Renderer" for BrowserToRenderer.
    trace::Snapshot snapshot;
  };

  explicit Recording(trace::Level level);
  ~Recording();
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;

  // Null if nothing is being recorded.
  static Recording* Current();
  // Each channel from the browser to a child calls this, recording or not.
  static void DidOpenChild(const std::shared_ptr<Channel>& channel);
  // For a child: starts to record in the buffer that the browser has sent.
  static void Join(const UniqueFd& buffer);

  // A buffer for a child that has no channel.
  UniqueFd AddProcess(std::string_view role);
  bool IsFull() const;
  // Stops recording. The browser comes first.
  std::vector<Process> Finish();

 private:
  struct Member {
    std::string role;
    SharedMemory memory;
  };

  const trace::Level level_;
  std::vector<Member> members_;
};

}  // namespace bulkhead::ipc
