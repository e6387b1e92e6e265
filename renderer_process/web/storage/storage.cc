#include "renderer_process/web/storage/storage.h"

#include "base/storage_quota.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {

Storage::Storage(Window& window, StorageType type, StorageBackend& backend) : window_(&window), type_(type) {
  for (const auto& [key, value] : backend.Load(type, window)) Apply({key, value});
}

void Storage::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(window_);
}

Nullable<DomString> Storage::Key(uint32_t index) const {
  if (index >= items_.size()) return {};
  return items_[index].first;
}

Nullable<DomString> Storage::GetItem(DomString key) const {
  const auto found = index_.find(key);
  if (found == index_.end()) return {};
  return items_[found->second].second;
}

// https://html.spec.whatwg.org/multipage/webstorage.html#dom-storage-setitem
DomResult<void> Storage::SetItem(DomString key, DomString value) {
  const Nullable<DomString> old = GetItem(key);
  if (old && *old == value) return {};
  if (usage_ + value.size() + (old ? 0 : key.size()) > kStorageQuota + (old ? old->size() : 0)) {
    return Fail(DomError::kQuotaExceeded, "The value would take the storage past its quota of 5 Mi characters.");
  }
  ApplyAndWrite({key, value});
  return {};
}

void Storage::RemoveItem(DomString key) {
  if (index_.contains(key)) ApplyAndWrite({.key = key});
}

void Storage::Clear() {
  if (!items_.empty()) ApplyAndWrite({});
}

std::vector<DomString> Storage::Keys() const {
  std::vector<DomString> keys;
  keys.reserve(items_.size());
  for (const auto& [key, value] : items_) keys.push_back(key);
  return keys;
}

void Storage::ApplyAndWrite(const StorageChange& change) {
  Apply(change);
  if (!window_->IsDetached()) window_->Client()->GetStorageBackend()->Write(type_, change);
}

void Storage::Apply(const StorageChange& change) {
  if (!change.key) {
    items_.clear();
    index_.clear();
    usage_ = 0;
    return;
  }
  const auto [entry, is_new] = index_.try_emplace(*change.key, items_.size());
  auto& item = is_new ? items_.emplace_back(*change.key, DomString()) : items_[entry->second];
  usage_ -= is_new ? 0 : item.first.size() + item.second.size();
  if (change.value) {
    item.second = *change.value;
    usage_ += item.first.size() + item.second.size();
    return;
  }
  // The order of the keys is ours to choose, so the last item fills the gap.
  index_.at(items_.back().first) = entry->second;
  std::swap(item, items_.back());
  items_.pop_back();
  index_.erase(entry);
}

}  // namespace bulkhead::web
