#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "base/thread.h"
#include "renderer_process/loader/blob_url_registry.h"
#include "renderer_process/loader/browser_peer.h"

namespace bulkhead::loader {

class DocumentConnection;

// The `async-http` thread. It talks to the network service for all of a renderer's documents, gathers bodies, and
// queues what has happened on their event loop, so that the main thread never waits for the network unless it asks to.
class AsyncHttpThread {
 public:
  explicit AsyncHttpThread(BrowserPeer browser) : browser_(std::move(browser)) {}

  const TaskRunner& Runner() const { return thread_.Runner(); }
  const BrowserPeer& Browser() const { return browser_; }

  // Fails any synchronous fetch, so that the script that waits for it can be stopped. Any thread may call it.
  void InterruptBlockingFetches();

 private:
  friend class BrowserBroadcasts;
  friend class DocumentConnection;

  BrowserPeer browser_;
  std::set<DocumentConnection*> connections_;  // Only the thread itself touches this.
  BlobUrlStore blob_urls_;                     // And this.
  std::map<uint64_t, std::function<void(std::optional<std::string>)>> broadcast_lines_;  // And this.
  std::atomic<uint64_t> last_broadcast_line_ = 0;
  Thread thread_{"async-http", PumpType::kIo};
};

}  // namespace bulkhead::loader
