#include "browser_process/storage/storage_area.h"

#include "base/storage_quota.h"

namespace bulkhead::browser {

bool StorageArea::Apply(proto::StorageChange& change) {
  // Documents check the quota themselves, but two that write at once can pass it together, and neither write is lost.
  constexpr size_t kMaxBytes = 4 * kStorageQuota * sizeof(char16_t);
  if (change.has_value() && bytes_ + change.key().size() + change.value().size() > kMaxBytes) return false;
  change.set_version(++version_);
  change.clear_old_value();
  if (!change.has_key()) {
    items_.clear();
    bytes_ = 0;
    return true;
  }
  if (const auto old = items_.extract(change.key())) {
    bytes_ -= old.key().size() + old.mapped().size();
    change.set_old_value(std::move(old.mapped()));
  }
  if (change.has_value()) {
    items_[change.key()] = change.value();
    bytes_ += change.key().size() + change.value().size();
  }
  return true;
}

proto::StorageItems StorageArea::Snapshot() const {
  proto::StorageItems snapshot;
  snapshot.set_version(version_);
  for (const auto& [key, value] : items_) {
    proto::StorageItems::Item& item = *snapshot.add_items();
    item.set_key(key);
    item.set_value(value);
  }
  return snapshot;
}

}  // namespace bulkhead::browser
