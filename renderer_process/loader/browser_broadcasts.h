#pragma once

#include <cstdint>

#include "ipc/socket_pair.h"
#include "renderer_process/loader/async_http_thread.h"
#include "renderer_process/loader/broadcasts.h"

namespace bulkhead::loader {

// The BroadcastChannels of one document, or of a worker that acts in its name.
class BrowserBroadcasts final : public BroadcastHub {
 public:
  BrowserBroadcasts(AsyncHttpThread& thread, uint32_t document_id) : thread_(thread), document_id_(document_id) {}

  std::unique_ptr<BroadcastLine> Join(const std::string& name, std::function<void(std::string)> on_message) override;

  // Passes what the browser has sent to the loop of the line that it is for. Any thread may call it.
  static void Route(AsyncHttpThread& thread, proto::Broadcast message, ipc::Descriptors descriptors);

 private:
  class Line;

  AsyncHttpThread& thread_;
  const uint32_t document_id_;
};

}  // namespace bulkhead::loader
