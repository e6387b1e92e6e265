#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "renderer_process/loader/blob_url_registry.h"
#include "renderer_process/web/messaging/port_end.h"

namespace bulkhead::web {

// The memory of an ArrayBuffer that its sender has given up.
struct TransferredBuffer {
  std::span<char> bytes;
  std::shared_ptr<void> owner;
  bool owner_is_backing_store = false;  // V8's own, as opposed to a copy from another process.
};

// A structured clone that holds nothing of any thread's heap, and so may move to another thread.
// https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
struct Message {
  std::string value;  // In V8's format, which refers to the rest by index.
  std::vector<TransferredBuffer> buffers;
  std::vector<loader::BlobData> blobs;
  std::vector<std::shared_ptr<void>> wasm_modules;
  std::vector<PortEnd> ports;
  bool unreadable = false;  // Its receiver gets a `messageerror` event.
};

}  // namespace bulkhead::web
