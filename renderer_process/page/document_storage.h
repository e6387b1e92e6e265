#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "renderer_process/loader/browser_peer.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/web/storage/storage_backend.h"

namespace bulkhead::web {
class Window;
}

namespace bulkhead::page {

// Keeps one document's copies of its storage in step with the browser's, which puts all changes in one order.
class DocumentStorage final : public web::StorageBackend {
 public:
  DocumentStorage(loader::BrowserPeer browser, const proto::CommitNavigation& commit);

  ~DocumentStorage();

  bool IsAvailable() const { return !address_.storage_key().empty(); }

  std::vector<std::pair<DomString, DomString>> Load(web::StorageType type, web::Window& window) override;
  void Write(web::StorageType type, const web::StorageChange& change) override;

  // The browser has made a change: another document's, or one of ours.
  void OnChanged(const proto::StorageChange& change, web::Window& window);

 private:
  struct Copy {
    std::optional<uint64_t> loaded_version;
    // Our writes that the browser has yet to confirm, by key, or without one for clear(). They will come after any
    // change that we hear of meanwhile, so such a change must not undo them.
    std::map<std::optional<std::string>, int> unconfirmed;
    // The writes of other documents in this renderer count as ours. So many of each one's are among those.
    std::map<uint32_t, int> shared_by;
  };

  bool SharesWith(const DocumentStorage& other, web::StorageType type) const;
  proto::StorageAddress Address(web::StorageType type) const;

  loader::BrowserPeer browser_;
  proto::StorageAddress address_;
  std::array<Copy, 2> copies_;
  WeakPersistent<web::Window> window_;  // Once it has a copy.
};

}  // namespace bulkhead::page
