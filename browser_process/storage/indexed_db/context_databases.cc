#include "browser_process/storage/indexed_db/context_databases.h"

#include <map>
#include <utility>

#include "browser_process/storage/db_thread.h"
#include "browser_process/storage/indexed_db/bucket.h"

namespace bulkhead::browser {

struct ContextDatabases::Buckets {
  idb::Bucket& For(const std::string& storage_key) {
    return by_key.try_emplace(storage_key, folder, storage_key).first->second;
  }

  std::string folder;
  std::map<std::string, idb::Bucket> by_key;
};

ContextDatabases::ContextDatabases(std::string folder) : buckets_(std::make_unique<Buckets>()) {
  buckets_->folder = std::move(folder);
}

// Tasks run in order, so all that use the buckets come before this one.
ContextDatabases::~ContextDatabases() {
  if (thread_) thread_->Runner().Post([buckets = std::move(buckets_)] mutable { buckets.reset(); });
}

const TaskRunner& ContextDatabases::Runner() {
  if (!thread_) thread_ = AcquireDbThread();
  return thread_->Runner();
}

void ContextDatabases::Connect(std::string storage_key, UniqueFd channel,
                               std::function<void(const std::string&)> on_lie) {
  auto relay = [ui = MessageLoop::Current().Runner(), on_lie = std::move(on_lie)](std::string_view reason) {
    ui.Post([on_lie, reason = std::string(reason)] { on_lie(reason); });
  };
  Runner().Post(
      [buckets = buckets_.get(), key = std::move(storage_key), channel = std::move(channel),
       relay = std::move(relay)] mutable { buckets->For(key).AddClient(std::move(channel), std::move(relay)); });
}

void ContextDatabases::OverrideQuota(std::string storage_key, std::optional<uint64_t> bytes) {
  Runner().Post(
      [buckets = buckets_.get(), key = std::move(storage_key), bytes] { buckets->For(key).OverrideQuota(bytes); });
}

}  // namespace bulkhead::browser
