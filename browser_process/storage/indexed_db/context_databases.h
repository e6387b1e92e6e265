#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/thread.h"
#include "base/unique_fd.h"

namespace bulkhead::browser {

// The UI thread's hold on one context's IndexedDB, all of which is on the `db` thread. Start at bucket.h.
class ContextDatabases {
 public:
  // With no `folder`, nothing reaches the disk.
  explicit ContextDatabases(std::string folder);
  ~ContextDatabases();
  ContextDatabases(const ContextDatabases&) = delete;
  ContextDatabases& operator=(const ContextDatabases&) = delete;

  // Binds the channel to that storage key. `on_lie` runs on the UI thread.
  void Connect(std::string storage_key, UniqueFd channel, std::function<void(const std::string& reason)> on_lie);
  // Without a size, the usual quota holds again.
  void OverrideQuota(std::string storage_key, std::optional<uint64_t> bytes);

 private:
  struct Buckets;

  const TaskRunner& Runner();

  std::unique_ptr<Buckets> buckets_;
  std::shared_ptr<Thread> thread_;
};

}  // namespace bulkhead::browser
