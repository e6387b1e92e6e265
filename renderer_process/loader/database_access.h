#pragma once

#include <string>
#include <utility>

#include "renderer_process/loader/browser_peer.h"

namespace bulkhead::loader {

// How a document, or a worker that acts in its name, reaches its IndexedDB.
class DatabaseAccess {
 public:
  DatabaseAccess(BrowserPeer browser, std::string storage_key)
      : browser_(std::move(browser)), storage_key_(std::move(storage_key)) {}

  bool IsAvailable() const { return !storage_key_.empty(); }

  // A new channel to the browser's `db` thread, which may be used at once. Invalid if there is no descriptor left.
  UniqueFd Connect() const {
    auto [ours, theirs] = ipc::CreateSocketPair();
    proto::RendererToBrowser message;
    message.set_connect_databases(storage_key_);
    if (ours) browser_.Send(message, ipc::MakeDescriptors(std::move(theirs)));
    return std::move(ours);
  }

 private:
  BrowserPeer browser_;
  std::string storage_key_;
};

}  // namespace bulkhead::loader
